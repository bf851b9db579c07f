"""A block of descriptor numbers -> a few dimensions (eq. 2)."""

from dataclasses import dataclass

from ..arrays import Array


@dataclass(frozen=True)
class Projection:
    mean: Array
    basis: Array

    def __call__(self, block: Array) -> Array:
        return (block - self.mean) @ self.basis
