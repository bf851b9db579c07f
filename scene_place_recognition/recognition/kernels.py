"""Comparing a frame with every stored view, in one matrix product."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..descriptors import Blocks
from .projection import Projection


@dataclass(frozen=True)
class Kernels:
    """A Gaussian kernel around each of m views (eq. 7).

    Up to a term that is the same for all views, the log of a kernel is `(features · view - offset) / width`.
    The arrays with two rows have one for frames with every block, and one for frames without colour.
    """

    features: Array
    """(dimensions, m): the blocks' features one after the other."""
    offsets: Array
    """(2, m). With `route`, they include the similarity that chance gives, so 0 is "no better than chance"."""
    twins: Array
    """(2, m) bool: the views that another place has too."""
    width: float


def project(projections: dict[str, Projection], blocks: Blocks) -> Array:
    """Blocks of n frames -> (turns + 1, n, dimensions), weighted so that a product with a view is a mean over blocks.

    The last is the decoy, which is a mean over the blocks that have cells. A block that the frames lack gives zeros.
    """
    present = {name: projection(blocks[name]) for name, projection in projections.items() if name in blocks}
    total_weight = sum(projections[name].weight for name in present)
    decoy_weight = sum(projections[name].weight for name in present if projections[name].has_cells)
    turns, count, _ = max(features.shape for features in present.values())
    joined = np.zeros((max(turns, 2), count, sum(p.basis.shape[1] for p in projections.values())), np.float32)
    start = 0
    for name, projection in projections.items():
        stop = start + projection.basis.shape[1]
        if name in present:
            rows = joined if projection.has_cells else joined[:-1]
            np.multiply(present[name], projection.weight / total_weight, out=rows[..., start:stop])
        start = stop
    if 0 < decoy_weight < total_weight:
        joined[-1] *= total_weight / decoy_weight
    return joined


def similarities(features: Array, views: Array) -> Array:
    """(turns, n, dimensions) and (dimensions, m) -> (n, m): the product with each view, at the turn that suits it."""
    turns, count, dimensions = features.shape
    return np.asarray((features.reshape(-1, dimensions) @ views).reshape(turns, count, -1).max(axis=0))
