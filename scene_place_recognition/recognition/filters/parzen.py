"""The paper's posterior, from one frame alone."""

import numpy as np

from ...arrays import Array
from ..model import Model
from .evidence import Belief, Evidence, strongest


class Parzen:
    """Sums the kernels of each place's views (eq. 7) and normalises them under a uniform prior (eq. 6)."""

    def __init__(self, model: Model) -> None:
        self._place, self._places = model.views.place, len(model.places)

    def reset(self) -> None:
        """It remembers nothing."""

    def stand_in(self, glimpse: Array, dt_s: float) -> None:
        """Every frame counts."""

    def update(self, evidence: Evidence | None, dt_s: float) -> Belief:
        if evidence is None:
            return Belief(np.zeros(self._places), np.empty(0, int), np.empty(0))
        weights = np.exp(evidence.log_kernels - evidence.log_kernels.max(), dtype=float)
        weights /= weights.sum()
        return Belief(np.bincount(self._place, weights, self._places), *strongest(weights))
