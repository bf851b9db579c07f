"""Decorating and furnishing one room."""

from collections.abc import Iterator, Sequence
from itertools import cycle, pairwise

import numpy as np

from ..arrays import Array
from .canvas import WHITE, Canvas, Colour, hsv, shade, steps, vivid, wood
from .finishes import Finish
from .fittings import Fitting
from .floor_plan import CEILING_M, DOOR_HEIGHT_M, DOOR_WIDTH_M, WALL_THICKNESS_M, Room
from .scene import Panel

_CORNER_M = 0.6  # kept free, so that the furniture of two walls cannot meet
_DOOR_FRAME_M = 0.09


class Interior:
    """A room's `floor`, `ceiling` and `panels`. The same arguments give the same interior wherever the room lies."""

    def __init__(
        self, room: Room, fittings: Sequence[Fitting], finishes: tuple[Finish, Finish], hue: float, seed: int
    ) -> None:
        self._rng = rng = np.random.default_rng(seed)
        self._fittings = cycle([fittings[index] for index in rng.permutation(len(fittings))])
        self._wall_finish, self._wall_period = finishes[0], rng.uniform(0.25, 0.55)
        self._wall_colour = hsv(hue, rng.uniform(0.1, 0.3), rng.uniform(0.78, 0.96))
        self._furniture_colour = wood(rng) if rng.random() < 0.6 else hsv(hue + 0.4, 0.25, rng.uniform(0.45, 0.8))
        extent = round(room.east - room.west, 3), round(room.north - room.south, 3)
        self.floor = self._lay_floor(extent, finishes[1])
        self.ceiling = self._light_ceiling(extent)
        self.panels: list[Panel] = []
        doors = [[x - room.west for x in room.north_doors], [], [room.east - x for x in room.south_doors], []]
        corners = np.array([*room.corners, room.corners[0]])
        for (left, right), middles in zip(pairwise(corners), doors, strict=True):
            self._build_wall(left, right, sorted(round(middle, 3) for middle in middles))

    def _lay_floor(self, extent: tuple[float, float], finish: Finish) -> Canvas:
        rng = self._rng
        colour = wood(rng) if rng.random() < 0.6 else hsv(rng.random(), 0.15, rng.uniform(0.45, 0.85))
        floor = Canvas(*extent, colour)
        finish(floor, colour, rng.uniform(0.3, 0.6), rng)
        if rng.random() < 0.5:
            rug = vivid(rng)
            for margin, gain in ((0.3, 0.7), (0.32, 1.2), (0.34, 0.9)):
                inset = margin * min(extent)
                floor.box(inset, inset, extent[0] - 2 * inset, extent[1] - 2 * inset, shade(rug, gain))
        floor.light(rng, 1.0)
        return floor

    def _light_ceiling(self, extent: tuple[float, float]) -> Canvas:
        ceiling = Canvas(*extent, shade(WHITE, self._rng.uniform(0.7, 0.88)))
        ceiling.light(self._rng, 1.0)
        pitch, width, depth = self._rng.uniform((1.4, 0.15, 0.15), (2.4, 1.0, 0.8))
        for x in steps(extent[0] - width, pitch, 0.6):
            for y in steps(extent[1] - depth, pitch, 0.7):
                ceiling.box(x, y, width, depth, (245, 255, 255), shade(WHITE, 0.6))
        return ceiling

    def _build_wall(self, left: Array, right: Array, doors: Sequence[float]) -> None:
        """Build the wall between two corners, with a doorway at each of these distances from the left."""
        length = round(float(np.linalg.norm(right - left)), 3)
        along = (right - left) / length
        wall = Canvas(length, CEILING_M, self._wall_colour)
        self._wall_finish(wall, self._wall_colour, self._wall_period, self._rng)
        wall.box(0, 0, length, 0.1, WHITE)
        edges = [0.0, *(middle + side * DOOR_WIDTH_M / 2 for middle in doors for side in (-1, 1)), length]
        for index, (start, stop) in enumerate(pairwise(edges)):
            ends = left + start * along, left + stop * along
            if index % 2:
                wall.box(start - _DOOR_FRAME_M, 0, DOOR_WIDTH_M + 2 * _DOOR_FRAME_M, DOOR_HEIGHT_M + 0.09, WHITE)
                self.panels += [Panel(*ends, DOOR_HEIGHT_M, CEILING_M, wall, (start, DOOR_HEIGHT_M)), *_doorway(*ends)]
            else:
                self.panels.append(Panel(*ends, 0, CEILING_M, wall, (start, 0)))
                self._furnish(wall, left, along, max(start + 0.25, _CORNER_M), min(stop - 0.25, length - _CORNER_M))
        wall.light(self._rng, 0.9 + 0.1 * abs(along[0]))

    def _furnish(self, wall: Canvas, left: Array, along: Array, start: float, stop: float) -> None:
        """Fill a stretch of wall with the room's fittings in turn."""
        while stop - start > 0.7:
            fitting = next(self._fittings)
            width = min(fitting.width * self._rng.uniform(0.85, 1.15), stop - start)
            front = Canvas(width, fitting.top - fitting.bottom, self._furniture_colour)
            fitting.paint(front, self._furniture_colour, self._rng)
            if fitting.depth:
                ends = left + start * along, left + (start + width) * along
                self.panels += _cabinet(*ends, fitting.depth, front, self._furniture_colour)
            else:
                wall.paste(front, start, fitting.bottom)
            start += width + self._rng.uniform(0.1, 0.6)


def _inward(left: Array, right: Array) -> Array:
    """The unit normal of a wall, pointing into the room."""
    x, y = (right - left) / np.linalg.norm(right - left)
    return np.array([y, -x])


def _cabinet(left: Array, right: Array, depth: float, front: Canvas, colour: Colour) -> Iterator[Panel]:
    """A box against a wall. Its plain top is drawn as the insides of its far faces, which fill the same pixels."""
    back, out = _inward(left, right) * 0.01, _inward(left, right) * depth
    side, top = Canvas(depth, front.height, shade(colour, 0.7)), Canvas(front.width, front.height, shade(colour, 1.2))
    outline = left + back, left + out, right + out, right + back, left + back
    for (start, stop), canvas in zip(pairwise(outline), (side, front, side, top), strict=True):
        yield Panel(start, stop, 0, front.height, canvas)
        yield Panel(stop, start, 0, front.height, top)


def _doorway(left: Array, right: Array) -> Iterator[Panel]:
    """This room's half of the jambs, and the underside of the lintel, drawn as the back of its face."""
    through = -_inward(left, right) * WALL_THICKNESS_M / 2
    jamb = Canvas(WALL_THICKNESS_M, CEILING_M, shade(WHITE, 0.72))
    yield Panel(left, left + through, 0, CEILING_M, jamb)
    yield Panel(right + through, right, 0, CEILING_M, jamb)
    yield Panel(
        right, left, DOOR_HEIGHT_M, CEILING_M, Canvas(DOOR_WIDTH_M, CEILING_M - DOOR_HEIGHT_M, shade(WHITE, 0.6))
    )
