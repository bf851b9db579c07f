"""The last two layers of HMAX: similarity to stored patches of C1 (S2), and its maximum over the picture (C2)."""

from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ...arrays import Array
from .templates import Templates


class C2:
    """`patches` holds one (count, side, side, orientations) array for each side."""

    def __init__(self, patches: Sequence[Array], similarity: str) -> None:
        self._layers = {group.shape[1]: Templates(group.reshape(len(group), -1), similarity) for group in patches}

    def __call__(self, maps: Sequence[Array]) -> Array:
        """Return each patch's best match at any position of any band of one picture's C1."""
        best = []
        for side, templates in self._layers.items():
            windows = [_windows(band, side) for band in maps if min(band.shape[:2]) >= side]
            s2 = templates.scores(np.concatenate(windows))
            best.append(templates.similarities(s2.max(axis=0)))
        return np.concatenate(best)


def sample_patches(pictures: Sequence[Sequence[Array]], side: int, count: int, rng: np.random.Generator) -> Array:
    """Cut patches at random from the finest band of these pictures' C1."""
    bands = [pictures[index][0] for index in rng.integers(len(pictures), size=count)]
    corners = rng.integers(np.array(bands[0].shape[:2]) - side + 1, size=(count, 2))
    return np.array([band[y : y + side, x : x + side] for band, (y, x) in zip(bands, corners, strict=True)])


def _windows(band: Array, side: int) -> Array:
    """Every square of a (rows, columns, orientations) map, as one row each."""
    shape = side, side, band.shape[2]
    return sliding_window_view(np.ascontiguousarray(band), shape).reshape(-1, np.prod(shape))
