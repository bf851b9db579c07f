"""Everything that shapes a model. The model file holds a copy, so training and the robot cannot disagree."""

from dataclasses import dataclass

from .declarations import Declared, setting

MAX_WINDOW = 1000


@dataclass(frozen=True)
class Settings(Declared):
    """The defaults are the preset `default`."""

    descriptors: tuple[str, ...] = setting(("gist",), "What describes a frame, each as one block of numbers.")
    thumbnail_width: int = setting(128, "Pixels across the thumbnail that all descriptors share.", limits=(32, 512))
    thumbnail_height: int = setting(128, "Pixels down the thumbnail.", limits=(32, 512))
    gist_scales: int = setting(4, "Gabor frequencies, from the finest down.", limits=(1, 5))
    gist_rows: int = setting(4, "Rows of cells over which Gabor magnitudes are averaged.", limits=(1, 8))
    gist_columns: int = setting(4, "Columns of those cells.", limits=(1, 12))
    network: str = setting(
        "timm/mobilenetv3_small_100.lamb_in1k", "For the descriptor `network`: a Hugging Face name or an ONNX file."
    )
    dimensions: int = setting(60, "Dimensions that a block is projected to (the paper's D).", limits=(1, 512))
    views_per_place: int = setting(1000, "Most views searched for a place (the paper's N).", limits=(1, 100_000))
    window: int = setting(10, "Frames whose posteriors are averaged (the paper's T).", limits=(1, MAX_WINDOW))
    threshold: float = setting(0.7, "Confidence below which the answer is `unknown`.", limits=(0, 1))

    @property
    def thumbnail_size(self) -> tuple[int, int]:
        return self.thumbnail_width, self.thumbnail_height


PRESETS = {"default": Settings(), "paper": Settings()}
