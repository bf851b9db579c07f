"""Learning a projection from some `rows` of a block's (n, length) views, without copying them. It needs no labels."""

import numpy as np

from ..arrays import Array
from ..descriptors.base import Descriptor
from ..recognition.projection import Projection
from .cells import cover_change, resampling, swap_halves, warp_change
from .thinning import evenly

TURNS = (0, -0.125, 0.125, -0.25, 0.25)
"""The shifts at which a frame is compared, as shares of the picture's width."""

_MOST_SAMPLES = 6000
_MOST_WARPED_SAMPLES = 1000
_POOLED_COLUMNS = 4
_LAG_S = 0.8
_WARPS = ({"right": 0.06}, {"down": 0.08}, {"zoom": 1.25})
_WARP_WEIGHT = 0.6
_COVER_WEIGHT = 0.3
_RIDGE = 0.3


def principal_components(blocks: Array, rows: Array, dimensions: int) -> Projection:
    """The paper's projection (eq. 2-3): the directions of most variance."""
    sample = blocks[rows[evenly(len(rows), _MOST_SAMPLES)]].astype(np.float32)
    mean = sample.mean(axis=0)
    basis = _leading_directions(_scatter(sample - mean), dimensions)
    return Projection(np.ones((1, 1, 1), np.float32), mean, basis, weight=1.0, is_unit=False)


def slow_features(blocks: Array, rows: Array, times_s: Array, descriptor: Descriptor, dimensions: int) -> Projection:
    """The directions that vary most across the building, relative to how much they vary at one spot.

    What varies at one spot is what changes within a second of driving, or when the camera shifts, zooms or is partly
    covered. `times_s` are those of the rows, and must increase, with a gap between drives.
    """
    grid = descriptor.grid
    columns = grid[1]
    turns = _turns(columns)

    def pool(views: Array) -> Array:
        return np.asarray(views.reshape(-1, columns) @ turns[0]).reshape(len(views), -1)

    picked = evenly(len(rows), _MOST_SAMPLES)
    sample = blocks[rows[picked]].astype(np.float32)
    later = np.minimum(np.searchsorted(times_s, times_s[picked] + _LAG_S - 1e-3), len(rows) - 1)
    is_pair = times_s[later] - times_s[picked] < 4 * _LAG_S
    few = sample[evenly(len(sample), _MOST_WARPED_SAMPLES)]
    changes = [
        (1.0, pool((blocks[rows[later]].astype(np.float32) - sample) * is_pair[:, None])),
        (_COVER_WEIGHT, pool(cover_change(few, columns, np.random.default_rng(0)))),
        *((_WARP_WEIGHT, pool(warp_change(few, grid, **warp))) for warp in _WARPS),
    ]
    sample = pool(sample)
    mean = sample.mean(axis=0)
    signal, noise = _scatter(sample - mean), sum(weight * _scatter(change) for weight, change in changes)
    ridge = _RIDGE * np.trace(noise) / len(mean) + 1e-4 * np.trace(signal) / len(mean) + 1e-9
    whiten = np.linalg.inv(np.linalg.cholesky(noise + ridge * np.eye(len(mean), dtype=np.float32)))
    basis = whiten.T @ _leading_directions(whiten @ signal @ whiten.T, dimensions)
    return Projection(turns, mean, basis.astype(np.float32), descriptor.weight, is_unit=True)


def _turns(columns: int) -> Array:
    if columns == 1:
        return np.ones((1, 1, 1), np.float32)
    turns = [resampling(columns, min(columns, _POOLED_COLUMNS), turn) for turn in TURNS]
    return np.stack([*turns, swap_halves(turns[0].T, columns).T])


def _scatter(rows: Array) -> Array:
    return np.asarray(rows.T @ rows / len(rows))


def _leading_directions(scatter: Array, count: int) -> Array:
    """(length, count) eigenvectors, by falling eigenvalue."""
    return np.ascontiguousarray(np.linalg.eigh(scatter)[1][:, ::-1][:, :count], np.float32)
