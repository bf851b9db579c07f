"""The table of views: all that a model remembers of its training drives. The rest is fitted to it."""

from dataclasses import dataclass, fields, replace

from ..arrays import Array
from ..descriptors import Blocks
from ..descriptors.base import Arrays
from ..settings import Settings


@dataclass(frozen=True)
class Views:
    """When and where each of n views was seen, ordered by drive and then by time."""

    drive: Array
    """(n,) indices into `Site.drives`."""
    time_s: Array
    """(n,) record time from the start of the drive's recording."""
    place: Array
    """(n,) indices into `Site.places`."""
    pose: Array
    """(n, 3) x, y and yaw in `Site.pose_frame`; NaN where unknown."""

    def __len__(self) -> int:
        return len(self.place)

    def __getitem__(self, rows: Array | slice) -> "Views":
        return Views(*(getattr(self, column.name)[rows] for column in fields(self)))


@dataclass(frozen=True)
class Site:
    """The names that views refer to, and the camera and map that they were taken with."""

    places: tuple[str, ...]
    drives: tuple[str, ...]
    camera_size: tuple[int, int]
    pose_frame: str = ""
    map_id: str = ""


@dataclass(frozen=True)
class ViewTable:
    """Every view with its unprojected descriptors."""

    settings: Settings
    """Those that the views were described with."""
    learned: dict[str, Arrays]
    """What each descriptor learned before it described them."""
    site: Site
    views: Views
    blocks: Blocks
    """(n, length) float16 for each descriptor; a row of NaN where it saw nothing."""

    def __getitem__(self, rows: Array | slice) -> "ViewTable":
        return replace(self, views=self.views[rows], blocks={name: b[rows] for name, b in self.blocks.items()})
