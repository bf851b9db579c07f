"""How much the view has changed. A camera that stands still learns nothing new, in training or afterwards."""

import math

import cv2

from ..arrays import Array
from .base import to_grey

STILL = 0.28
"""Below this novelty the view is unchanged: sensor noise and a slight shake stay under it."""

_LEAST_CONTRAST = 6  # grey levels of standard deviation
_GLIMPSE_PIXELS = 16
_SLIGHT_CHANGE = 0.5  # of a glimpse's contrast; unrelated pictures differ by 1.4 of it


def is_blank(thumbnail: Array) -> bool:
    """Whether the camera is black, white or covered."""
    return _contrast(to_grey(thumbnail)) < _LEAST_CONTRAST


def novelty(block: Array, before: Array, spread: float) -> float:
    """From 0 for the same view to 1 for an unrelated one. `spread` is that of the blocks' descriptor."""
    difference = block - before
    return min(math.sqrt(difference.dot(difference) / (block.dot(block) or 1)) / spread, 1.0)


def glimpse(thumbnail: Array) -> Array:
    """A picture so small that two can be compared for next to nothing."""
    return cv2.resize(to_grey(thumbnail), (_GLIMPSE_PIXELS, _GLIMPSE_PIXELS), interpolation=cv2.INTER_AREA)


def is_same_scene(now: Array, before: Array) -> bool:
    """Whether a glimpse is clearly not blank, and has changed no more than a moment of driving changes it."""
    contrast = _contrast(now)
    return contrast > 2 * _LEAST_CONTRAST and cv2.norm(now, before) / _GLIMPSE_PIXELS < _SLIGHT_CHANGE * contrast


def _contrast(grey: Array) -> float:
    return float(cv2.meanStdDev(grey)[1][0, 0])
