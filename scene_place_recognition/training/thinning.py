"""Choosing which views of the table are searched."""

import math

import numpy as np

from ..arrays import Array
from ..descriptors.change import STILL, novelty

_BUDGET_PER_ROOT_VIEW = 40  # so the cost of a frame grows as the root of the driving time, from five minutes on
_LEAST_PER_PLACE = 20


def evenly(count: int, most: int) -> Array:
    """Up to `most` of the indices below `count`, evenly spread."""
    most = min(count, most)
    return (2 * np.arange(most) + 1) * count // (2 * max(most, 1))


def changed_views(block: Array, place: Array, rows: Array, spread: float) -> Array:
    """Those of the rows that differ from the last one kept, so that standing still in training counts as one view."""
    kept, last = [rows[0]], block[rows[0]].astype(np.float32)
    for row in rows[1:]:
        view = block[row].astype(np.float32)
        if place[row] != place[kept[-1]] or novelty(view, last, spread) >= STILL:
            kept.append(row)
            last = view
    return np.array(kept)


def within_budget(place: Array, views_per_place: int) -> Array:
    """The rows to search, in order. All places are thinned alike, which keeps the pace of the route even."""
    share = min(_BUDGET_PER_ROOT_VIEW / math.sqrt(len(place)), 1)
    by_place = np.split(np.argsort(place, kind="stable"), np.cumsum(np.bincount(place))[:-1])
    budgets = (min(max(round(share * len(rows)), _LEAST_PER_PLACE), views_per_place) for rows in by_place)
    return np.sort(np.concatenate([rows[evenly(len(rows), n)] for rows, n in zip(by_place, budgets, strict=True)]))
