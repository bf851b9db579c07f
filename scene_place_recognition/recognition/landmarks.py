"""Which views of a recording are landmarks and which are generic (section III, eq. 4-5). No labels are needed.

A landmark resembles only the frames of one stretch of the recording, so p(t | v), "when did I see this?", has a
single peak and low entropy. As in the paper, t counts frames, and a place is assumed to be visited once.
"""

from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.ndimage import gaussian_filter1d, uniform_filter1d
from scipy.special import entr

from ..arrays import Array

AVERAGED_FRAMES = 10
"""The paper's N: p(t | v) is the mean over this many consecutive frames."""
OWN_NEIGHBOURS_S = 0.5
"""A frame matches those this near in time whatever it shows, so eq. 4 leaves them out."""
FEWEST_VIEWS = 2 * AVERAGED_FRAMES
SHORTEST_S = 4 * OWN_NEIGHBOURS_S

_TIME_BINS = 400
_BATCH = 256
_SAME_SCENE_SIMILARITY = 0.6


@dataclass(frozen=True)
class Landmarks:
    """For each of n views, in the order seen."""

    times_s: Array
    """(n,)"""
    vectors: Array
    """(n, d)"""
    bin_starts: Array
    """(bins,) the first view in each bin of t."""
    densities: Array
    """(n, bins) p(t | v), each row summing to 1."""
    entropy_bits: Array
    """(n,) eq. 5."""

    @property
    def spread(self) -> Array:
        """(n,) the entropy as a share of the recording: a density that is even over this share has that entropy."""
        return np.asarray(2**self.entropy_bits / len(self.bin_starts))

    def extremes(self, count: int = 10) -> tuple[list[int], list[int]]:
        """Up to `count` of the most distinctive views and of the most generic, no two of which show the same."""
        order = np.argsort(self.entropy_bits, kind="stable").tolist()
        third = len(order) // 3
        return self._different(order[:third], count), self._different(order[::-1][:third], count)

    def _different(self, views: list[int], count: int) -> list[int]:
        gap = max(AVERAGED_FRAMES, len(self.times_s) // (8 * count))
        chosen: list[int] = []
        for view in views:
            repeats = np.any(self.vectors[chosen] @ self.vectors[view] > _SAME_SCENE_SIMILARITY)
            if not repeats and all(abs(view - other) >= gap for other in chosen):
                chosen.append(view)
            if len(chosen) == count:
                break
        return chosen


def rank_views(times_s: Array, vectors: Array) -> Landmarks:
    """Rank at least `FEWEST_VIEWS` views that span `SHORTEST_S`, given their rising times and (n, d) unit vectors."""
    count, bins = len(times_s), min(len(times_s), _TIME_BINS)
    bin_starts = np.arange(bins) * count // bins
    sharpness = _sharpness(times_s, vectors)
    densities = np.empty((count, bins), np.float32)
    for first in range(0, count, _BATCH):
        batch = slice(first, first + _BATCH)
        similarity = _similarity(times_s, vectors, batch)
        kernels = np.exp(sharpness * (similarity - similarity.max(axis=1, keepdims=True)))
        densities[batch] = np.add.reduceat(kernels, bin_starts, axis=1) / kernels.sum(axis=1, keepdims=True)
    densities = np.maximum(uniform_filter1d(densities, AVERAGED_FRAMES, axis=0), 0)
    over_time = partial(gaussian_filter1d, densities, AVERAGED_FRAMES / 2 * bins / count, axis=1)
    # Folded back at the ends of the recording, a peak there would be half as wide, and every drive's best landmark.
    entropy_bits = entr(over_time(mode="wrap")).sum(axis=1) / np.log(2)
    return Landmarks(times_s, vectors, bin_starts, over_time(mode="reflect"), entropy_bits)


def _similarity(times_s: Array, vectors: Array, targets: slice) -> Array:
    """(targets, n) cosines, with minus infinity for each target's own neighbours."""
    similarity: Array = vectors[targets] @ vectors.T
    starts, stops = np.searchsorted(times_s, [times_s[targets] - OWN_NEIGHBOURS_S, times_s[targets] + OWN_NEIGHBOURS_S])
    for row, start, stop in zip(similarity, starts, stops, strict=True):
        row[start:stop] = -np.inf
    return similarity


def _sharpness(times_s: Array, vectors: Array) -> float:
    """2 / sigma^2 of the kernel over views, at which a typical best match outweighs all typical frames together."""
    similarity = _similarity(times_s, vectors, slice(None, None, -(-len(times_s) // _BATCH)))
    contrast = np.median(similarity.max(axis=1)) - np.median(similarity[np.isfinite(similarity)])
    return float(np.log(len(times_s)) / max(contrast, 1e-3))
