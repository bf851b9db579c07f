"""A fitted model: what the recogniser needs, and no more."""

from dataclasses import dataclass
from functools import cached_property

from ..descriptors import Describer
from ..descriptors.base import Arrays
from ..settings import Settings
from .kernels import Kernels
from .projection import Projection
from .views import Site, Views


@dataclass(frozen=True)
class Model:
    """The result of fitting a `ViewTable`. `views` are those that are searched, one for each of the `kernels`."""

    settings: Settings
    learned: dict[str, Arrays]
    site: Site
    views: Views
    projections: dict[str, Projection]
    kernels: Kernels
    identity: str = ""
    """A fingerprint of the file that the model came from."""

    @cached_property
    def describer(self) -> Describer:
        return Describer(self.settings, self.learned)

    @property
    def leader(self) -> str:
        """The block that tells whether the view has changed. A frame without it is blank."""
        return next(iter(self.projections))

    @property
    def places(self) -> tuple[str, ...]:
        return self.site.places

    @property
    def drives(self) -> tuple[str, ...]:
        return self.site.drives

    @property
    def camera_size(self) -> tuple[int, int]:
        return self.site.camera_size

    @property
    def pose_frame(self) -> str:
        return self.site.pose_frame

    @property
    def map_id(self) -> str:
        return self.site.map_id
