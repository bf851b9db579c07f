"""Comparing with stored templates. S2 does so with patches, and the perspective layer with whole views."""

import numpy as np

from ...arrays import Array

SIMILARITIES = ("dot", "rbf")
"""The normalised dot product, and the Gaussian radial basis function."""


class Templates:
    """(count, length) stored vectors. The RBF's variance is their mean squared distance from their centre."""

    def __init__(self, vectors: Array, similarity: str) -> None:
        self._is_rbf = similarity == "rbf"
        vectors = vectors.astype(np.float32)
        self._vectors = vectors if self._is_rbf else unit(vectors)
        self._half_squares = _half_squares(vectors)
        self._variance = float(vectors.var(axis=0).sum()) or 1.0

    def scores(self, inputs: Array) -> Array:
        """Return (..., count) numbers that rise with the similarity to (..., length) inputs: pool these."""
        if not self._is_rbf:
            return np.asarray(unit(inputs) @ self._vectors.T)
        scores: Array = inputs @ self._vectors.T
        scores -= _half_squares(inputs)[..., None]
        scores -= self._half_squares
        return scores

    def similarities(self, scores: Array) -> Array:
        """Finish pooled scores. The maximum commutes with the exponential, so that is only taken of the winners."""
        return np.exp(scores / self._variance) if self._is_rbf else scores


def unit(vectors: Array) -> Array:
    return np.asarray(vectors / np.sqrt(2 * _half_squares(vectors) + 1e-12)[..., None])


def _half_squares(vectors: Array) -> Array:
    return np.asarray(np.einsum("...i,...i->...", vectors, vectors) / 2)
