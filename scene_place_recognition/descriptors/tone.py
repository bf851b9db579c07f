"""Where the picture is light and where it is dark, which Gabor magnitudes do not say."""

import cv2
import numpy as np

from ..arrays import Array
from ..settings import Settings
from ..shrinking import shrink
from .base import Arrays, Descriptor, to_grey
from .histograms import CellHistograms

_PIXELS = 64
_RANKS = 16
_TONES = 5


class Tone(Descriptor):
    """Histograms of each pixel's rank in brightness. Ranks stay the same whatever the exposure and gamma."""

    grid = (4, 8)
    length = _TONES * grid[0] * grid[1]
    weight = 0.2

    def __init__(self, settings: Settings, learned: Arrays) -> None:
        self._histograms = CellHistograms(_PIXELS, self.grid, _RANKS)
        distances = np.abs(np.linspace(0, _TONES - 1, _RANKS) - np.arange(_TONES)[:, None])
        self._tones = np.maximum(1 - distances, 0).astype(np.float32)  # a rank is shared by the two nearest tones

    def describe(self, thumbnail: Array) -> Array:
        ranks = cv2.equalizeHist(shrink(to_grey(thumbnail), (_PIXELS, _PIXELS))) // (256 // _RANKS)
        return np.ravel(np.sqrt(self._tones @ self._histograms(ranks.ravel())))
