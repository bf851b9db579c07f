"""What goes into a filter, and what comes out."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...arrays import Array
from ..kernels import Kernels


@dataclass(frozen=True)
class Sight:
    """A frame that is not blank, described and projected."""

    features: Array
    """(turns + 1, dimensions), as `project` gives them."""
    block: Array
    """The first descriptor's, which tells whether the view has changed."""
    is_grey: bool
    glimpse: Array | None = None


class Evidence:
    """A frame beside the m stored views. They are compared only if a filter asks."""

    def __init__(self, sight: Sight, kernels: Kernels) -> None:
        self.sight, self._kernels = sight, kernels
        self.offsets: Array = kernels.offsets[int(sight.is_grey)]
        self.twins: Array = kernels.twins[int(sight.is_grey)]

    @cached_property
    def log_kernels(self) -> Array:
        """(m,) the log of each view's kernel at this frame."""
        return np.asarray((self.similarities - self.offsets) / self._kernels.width)

    @cached_property
    def similarities(self) -> Array:
        """(m,) to each view, at the turn that suits it."""
        return np.asarray(self._products[:-1].max(axis=0))

    @property
    def decoy_similarities(self) -> Array:
        return self._products[-1, :]

    @cached_property
    def _products(self) -> Array:
        return np.asarray(self.sight.features @ self._kernels.features)


@dataclass(frozen=True)
class Belief:
    places: Array
    """(places,) the posterior. What it lacks of 1 belongs to no known place."""
    views: Array
    """The views that hold most of it, best first."""
    weights: Array
    """Their shares."""
    match: float | None = None
    """The mean log kernel of those views, where that has a scale."""


_MOST_VIEWS = 24
_LEAST_SHARE = 0.005


def strongest(weights: Array) -> tuple[Array, Array]:
    """The indices and values of the few large ones among (m,) weights, largest first."""
    views = (weights > _LEAST_SHARE * weights.max()).nonzero()[0]
    views = views[(-weights[views]).argsort()[:_MOST_VIEWS]]
    return views, weights[views]
