"""Hints for whoever labels a drive: where the scene changes, and where the robot has been before."""

import numpy as np
from scipy.signal import find_peaks

from ..arrays import Array

_WINDOW_S = 4.0
_SHORTEST_STRETCH_S = 3.0
_PROMINENCE = 0.08
_AWAY_S = 15.0  # frames closer in time than this look alike without the robot having left
_RETURN_SIMILARITY = 0.65
_QUERIES_AT_ONCE = 256


def propose_cuts(times_s: Array, vectors: Array) -> Array:
    """Return the times at which the view before differs most from the view after. `vectors` is (n, d), unit length.

    This is Foote's novelty (2000) with a flat kernel: the distance between the mean vectors of the two sides.
    """
    sums = np.cumsum(np.vstack([np.zeros_like(vectors[:1]), vectors]), axis=0, dtype=float)
    here = np.arange(1, len(times_s))
    first = np.minimum(np.searchsorted(times_s, times_s[here] - _WINDOW_S), here - 1)
    last = np.searchsorted(times_s, times_s[here] + _WINDOW_S)
    before = (sums[here] - sums[first]) / (here - first)[:, None]
    after = (sums[last] - sums[here]) / (last - here)[:, None]
    period_s = np.median(np.diff(times_s))
    peaks, _ = find_peaks(
        np.linalg.norm(after - before, axis=1), distance=max(_SHORTEST_STRETCH_S / period_s, 1), prominence=_PROMINENCE
    )
    cuts_s = times_s[here[peaks]]
    return np.asarray(cuts_s[np.minimum(cuts_s - times_s[0], times_s[-1] - cuts_s) >= _SHORTEST_STRETCH_S / 2])


def find_returns(times_s: Array, vectors: Array) -> Array:
    """Return (m, 2): the time of each frame that closely matches a much earlier one, and the time of that one."""
    earlier_count = np.searchsorted(times_s, times_s - _AWAY_S)
    pairs = []
    for start in range(0, len(times_s), _QUERIES_AT_ONCE):
        rows = slice(start, start + _QUERIES_AT_ONCE)
        similarity = vectors[rows] @ vectors[: earlier_count[rows][-1] + 1].T
        similarity[np.arange(similarity.shape[1]) >= earlier_count[rows, None]] = -1
        matched = similarity.max(axis=1) >= _RETURN_SIMILARITY
        pairs.append(np.column_stack([times_s[rows], times_s[similarity.argmax(axis=1)]])[matched])
    return np.concatenate(pairs)
