"""The paper's descriptor: how much structure of each scale and orientation each part of the picture holds."""

import cv2
import numpy as np

from ..arrays import Array
from ..settings import Settings
from ..shrinking import shrink
from .base import Arrays, Descriptor, to_grey
from .gabor import ORIENTATIONS, GaborBank, waves

_LOG_LIGHT = np.log1p(np.arange(256, dtype=np.float32))
_HALF_GAIN_CYCLES = 4  # per picture, of the low-pass that estimates local light and contrast
_LOW_PASS_TERMS = 24  # of the cosine transform; the gain of the next is 0.002
_CONTRAST_FLOOR = 0.2


class Gist(Descriptor):
    """Gabor magnitudes (eq. 1) of a picture evened out in light and contrast, averaged over a grid of cells."""

    def __init__(self, settings: Settings, learned: Arrays) -> None:
        self.grid = (settings.gist_rows, settings.gist_columns)
        self.shape = (settings.gist_scales, ORIENTATIONS, *self.grid)
        self.length = int(np.prod(self.shape))
        self.spread = 0.8 * settings.gist_power
        self._size, self._power = settings.gist_size, settings.gist_power
        self._bank = GaborBank(self._size, self.grid, settings.gist_scales)
        cycles = np.arange(_LOW_PASS_TERMS, dtype=np.float32) / 2
        root_gains = np.sqrt(0.5 ** ((cycles / _HALF_GAIN_CYCLES) ** 2))
        self._slow_waves = waves(self._size, self._size)[0, :, :_LOW_PASS_TERMS] * root_gains

    def describe(self, thumbnail: Array) -> Array:
        detail: Array = cv2.LUT(shrink(to_grey(thumbnail), (self._size, self._size)), _LOG_LIGHT)
        detail -= self._low_pass(detail)
        detail /= _CONTRAST_FLOOR + np.sqrt(np.abs(self._low_pass(detail * detail)))
        return self._bank(detail) ** self._power

    def _low_pass(self, picture: Array) -> Array:
        basis = self._slow_waves
        return np.asarray(basis @ (basis.T @ picture @ basis @ basis.T))
