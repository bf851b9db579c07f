"""Which colours each part of the picture holds, whatever the colour and strength of the light."""

import cv2
import numpy as np

from ..arrays import Array
from ..settings import Settings
from ..shrinking import shrink
from .base import Arrays, Descriptor
from .histograms import CellHistograms

_PIXELS = 32
_LOG_LIGHT = np.log(np.arange(256, dtype=np.float32) + 8)  # the offset quietens the noise of dark pixels
_TO_CHROMA = np.array([[0, -1, 1], [1, -0.5, -0.5]], np.float32)  # BGR -> red against green, blue against yellow
_EDGES = np.array([-0.335, -0.064, 0.064, 0.335], np.float32)  # of the levels along each of those two axes
_LEVELS = len(_EDGES) + 1
_LEAST_CHROMA = 0.01


class Colour(Descriptor):
    """Histograms of log chroma. A lamp adds a constant to that, so it is measured from the frame's own median."""

    grid = (3, 8)
    length = _LEVELS**2 * grid[0] * grid[1]
    weight = 0.45
    needs_colour = True

    def __init__(self, settings: Settings, learned: Arrays) -> None:
        self._histograms = CellHistograms(_PIXELS, self.grid, _LEVELS**2)

    def describe(self, thumbnail: Array) -> Array | None:
        if thumbnail.ndim == 2:
            return None
        small = cv2.resize(shrink(thumbnail, (2 * _PIXELS,) * 2), (_PIXELS,) * 2, interpolation=cv2.INTER_AREA)
        chroma = _TO_CHROMA @ cv2.LUT(small, _LOG_LIGHT).reshape(-1, 3).T
        chroma -= np.partition(chroma, _PIXELS**2 // 2)[:, _PIXELS**2 // 2, None]
        if np.vdot(chroma, chroma) < chroma.size * _LEAST_CHROMA**2:  # a grey picture in three channels
            return None
        red, blue = _EDGES.searchsorted(chroma)
        return np.sqrt(self._histograms(red * _LEVELS + blue)).ravel()
