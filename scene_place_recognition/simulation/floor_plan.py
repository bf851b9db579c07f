"""Where the rooms and doors of the rendered building are. Metres; the corridor runs along x."""

from dataclasses import dataclass, replace

import numpy as np

CORRIDOR = "corridor"
ROOMS = ("kitchen", "office", "lab", "library", "lounge")
TWINS = ("office", "lab")
WALL_THICKNESS_M = 0.2
CEILING_M = 2.7
DOOR_WIDTH_M = 1.2
DOOR_HEIGHT_M = 2.1


@dataclass(frozen=True)
class Room:
    """A rectangle between the inner faces of four walls, and the x of the middle of each of its doors."""

    west: float
    south: float
    east: float
    north: float
    south_doors: tuple[float, ...] = ()
    north_doors: tuple[float, ...] = ()

    @property
    def centre(self) -> tuple[float, float]:
        return (self.west + self.east) / 2, (self.south + self.north) / 2

    @property
    def corners(self) -> list[tuple[float, float]]:
        """Clockwise from the north-west, so that each wall runs from left to right for someone inside."""
        return [(self.west, self.north), (self.east, self.north), (self.east, self.south), (self.west, self.south)]

    @property
    def door(self) -> tuple[float, float]:
        """The middle of the threshold of the first door."""
        if self.south_doors:
            return self.south_doors[0], self.south - WALL_THICKNESS_M / 2
        return self.north_doors[0], self.north + WALL_THICKNESS_M / 2

    def holds(self, x: float, y: float) -> bool:
        """Whether the point is in this room, or in its half of a wall or doorway."""
        margin = WALL_THICKNESS_M / 2 + 1e-9
        return self.west - margin <= x <= self.east + margin and self.south - margin <= y <= self.north + margin


def plan_floor(rng: np.random.Generator, twin_rooms: bool) -> dict[str, Room]:
    """Lay out three rooms north of the corridor and two south of it. The corridor comes first."""
    # Whole decimetres put every wall on the edge of a map cell and of a texture's pixel.
    shapes = {name: rng.integers((48, 46, -4), (60, 56, 5)) / 10 for name in ROOMS}
    if twin_rooms:
        shapes[TWINS[1]] = shapes[TWINS[0]]
    corridor = Room(0.0, 0.0, 0.0, int(rng.integers(20, 27)) / 10)
    rooms = {}
    for names, west, is_north in ((ROOMS[:3], 0.0, True), (ROOMS[3:], 2.8, False)):
        for name in names:
            width, depth, door_shift = shapes[name].tolist()
            doors = (west + width / 2 + door_shift,)
            if is_north:
                south = corridor.north + WALL_THICKNESS_M
                rooms[name] = Room(west, south, west + width, south + depth, south_doors=doors)
            else:
                rooms[name] = Room(west, -WALL_THICKNESS_M - depth, west + width, -WALL_THICKNESS_M, north_doors=doors)
            west += width + WALL_THICKNESS_M
    corridor = replace(
        corridor,
        east=max(room.east for room in rooms.values()),
        south_doors=tuple(x for room in rooms.values() for x in room.north_doors),
        north_doors=tuple(x for room in rooms.values() for x in room.south_doors),
    )
    return {CORRIDOR: corridor, **rooms}
