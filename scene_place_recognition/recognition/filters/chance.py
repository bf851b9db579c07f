"""How well would a frame of a strange building have matched the views that we believe in?"""

import math

import numpy as np

from ...arrays import Array
from ..model import Model
from .evidence import Evidence

NEVER_CHANCE = 0.7
"""A similarity above this always counts."""

_CREDIT = 0.18  # an offset is a stranger's best match among all views; matching the expected one is much harder
_PER_DECOY = 0.6
_WITHOUT_DECOY = 0.55  # the least chance level for a model whose blocks have no cells to swap
_ENOUGH_VIEWS = 200  # fewer span so few directions that anything resembles one of them
_PER_LOG_USE = 0.3
_USE_FRAMES = 20.0  # independent frames over which the use of a view is forgotten


class Chance:
    """Strangers match in two ways that a known place does not.

    They match by texture, and so match nearly as well with the picture's halves swapped. And they match the same few
    views again and again, where a robot that drives through a known place moves on to fresh ones.
    """

    def __init__(self, model: Model) -> None:
        has_decoy = any(projection.has_cells for projection in model.projections.values())
        self._least = max(1 - len(model.views) / _ENOUGH_VIEWS, 0.0 if has_decoy else _WITHOUT_DECOY)
        self._use = np.zeros(len(model.views), np.float32)

    def reset(self) -> None:
        self._use[:] = 0

    def margin(self, evidence: Evidence, belief: Array, weight: float) -> float:
        """By how much the frame's similarity to the views beats chance. `belief` is (m,) and sums to 1."""
        chance = float(belief.dot(evidence.offsets)) - _CREDIT
        chance += _PER_DECOY * float(belief.dot(evidence.decoy_similarities))
        chance = max(chance, self._least) + _PER_LOG_USE * math.log1p(belief.dot(self._use))
        self._use *= math.exp(-weight / _USE_FRAMES)
        self._use += weight * belief
        return float(belief.dot(evidence.similarities)) - min(chance, NEVER_CHANCE)
