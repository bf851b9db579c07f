"""All the textures of a scene in one image, so that a frame is a single `cv2.remap`."""

from collections.abc import Sequence

import cv2
import numpy as np

from ..arrays import Array
from .canvas import PIXELS_PER_M

_LEVELS = 4
_BORDER = 2**_LEVELS  # keeps neighbours from bleeding into a texture at the coarsest level


class Atlas:
    """Textures packed in rows, then repeated to the right at half, a quarter... of the size against aliasing.

    `origins` is (textures, 2): where each texture's first pixel starts, in metres.
    """

    def __init__(self, textures: Sequence[Array]) -> None:
        padded = [np.pad(texture, ((_BORDER, _BORDER), (_BORDER, _BORDER), (0, 0)), "edge") for texture in textures]
        corners, size = _pack([texture.shape[:2] for texture in padded])
        height, width = -(-size // _BORDER) * _BORDER
        self._image = np.zeros((height, 2 * width, 3), np.uint8)
        for texture, (row, column) in zip(padded, corners, strict=True):
            self._image[row : row + len(texture), column : column + texture.shape[1]] = texture
        self._lefts = 2 * width - (2 * width >> np.arange(_LEVELS))
        level: Array = self._image[:, :width]
        for left in self._lefts[1:]:
            level = cv2.resize(level, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
            self._image[: len(level), left : left + level.shape[1]] = level
        self.origins: Array = (corners[:, ::-1] + _BORDER) / PIXELS_PER_M

    def level(self, footprint_m: Array) -> tuple[Array, Array]:
        """For camera pixels that cover this much of a surface: the level's pixels per metre and its left edge."""
        level = np.clip(np.log2(footprint_m * PIXELS_PER_M) + 0.7, 0, _LEVELS - 1).astype(int)
        return PIXELS_PER_M / 2.0**level, self._lefts[level]

    def sample(self, columns: Array, rows: Array) -> Array:
        """Look up float32 coordinates, in which a pixel's corner is a whole number."""
        return cv2.remap(self._image, columns - 0.5, rows - 0.5, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def _pack(shapes: Sequence[tuple[int, ...]]) -> tuple[Array, Array]:
    """Return the (row, column) of each rectangle, tallest first in rows, and the (height, width) that they fill."""
    limit = max(width for _, width in shapes)
    corners = np.zeros((len(shapes), 2), int)
    row = column = bottom = 0
    for index in sorted(range(len(shapes)), key=shapes.__getitem__, reverse=True):
        height, width = shapes[index]
        if column + width > limit:
            row, column = bottom, 0
        corners[index] = row, column
        column, bottom = column + width, max(bottom, row + height)
    return corners, np.array([bottom, limit])
