"""A descriptor's block -> a few features (eq. 2)."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array


@dataclass(frozen=True)
class Projection:
    """Projects a block as it is, and as it would be if the camera had turned a little either way."""

    turns: Array
    """(turns, columns, pooled columns): each resamples a row of the block's cells. The first looks straight ahead.
    The last of several makes the decoy: the picture with its left and right halves swapped."""
    mean: Array
    """(pooled length,)"""
    basis: Array
    """(pooled length, dimensions): the paper's ψ."""
    weight: float
    """The block's say among the others."""
    is_unit: bool
    """Whether features are brought to unit length, so that their products are cosines."""

    @property
    def has_cells(self) -> bool:
        return len(self.turns) > 1

    def __call__(self, blocks: Array, turns: int | None = None) -> Array:
        """(n, length), or (length,) for n = 1 -> (turns, n, dimensions) float32, for the first `turns` or for all."""
        pooled = blocks.reshape(-1, self.turns.shape[1]).astype(np.float32, copy=False) @ self.turns[:turns]
        features = (pooled.reshape(-1, len(self.mean)) - self.mean) @ self.basis
        if self.is_unit:
            features /= np.sqrt(np.einsum("ij,ij->i", features, features) + 1e-12)[:, None]
        return np.asarray(features.reshape(len(pooled), -1, features.shape[1]))
