"""A fitted model: what the recogniser needs, and no more."""

from dataclasses import dataclass

from ..arrays import Array
from ..descriptors.base import Arrays
from ..settings import Settings
from .projection import Projection
from .views import Site, Views


@dataclass(frozen=True)
class Model:
    settings: Settings
    learned: dict[str, Arrays]
    site: Site
    views: Views
    projections: dict[str, Projection]
    features: dict[str, Array]
    width: float
    identity: str = ""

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
