"""Each view's rivals: the views of other places that it could be mistaken for."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..recognition.kernels import similarities
from ..recognition.views import Views
from .workers import thread_map

NEARBY_S = 4.0
"""Views this close in time are left out of every comparison: they match because they are the same spot."""

_CHUNK_SIZE = 2**19
_CLOSE_SHARE = 0.01
_NO_RIVAL = -1.0


@dataclass(frozen=True)
class Rivals:
    similarity: Array
    """(m,) to the closest rival."""
    place: Array
    """(m,) of the closest rival."""
    crowding: Array
    """(m,) the mean similarity of the closest few: low for a landmark, high for a generic view (section III)."""


def find_rivals(frames: Array, features: Array, views: Views) -> Rivals:
    """`frames` (turns, m, dimensions) are the m `views` as queries, and `features` (dimensions, m) as stored."""
    count, across, times_s = len(views), views.place_across(), views.timeline_s()
    close = min(max(round(_CLOSE_SHARE * count), 3), count)
    first, last = np.searchsorted(times_s, [times_s - NEARBY_S, times_s + NEARBY_S])

    def search(rows: Array) -> tuple[Array, Array, Array]:
        scores = similarities(frames[:, rows], features)
        scores[(views.place[rows, None] == views.place) | (across[rows, None] == views.place)] = _NO_RIVAL
        for line, row in zip(scores, rows, strict=True):
            line[first[row] : last[row]] = _NO_RIVAL
        closest = np.partition(scores, -close, axis=1)[:, -close:]
        return closest.max(axis=1), views.place[scores.argmax(axis=1)], np.maximum(closest, 0).mean(axis=1)

    chunks = np.array_split(np.arange(count), min(count**2 // _CHUNK_SIZE + 1, count))
    return Rivals(*map(np.concatenate, zip(*thread_map(search, chunks), strict=True)))
