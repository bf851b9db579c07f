"""Everything that shapes a model. The model file holds a copy, so training and the robot cannot disagree."""

from dataclasses import dataclass

from .declarations import Declared, setting
from .errors import SettingError

MAX_WINDOW = 1000


@dataclass(frozen=True)
class Settings(Declared):
    """The defaults are the preset `default`."""

    descriptors: tuple[str, ...] = setting(("gist", "tone", "colour"), "What describes a frame, each as one block.")
    thumbnail_width: int = setting(64, "Pixels across the thumbnail that the descriptors share.", limits=(32, 512))
    thumbnail_height: int = setting(64, "Pixels down the thumbnail.", limits=(32, 512))
    gist_size: int = setting(64, "Pixels along each side of the picture that `gist` filters.", limits=(32, 256))
    gist_scales: int = setting(3, "Gabor frequencies, from the finest down.", limits=(1, 5))
    gist_rows: int = setting(6, "Rows of cells over which Gabor magnitudes are averaged.", limits=(1, 8))
    gist_columns: int = setting(8, "Columns of those cells.", limits=(1, 8))
    gist_power: float = setting(0.5, "Exponent of the magnitudes. Below 1, strong edges count less.", limits=(0.1, 1))
    network: str = setting(
        "timm/mobilenetv3_small_100.lamb_in1k", "For the descriptor `network`: a Hugging Face name or an ONNX file."
    )
    view_period_s: float = setting(
        0.2, "Least time between two training frames that are kept; less in a recording of under 200.", limits=(0, 60)
    )
    method: str = setting(
        "route",
        "`route` follows the robot along the training drives; `parzen` judges each frame alone, as the paper does.",
        choices=("route", "parzen"),
    )
    dimensions: int = setting(96, "Dimensions of a block after projection (the paper's D).", limits=(1, 512))
    views_per_place: int = setting(2000, "Most views searched for one place (the paper's N).", limits=(1, 100_000))
    window: int = setting(1, "Frames whose posteriors are averaged (the paper's T).", limits=(1, MAX_WINDOW))
    threshold: float = setting(0.8, "Confidence below which the answer is `unknown`.", limits=(0, 1))

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.descriptors or len(set(self.descriptors)) < len(self.descriptors):
            raise SettingError("descriptors must name at least one descriptor, and each only once")
        if self.gist_size % 2:
            raise SettingError(f"gist_size must be even, not {self.gist_size}")

    @property
    def thumbnail_size(self) -> tuple[int, int]:
        return self.thumbnail_width, self.thumbnail_height


FITTING_SETTINGS = ("method", "dimensions", "views_per_place", "window", "threshold")
"""Those that can change without the recordings. The others shape the views themselves."""

PRESETS = {
    "default": Settings(),
    "paper": Settings(
        descriptors=("gist",),
        thumbnail_width=128,
        thumbnail_height=128,
        gist_size=128,
        gist_scales=4,
        gist_rows=4,
        gist_columns=4,
        gist_power=1,
        method="parzen",
        dimensions=60,
        window=10,
        threshold=0.7,
    ),
    "hmax": Settings(descriptors=("hmax",), thumbnail_width=96, thumbnail_height=96),
    "network": Settings(descriptors=("gist", "tone", "colour", "network"), thumbnail_width=256, thumbnail_height=192),
}
