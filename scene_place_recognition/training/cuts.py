"""Hints for whoever labels a drive: where the scene changes, and where the robot has been before."""

import numpy as np
from scipy.signal import find_peaks

from ..arrays import Array

_WINDOW_S = 1.5
_SHORTEST_STRETCH_S = 3.0
_PROMINENCE = 0.045  # of the descriptor's length; unrelated frames are about ten times as far apart
_AWAY_S = 15.0  # frames closer in time than this look alike without the robot having left
_RETURN_SIMILARITY = 0.6
_AT_ONCE = 128  # rows or columns, so that memory stays small


def propose_cuts(times_s: Array, gist: Array) -> Array:
    """Return the times at which the mean descriptor just before is furthest from the mean just after.

    `gist` is (n, length), unprojected, since a projection would magnify small changes within a room.
    """
    period_s = max(float(np.median(np.diff(times_s))), 1e-3)
    peaks, _ = find_peaks(
        _novelty(times_s, gist), prominence=_PROMINENCE, distance=max(_SHORTEST_STRETCH_S / period_s, 1)
    )
    cuts_s = times_s[1:][peaks]
    return np.asarray(cuts_s[np.minimum(cuts_s - times_s[0], times_s[-1] - cuts_s) > _SHORTEST_STRETCH_S])


def _novelty(times_s: Array, gist: Array) -> Array:
    """(n - 1,) the distance between those two means at each frame but the first, as a share of a frame's length."""
    here = np.arange(1, len(times_s))
    first = np.minimum(np.searchsorted(times_s, times_s[here] - _WINDOW_S), here - 1)
    last = np.searchsorted(times_s, times_s[here] + _WINDOW_S)
    squares, usual_square = np.zeros(len(here)), 0.0
    for start in range(0, gist.shape[1], _AT_ONCE):
        columns = gist[:, start : start + _AT_ONCE].astype(float)
        sums = np.cumsum(np.pad(columns, ((1, 0), (0, 0))), axis=0)
        before = (sums[here] - sums[first]) / (here - first)[:, None]
        after = (sums[last] - sums[here]) / (last - here)[:, None]
        squares += np.square(after - before).sum(axis=1)
        usual_square += np.square(columns).sum() / len(columns)
    return np.sqrt(squares / usual_square)


def find_returns(times_s: Array, vectors: Array) -> Array:
    """Return (m, 2): the time of each frame that closely matches a much earlier one, and the time of that one.

    `vectors` is (n, d), from `embed`.
    """
    earlier_count = np.searchsorted(times_s, times_s - _AWAY_S)
    pairs = []
    for start in range(0, len(times_s), _AT_ONCE):
        rows = slice(start, start + _AT_ONCE)
        similarity = vectors[rows] @ vectors[: earlier_count[rows][-1] + 1].T
        similarity[np.arange(similarity.shape[1]) >= earlier_count[rows, None]] = -1
        matched = similarity.max(axis=1) >= _RETURN_SIMILARITY
        pairs.append(np.column_stack([times_s[rows], times_s[similarity.argmax(axis=1)]])[matched])
    return np.concatenate(pairs)
