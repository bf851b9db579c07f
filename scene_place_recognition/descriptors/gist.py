"""The paper's descriptor: how much structure of each scale and orientation each part of the picture holds."""

import cv2
import numpy as np

from ..arrays import Array
from ..settings import Settings
from .base import Arrays, Descriptor
from .gabor import ORIENTATIONS, GaborBank, waves

_LOG_LIGHT = np.log1p(np.arange(256, dtype=np.float32))
_HALF_GAIN_CYCLES = 4  # per picture, of the low-pass that estimates local light and contrast
_LOW_PASS_TERMS = 24  # of the cosine transform; the gain of the next is 0.002
_CONTRAST_FLOOR = 0.2


class Gist(Descriptor):
    """Gabor magnitudes (eq. 1) of a picture evened out in light and contrast, averaged over a grid of cells."""

    def __init__(self, settings: Settings, learned: Arrays) -> None:
        pixels, cells = settings.thumbnail_size[::-1], (settings.gist_rows, settings.gist_columns)
        self.shape = (settings.gist_scales, ORIENTATIONS, *cells)
        self.length = int(np.prod(self.shape))
        self._bank = GaborBank(pixels, cells, settings.gist_scales)
        cycles = np.arange(_LOW_PASS_TERMS, dtype=np.float32) / 2
        root_gains = np.sqrt(0.5 ** ((cycles / _HALF_GAIN_CYCLES) ** 2))
        self._down, self._across = (waves(n, n)[:, :_LOW_PASS_TERMS] * root_gains for n in pixels)

    def describe(self, thumbnail: Array) -> Array:
        grey = cv2.cvtColor(thumbnail, cv2.COLOR_BGR2GRAY) if thumbnail.ndim == 3 else thumbnail
        detail: Array = cv2.LUT(grey, _LOG_LIGHT)
        detail -= self._low_pass(detail)
        detail /= _CONTRAST_FLOOR + np.sqrt(np.abs(self._low_pass(detail * detail)))
        return self._bank(detail)

    def _low_pass(self, picture: Array) -> Array:
        return np.asarray(self._down @ (self._down.T @ picture @ self._across @ self._across.T))
