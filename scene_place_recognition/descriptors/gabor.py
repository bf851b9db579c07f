"""Mean Gabor magnitudes over a grid of cells (eq. 1), without computing what the mean would discard.

A mirror-padded picture is a sum of cosines, so filtering it is a product on its cosine transform, and all the
arithmetic is real. Three things make it fast. A filter touches only its own band of the transform. Its response is
evaluated only on a coarse grid of points, with two small matrix products. And a filter and its mirror image share
those products: split into parts that are even or odd along each axis, they differ only in two signs.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from ..arrays import Array

ORIENTATIONS = 8
_PAIRS = ORIENTATIONS // 2 + 1  # orientation o and its mirror image, 8 - o; the two axes are their own mirrors
_FINEST_FREQUENCY = 0.3  # cycles per pixel
_SCALE_STEP = 1.85
_NEGLIGIBLE_GAIN = 0.08
_POINTS_PER_PIXEL = 0.25  # at the finest scale: a magnitude varies more slowly than its carrier
_POINTS_STEP = 1.25

# The responses to the (even, odd), (even, even), (odd, even) and (odd, odd) parts, by (y, x), are mixed into the real
# and imaginary parts of the response to the filter, and then those of the response to its mirror image.
_MIX = np.array([[0, 1, 0, -1], [1, 0, 1, 0], [0, 1, 0, 1], [-1, 0, 1, 0]], np.float32)
_ODD_Y, _ODD_X = np.array([0, 0, 1, 1]), np.array([1, 0, 0, 1])


def gain(fy: Array, fx: Array, peak: float, angle: float) -> Array:
    """The transfer function of the filter tuned to `peak` cycles per pixel along `angle`."""
    off_axis = np.angle((fx + 1j * fy) * np.exp(-1j * angle))
    return np.asarray(np.exp(-3.5 * (np.hypot(fy, fx) / peak - 1) ** 2 - 2 * np.pi * off_axis**2))


def frequencies(pixels: int) -> Array:
    """Those of the cosine transform's terms, in cycles per pixel."""
    return np.arange(pixels) / (2 * pixels)


def waves(pixels: int, points: int, odd: Array | int = 0) -> Array:
    """The orthonormal cosines, or sines where `odd`, at evenly spread points: (..., points, pixels)."""
    phases = 2 * np.pi * np.outer((np.arange(points) + 0.5) * pixels / points, frequencies(pixels))
    norms = np.sqrt(np.where(np.arange(pixels), 2, 1) / pixels)
    return np.asarray(np.cos(phases - np.pi / 2 * np.asarray(odd)[..., None, None]) * norms, np.float32)


@dataclass(frozen=True)
class _Band:
    """A filter and its mirror image: `down @ (spectrum[window] * gains) @ across` is its `parts`' responses."""

    parts: slice
    window: tuple[slice, slice]
    gains: Array
    down: Array
    across: Array

    @classmethod
    def design(cls, shape: tuple[int, int], points: tuple[int, int], peak: float, angle: float) -> "_Band":
        fy, fx = frequencies(shape[0])[:, None], frequencies(shape[1])
        gains = sum(
            (y**_ODD_Y * x**_ODD_X)[:, None, None] * gain(y * fy, x * fx, peak, angle) / 4
            for y in (1, -1)
            for x in (1, -1)
        )
        matters = (np.abs(gains).sum(0) > _NEGLIGIBLE_GAIN) & (np.abs(gains) > 1e-3)
        parts, rows, columns = (slice(index.min(), index.max() + 1) for index in np.nonzero(matters))
        return cls(
            parts,
            (rows, columns),
            np.asarray(gains, np.float32)[parts, rows, columns].copy(),
            waves(shape[0], points[0], _ODD_Y)[parts, :, rows].copy(),
            waves(shape[1], points[1], _ODD_X)[parts, :, columns].transpose(0, 2, 1).copy(),
        )


class _Scale:
    """All orientations at one frequency, which share a grid of points."""

    def __init__(self, shape: tuple[int, int], cells: tuple[int, int], scale: int) -> None:
        peak, density = _FINEST_FREQUENCY / _SCALE_STEP**scale, _POINTS_PER_PIXEL / _POINTS_STEP**scale
        per_cell = [max(round(density * pixels / count), 2) for pixels, count in zip(shape, cells, strict=True)]
        self._points = (cells[0] * per_cell[0], cells[1] * per_cell[1])
        self._bands = [_Band.design(shape, self._points, peak, np.pi * o / ORIENTATIONS) for o in range(_PAIRS)]
        self._average = np.kron(
            *(np.eye(count, dtype=np.float32).repeat(n, 0) / n for count, n in zip(cells, per_cell, strict=True))
        )
        self._order = [2 * o if o < _PAIRS else 2 * (ORIENTATIONS - o) + 1 for o in range(ORIENTATIONS)]

    def __call__(self, spectrum: Array) -> Array:
        parts = np.zeros((_PAIRS, 4, *self._points), np.float32)
        for band, out in zip(self._bands, parts, strict=True):
            np.matmul(band.down @ (spectrum[band.window] * band.gains), band.across, out=out[band.parts])
        squares = np.square(_MIX @ parts.reshape(_PAIRS, 4, -1)).reshape(2 * _PAIRS, 2, -1)
        return np.asarray(np.sqrt(squares[:, 0] + squares[:, 1]) @ self._average)[self._order]


class GaborBank:
    """Filters at `scales` frequencies and eight orientations, for pictures of one shape."""

    def __init__(self, shape: tuple[int, int], cells: tuple[int, int], scales: int) -> None:
        self._scales = [_Scale(shape, cells, scale) for scale in range(scales)]

    def __call__(self, picture: Array) -> Array:
        """(height, width) float32 -> the mean magnitudes by scale, orientation, row and column, flattened."""
        spectrum = cv2.dct(picture)
        return np.concatenate([scale(spectrum) for scale in self._scales], axis=None)
