"""Evening out features before they are compared. Raw HMAX features are dominated by what all views have in common."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import eigh

from ...arrays import Array

_VARIANCE_FLOOR = 1e-6  # of the first component's, so that directions that never varied are not blown up


@dataclass(frozen=True)
class Whitening:
    """`mean` is (length,) and `basis` is (length, dimensions)."""

    mean: Array
    basis: Array

    @classmethod
    def fit(cls, samples: Array, dimensions: int, strength: float = 1.0) -> "Whitening":
        """Keep the leading principal components, each divided by its deviation to the power `strength`."""
        mean, length = samples.mean(axis=0), samples.shape[1]
        centred = samples - mean
        variances, axes = eigh(centred.T @ centred / len(samples), subset_by_index=(length - dimensions, length - 1))
        variances = np.maximum(variances, _VARIANCE_FLOOR * variances[-1] or 1)
        return cls(mean, (axes / variances ** (strength / 2)).astype(np.float32))

    def __call__(self, features: Array) -> Array:
        return np.asarray((features - self.mean) @ self.basis)
