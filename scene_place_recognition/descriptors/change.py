"""How much the view has changed. A camera that stands still learns nothing new, in training or afterwards."""

import math

from ..arrays import Array

STILL = 0.18
"""Below this novelty the view is unchanged: sensor noise and a slight shake stay under it."""


def novelty(block: Array, before: Array, spread: float) -> float:
    """From 0 for the same view to 1 for an unrelated one. `spread` is that of the blocks' descriptor."""
    difference = block - before
    return min(math.sqrt(difference.dot(difference) / (block.dot(block) or 1)) / spread, 1.0)
