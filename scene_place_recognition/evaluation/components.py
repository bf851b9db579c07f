"""The principal components of the Gabor magnitudes (eq. 2-3, figs. 1-2)."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..descriptors.gist import Gist
from ..errors import ModelError
from ..images import thumbnail
from ..recognition.views import ViewTable

KEPT = 20
"""As many as fig. 2 rebuilds a frame from."""
_MOST_VIEWS = 5000


@dataclass(frozen=True)
class Components:
    gist: Gist
    thumbnail_size: tuple[int, int]
    mean: Array
    """(length,)"""
    basis: Array
    """(up to KEPT, length), strongest first."""
    variance: Array
    """The share of the variance that each explains."""

    @classmethod
    def of(cls, table: ViewTable) -> "Components":
        if "gist" not in table.blocks:
            raise ModelError("--components draws Gabor magnitudes, and this model does not use the descriptor `gist`")
        block = table.blocks["gist"][:: -(-len(table.views) // _MOST_VIEWS)].astype(np.float32)
        block = block[np.isfinite(block).all(axis=1)]
        variances, axes = np.linalg.eigh(np.cov(block, rowvar=False, bias=True))
        strongest = np.argsort(-variances)[: min(KEPT, len(block))]
        gist, shares = Gist(table.settings, {}), variances[strongest] / max(variances.sum(), 1e-30)
        return cls(gist, table.settings.thumbnail_size, block.mean(axis=0), axes.T[strongest], shares)

    def rebuild(self, picture: Array) -> tuple[Array, Array]:
        """A picture's magnitudes (eq. 1), and what the kept components make of them (eq. 3)."""
        magnitudes = self.gist.describe(thumbnail(picture, self.thumbnail_size))
        return magnitudes, self.mean + self.basis @ (magnitudes - self.mean) @ self.basis
