"""The stimuli of Ko, Leibo and Poggio: hallways that differ only in where the bumps on their walls are.

Lengths are in half-widths of the hallway. The camera looks along z from the middle of its square section.
"""

import math
from dataclasses import dataclass

import numpy as np

from ..arrays import Array

DEPTHS = 31
SIDE = 64
LENGTH = 12.0
BUMP_RADIUS = 0.35
_FOCAL = SIDE / 2 / math.tan(math.radians(30))
_WALL, _FLOOR, _CEILING, _END = 0.75, 0.5, 0.9, 0.6


@dataclass(frozen=True)
class Stimulus:
    """How far the camera walks, and how many bumps lie how far from its start."""

    walk: float
    bumps: int
    nearest: float
    farthest: float

    def scatter(self, rng: np.random.Generator) -> Array:
        """Return the (bumps, 3) centres of a new hallway's bumps, each on the left or the right wall."""
        heights, distances = rng.uniform(
            (BUMP_RADIUS - 1, self.nearest), (1 - BUMP_RADIUS, self.farthest), (self.bumps, 2)
        ).T
        return np.column_stack([rng.choice((-1, 1), self.bumps), heights, distances])


STIMULI = {"main": Stimulus(3.0, 6, 5.0, 10.0), "harder": Stimulus(6.0, 12, 1.0, 11.5)}
"""The main stimulus keeps every bump in view for the whole walk. In the harder one, most have left by the end."""


class Walk:
    """The camera's `DEPTHS` positions along an empty hallway."""

    def __init__(self, length: float) -> None:
        self._positions = np.linspace(0, length, DEPTHS, dtype=np.float32)[:, None, None]
        y, x = ((np.mgrid[:SIDE, :SIDE] + 0.5 - SIDE / 2) / _FOCAL).astype(np.float32)
        self._rays = np.array([x, y, np.ones_like(x)]) / np.sqrt(x**2 + y**2 + 1)
        around = _blend(np.where(y > 0, _FLOOR, _CEILING), _WALL, (abs(x) - abs(y)) * _FOCAL)
        inside_end = 1 / (LENGTH - self._positions) - np.maximum(abs(x), abs(y))
        self._empty = _blend(around, _END, inside_end * _FOCAL).astype(np.float32)

    def render(self, bumps: Array) -> Array:
        """Return the (DEPTHS, SIDE, SIDE) uint8 views of a hallway with half-spheres at these centres."""
        views = self._empty.copy()
        for centre in sorted(bumps.tolist(), key=lambda centre: -centre[2]):
            half = np.s_[..., : SIDE // 2] if centre[0] < 0 else np.s_[..., SIDE // 2 :]
            views[half] = self._draw_bump(views[half], self._rays[half], centre)
        return np.asarray(np.rint(views * 255), np.uint8)

    def _draw_bump(self, views: Array, rays: Array, centre: list[float]) -> Array:
        x, y, z = centre[0], centre[1], centre[2] - self._positions
        closest = np.maximum(rays[0] * x + rays[1] * y + rays[2] * z, 1e-3)  # along each ray, to the centre
        miss_squared = np.maximum(x**2 + y**2 + z**2 - closest**2, 0)
        half_chord = np.sqrt(np.maximum(BUMP_RADIUS**2 - miss_squared, 0))
        clear_of_wall = 1 - (closest - half_chord) * abs(rays[0])
        inside = np.minimum(BUMP_RADIUS - np.sqrt(miss_squared), clear_of_wall)
        return _blend(views, 0.05 + 0.3 * half_chord / BUMP_RADIUS, inside * _FOCAL / closest)


def _blend(behind: Array, front: Array | float, inside_pixels: Array) -> Array:
    """Cover what is behind, with an edge that is smooth over one pixel."""
    return np.asarray(behind + (front - behind) * np.clip(inside_pixels + 0.5, 0, 1))
