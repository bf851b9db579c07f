"""The table of views: all that a model remembers of its training drives. The rest is fitted to it."""

from dataclasses import dataclass, fields, replace

import numpy as np

from ..arrays import Array
from ..descriptors import Blocks
from ..descriptors.base import Arrays
from ..settings import Settings

MAX_PLACES = 2000
MAX_VIEWS = 1_000_000
"""Two days of driving, at five views a second."""

_DOORWAY_S = 0.7
_GAP_BETWEEN_DRIVES_S = 60.0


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

    def timeline_s(self) -> Array:
        """(n,) times that increase through all the drives, with a long gap between one and the next."""
        return np.asarray(self.time_s + self.drive * (np.ptp(self.time_s) + _GAP_BETWEEN_DRIVES_S))

    def doorways(self) -> Array:
        """The rows (k,) after which a drive passes into another place."""
        return np.flatnonzero((np.diff(self.place) != 0) & (np.diff(self.drive) == 0))

    def place_across(self) -> Array:
        """(n,) for a view in a doorway, the place on its other side; for any other view, its own."""
        across = self.place.copy()
        for before in self.doorways():
            for row, other, step in ((before, before + 1, -1), (before + 1, before, 1)):
                while 0 <= row < len(self) and self._is_beside(row, other):
                    across[row], row = self.place[other], row + step
        return across

    def _is_beside(self, row: int, other: int) -> bool:
        is_near = self.drive[row] == self.drive[other] and abs(self.time_s[row] - self.time_s[other]) < _DOORWAY_S
        return bool(is_near and self.place[row] != self.place[other])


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
