"""A ray caster for upright panels between a floor and a ceiling: one ray for each column of the picture."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from .atlas import Atlas
from .canvas import Canvas
from .floor_plan import CEILING_M

VERTICAL_FIELD_OF_VIEW = math.radians(62)


@dataclass(frozen=True)
class Panel:
    """An upright rectangle, visible from the side on which `left` (x, y) is to the left of `right`."""

    left: Array
    right: Array
    bottom: float
    top: float
    canvas: Canvas
    canvas_corner: tuple[float, float] = (0.0, 0.0)


class Scene:
    """`floor` and `ceiling` are plans whose bottom left corners lie at `origin` (x, y)."""

    def __init__(self, panels: Sequence[Panel], floor: Canvas, ceiling: Canvas, origin: Array) -> None:
        canvases = list(dict.fromkeys([floor, ceiling, *(panel.canvas for panel in panels)]))
        self._atlas = Atlas([canvas.pixels for canvas in canvases])
        origins = dict(zip(canvases, self._atlas.origins, strict=True))
        self._floor_origin, self._ceiling_origin = origins[floor] - origin, origins[ceiling] - origin
        self._lefts = np.array([panel.left for panel in panels])
        self._spans = np.array([panel.right - panel.left for panel in panels])
        self._lengths = np.linalg.norm(self._spans, axis=1)
        self._bottoms, self._tops = np.array([(panel.bottom, panel.top) for panel in panels]).T
        self._corners = np.array([origins[panel.canvas] + panel.canvas_corner for panel in panels])
        self._is_wall = (self._bottoms == 0) & (self._tops == CEILING_M)

    def render(self, pose: Sequence[float] | Array, size: tuple[int, int], camera_height_m: float) -> Array:
        """Return the (height, width, 3) BGR picture of a level pinhole camera at `pose` (x, y, yaw)."""
        view = _View(pose, size, camera_height_m)
        columns, rows = self._trace_floor_and_ceiling(view)
        for hits in self._cast(view):
            self._draw_panels(view, hits, columns, rows)
        return self._atlas.sample(columns, rows)

    def _trace_floor_and_ceiling(self, view: "_View") -> tuple[Array, Array]:
        """Return the atlas coordinates, both (height, width), of a scene with no panels."""
        looks_up = view.slopes > 0
        steepness = np.maximum(np.abs(view.slopes), 1e-3)
        depths = np.where(looks_up, CEILING_M - view.height_m, view.height_m) / steepness
        scale, left = self._atlas.level(depths / view.focal / np.sqrt(steepness))
        x, y = (view.position + np.where(looks_up[:, None], self._ceiling_origin, self._floor_origin)).T
        reach = _column(depths * scale)
        ray_x, ray_y = view.rays.astype(np.float32)
        return reach * ray_x + _column(x * scale + left), reach * ray_y + _column(y * scale)

    def _cast(self, view: "_View") -> list["_Hits"]:
        """Return what the rays hit up to the first wall, in layers from the back to the front."""
        offsets = self._lefts - view.position
        distances = offsets[:, 1] * self._spans[:, 0] - offsets[:, 0] * self._spans[:, 1]
        facing = np.flatnonzero(distances > 0)
        crossings = self._spans[facing] @ np.array([view.rays[1], -view.rays[0]])  # (panels, width)
        crossings = np.maximum(crossings, 1e-9)  # a ray that runs away from a panel meets it at infinity
        along = offsets[facing] @ np.array([-view.rays[1], view.rays[0]]) / crossings
        depths = np.where((along >= 0) & (along <= 1), distances[facing, None] / crossings, np.inf)
        depths[depths > depths[self._is_wall[facing]].min(axis=0, initial=np.inf)] = np.inf
        layers = []
        while len(rays := np.flatnonzero(np.isfinite(depths).any(axis=0))):
            nearest = depths.argmin(axis=0)[rays]
            hit = nearest, rays
            layers.append(_Hits(rays, facing[nearest], depths[hit], along[hit], crossings[hit]))
            depths[hit] = np.inf
        return layers[::-1]

    def _draw_panels(self, view: "_View", hits: "_Hits", columns: Array, rows: Array) -> None:
        lengths, bottoms = self._lengths[hits.panels], self._bottoms[hits.panels]
        scale, left = self._atlas.level(hits.depths / view.focal * np.sqrt(lengths / hits.crossings))
        corner_x, corner_y = self._corners[hits.panels].T
        strips = np.zeros((5, columns.shape[1]), np.float32)
        strips[:, hits.rays] = (
            (bottoms - view.height_m) / hits.depths,
            (self._tops[hits.panels] - view.height_m) / hits.depths,
            (corner_x + hits.along * lengths) * scale + left,
            (corner_y + view.height_m - bottoms) * scale,
            hits.depths * scale,
        )
        span = np.s_[:, hits.rays[0] : hits.rays[-1] + 1]
        lowest, highest, column, level_row, rows_per_slope = strips[span]
        slopes = _column(view.slopes)
        covered = (slopes >= lowest) & (slopes < highest)
        np.copyto(columns[span], column, where=covered)
        np.copyto(rows[span], slopes * rows_per_slope + level_row, where=covered)


class _View:
    """A camera's rays: (2, width) directions on the plan and (height,) slopes, each for one metre of depth."""

    def __init__(self, pose: Sequence[float] | Array, size: tuple[int, int], height_m: float) -> None:
        width, height = size
        self.position, self.height_m = np.array(pose[:2]), height_m
        self.focal = height / 2 / math.tan(VERTICAL_FIELD_OF_VIEW / 2)
        sideways = (np.arange(width) + 0.5 - width / 2) / self.focal
        cos, sin = math.cos(pose[2]), math.sin(pose[2])
        self.rays = np.array([cos + sideways * sin, sin - sideways * cos])
        self.slopes = (height / 2 - 0.5 - np.arange(height)) / self.focal


@dataclass(frozen=True)
class _Hits:
    """For some rays: the panel that each meets, at what depth, at what share of its length, and span × ray."""

    rays: Array
    panels: Array
    depths: Array
    along: Array
    crossings: Array


def _column(values: Array) -> Array:
    return values.astype(np.float32)[:, None]
