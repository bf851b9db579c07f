"""A seeded building of five rooms and a corridor, and what a camera sees in it."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Array
from .canvas import WHITE, Canvas, shade
from .finishes import FLOOR_FINISHES, WALL_FINISHES
from .fittings import FITTINGS
from .floor_plan import DOOR_WIDTH_M, TWINS, WALL_THICKNESS_M, plan_floor
from .interior import Interior
from .scene import Scene

SIZE = (160, 120)
CAMERA_HEIGHT_M = 1.0
_FREE, _OCCUPIED, _UNMAPPED = 0, 100, -1  # as in nav_msgs/OccupancyGrid


class Building:
    """Each seed gives other sizes, patterns, colours and furniture, under the same names.

    With `twin_rooms`, the two rooms of `floor_plan.TWINS` are identical inside.
    """

    def __init__(self, seed: int = 0, twin_rooms: bool = False) -> None:
        rng = np.random.default_rng(seed)
        self.rooms = plan_floor(rng, twin_rooms)
        self.places = tuple(self.rooms)
        corners = np.concatenate([room.corners for room in self.rooms.values()])
        self.origin: Array = corners.min(axis=0) - WALL_THICKNESS_M
        self.extent: Array = corners.max(axis=0) + WALL_THICKNESS_M - self.origin
        self._scene = self._assemble(self._decorate(rng, twin_rooms))

    def render(
        self, pose: Sequence[float] | Array, size: tuple[int, int] = SIZE, camera_height_m: float = CAMERA_HEIGHT_M
    ) -> Array:
        """Return the noiseless (height, width, 3) BGR view from `pose` (x, y, yaw).

        The vertical field of view is fixed, so a narrower `size` (width, height) is a crop.
        """
        return self._scene.render(pose, size, camera_height_m)

    def place_at(self, x: float, y: float) -> str | None:
        return next((name for name, room in self.rooms.items() if room.holds(x, y)), None)

    def occupancy(self, resolution_m: float) -> Array:
        """Return the walls as an int8 grid whose first cell is at `origin`, with rows along y."""
        width, height = np.round(self.extent / resolution_m).astype(int)
        y, x = (np.mgrid[:height, :width] + 0.5) * resolution_m + self.origin[::-1, None, None]
        is_built, is_free = np.zeros((2, height, width), bool)
        for room in self.rooms.values():
            outside_m = np.max([room.west - x, x - room.east, room.south - y, y - room.north], axis=0)
            is_built |= outside_m < WALL_THICKNESS_M
            is_free |= outside_m < 0
            is_free |= (abs(x - room.door[0]) < DOOR_WIDTH_M / 2) & (abs(y - room.door[1]) < WALL_THICKNESS_M)
        return np.select([is_free, is_built], [_FREE, _OCCUPIED], _UNMAPPED).astype(np.int8)

    def _decorate(self, rng: np.random.Generator, twin_rooms: bool) -> list[Interior]:
        """No two rooms share a wall pattern, a floor pattern or a hue, twins aside."""
        count = len(self.places)
        walls, floors = rng.permutation(len(WALL_FINISHES)), rng.permutation(len(FLOOR_FINISHES))
        hues, seeds = (rng.permutation(count) + rng.random()) / count, rng.integers(2**32, size=count)
        styles = {
            name: (FITTINGS[name], (WALL_FINISHES[wall], FLOOR_FINISHES[floor]), hue, seed)
            for name, wall, floor, hue, seed in zip(self.places, walls, floors, hues, seeds, strict=False)
        }
        if twin_rooms:
            styles[TWINS[1]] = styles[TWINS[0]]
        return [Interior(room, *styles[name]) for name, room in self.rooms.items()]

    def _assemble(self, interiors: Sequence[Interior]) -> Scene:
        floor, ceiling = (Canvas(self.extent[0], self.extent[1], shade(WHITE, 0.6)) for _ in range(2))
        for room, interior in zip(self.rooms.values(), interiors, strict=True):
            corner = room.west - self.origin[0], room.south - self.origin[1]
            floor.paste(interior.floor, *corner)
            ceiling.paste(interior.ceiling, *corner)
        return Scene([panel for interior in interiors for panel in interior.panels], floor, ceiling, self.origin)
