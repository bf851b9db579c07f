"""The answers drawn along the path, for drives that have poses."""

from itertools import islice

import numpy as np
from markupsafe import Markup
from matplotlib import colormaps
from matplotlib.axes import Axes

from ..arrays import Array
from ..evaluation.run import Evaluation
from ..evaluation.trace import Trace
from .lettering import place_label
from .plotting import FAINT, RIGHT, UNSURE, WRONG, inline_svg, plot

MOST_MAPS = 4
MOST_NAMED_PLACES = 30
_WIDTH_IN = 10.5
_CELLS = 400  # across the path; one dot is drawn for each cell and colour, however often the robot passed
_DOT_AREA = 13
_PALETTE = colormaps["tab20"]([*range(0, 14, 2), 16, 18, *range(1, 14, 2), 17, 19])  # less its greys


def route_svgs(evaluation: Evaluation) -> list[Markup]:
    """One figure for each map, since positions on different maps cannot share axes."""
    trace, positions = evaluation.trace, np.empty((len(evaluation.trace), 2))
    drives_by_map: dict[tuple[str, str], list[int]] = {}
    for number, (drive, frames) in enumerate(zip(evaluation.drives, trace.each_drive(), strict=True)):
        positions[frames] = drive.poses_at(trace.time_s[frames])[:, :2]
        drives_by_map.setdefault((drive.pose_frame, drive.map_id), []).append(number)
    located = np.isfinite(positions).all(axis=1)
    maps = (located & np.isin(trace.drive, drives) for drives in drives_by_map.values())
    return [_route_svg(trace, positions, shown) for shown in islice(filter(np.any, maps), MOST_MAPS)]


def _route_svg(trace: Trace, positions: Array, shown: Array) -> Markup:
    extent_m = np.ptp(positions[shown], axis=0) + 2
    slope = extent_m[1] / extent_m[0]
    rows, columns = (2, 1) if slope < 0.3 else (1, 2)
    with plot(_WIDTH_IN, rows * (np.clip(slope * _WIDTH_IN / columns, 1.4, 6) + 0.8)) as figure:
        names, verdicts = figure.subplots(rows, columns)
        _draw_names(names, trace, positions, shown, extent_m.max() / _CELLS)
        _draw_verdicts(verdicts, trace, positions, shown, extent_m.max() / _CELLS)
        for axes in (names, verdicts):
            axes.set_aspect("equal", adjustable="datalim")
            axes.set(xlabel="x (m)", ylabel="y (m)")
        return inline_svg(figure, "The answers along the path")


def _draw_names(axes: Axes, trace: Trace, positions: Array, shown: Array, cell_m: float) -> None:
    named = shown & trace.named
    _dots(axes, _thinned(positions[shown & ~named], cell_m), FAINT)
    dots = _thinned(np.column_stack([positions[named], trace.best[named] * cell_m]), cell_m)
    _dots(axes, dots, _PALETTE[np.round(dots[:, 2] / cell_m).astype(int) % len(_PALETTE)])
    visited = np.unique(trace.truth[shown & trace.scored])
    for place in visited if len(visited) <= MOST_NAMED_PLACES else ():
        colour = _PALETTE[place % len(_PALETTE)] if place < trace.taught_count else UNSURE
        _name_place(axes, trace.places[place], positions[shown & (trace.truth == place)], colour)
    axes.set_title("The name given, one colour for each place")


def _name_place(axes: Axes, name: str, positions: Array, colour: str | Array) -> None:
    """Write the name on the path, mid-place and lengthwise, so that the names of parallel aisles do not collide."""
    low, high = np.percentile(positions, [10, 90], axis=0)
    x, y = positions[np.linalg.norm(positions - (low + high) / 2, axis=1).argmin()]
    width_m, height_m = high - low
    box = {"boxstyle": "round,pad=0.2", "facecolor": "white", "edgecolor": colour, "alpha": 0.9}
    angle = 90 if height_m > 1.5 * width_m else 0
    axes.text(x, y, place_label(name), size=7, rotation=angle, ha="center", va="center", bbox=box)


def _draw_verdicts(axes: Axes, trace: Trace, positions: Array, shown: Array, cell_m: float) -> None:
    layers = (
        ("no label", ~trace.scored, FAINT),
        ("unknown", trace.scored & ~trace.named, UNSURE),
        ("right", trace.named & trace.right, RIGHT),
        ("wrong", trace.named & trace.wrong, WRONG),
    )
    for title, frames, colour in layers:
        if (frames & shown).any():
            _dots(axes, _thinned(positions[frames & shown], cell_m), colour, title)
    axes.set_title("Was it right?")
    axes.legend(loc="lower right", bbox_to_anchor=(1, 1), ncol=4, borderaxespad=0, columnspacing=0.8, handletextpad=0)


def _thinned(points: Array, cell_m: float) -> Array:
    return points[np.sort(np.unique(np.round(points / cell_m), axis=0, return_index=True)[1])]


def _dots(axes: Axes, points: Array, colours: str | Array, title: str | None = None) -> None:
    axes.scatter(points[:, 0], points[:, 1], _DOT_AREA, colours, linewidths=0, label=title, rasterized=True)
