"""Mean Gabor magnitudes over a grid of cells (eq. 1), without computing what the mean would discard.

A mirror-padded picture is a sum of cosines, so filtering it is a product on its cosine transform, and all the
arithmetic is real. Three things make it fast. A filter touches only its own band of the transform. Its response is
evaluated only on a coarse grid of points, with two small matrix products. And a filter and its mirror image share
those products: split into parts that are even or odd along each axis, they differ only in two signs.
"""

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
_WIDE_CYCLES = 20  # per picture; below this, a window for each orientation costs more in calls than it saves

_EVEN_AND_ODD = np.array([[0.5, 0.5], [0.5, -0.5]])
# Mixes the responses to the four parts into the real responses to a filter and its mirror image, then the imaginary.
_MIX = np.array([[1, 0, 0, -1], [1, 0, 0, 1], [0, 1, 1, 0], [0, 1, -1, 0]], np.float32)


def gain(fy: Array, fx: Array, peak: float, angle: Array) -> Array:
    """The transfer function of the filter tuned to `peak` cycles per pixel along `angle`."""
    off_axis = np.angle((fx + 1j * fy) * np.exp(-1j * angle))
    return np.asarray(np.exp(-3.5 * (np.hypot(fy, fx) / peak - 1) ** 2 - 2 * np.pi * off_axis**2))


def frequencies(pixels: int) -> Array:
    """Those of the cosine transform's terms, in cycles per pixel."""
    return np.arange(pixels) / (2 * pixels)


def waves(pixels: int, points: int) -> Array:
    """The orthonormal cosines, and the sines that go with them, at evenly spread points: (2, points, pixels)."""
    phases = 2 * np.pi * np.outer((np.arange(points) + 0.5) * pixels / points, frequencies(pixels))
    norms = np.sqrt(np.where(np.arange(pixels), 2, 1) / pixels)
    return np.asarray(np.stack([np.cos(phases), np.sin(phases)]) * norms, np.float32)


class _Band:
    """The filters at some angles and their mirror images, over the window of the spectrum that they need."""

    def __init__(self, shape: tuple[int, int], points: tuple[int, int], peak: float, angles: Array) -> None:
        fy, fx = frequencies(shape[0])[:, None], frequencies(shape[1])
        quadrants = [[gain(y * fy, x * fx, peak, angles[:, None, None]) for y in (1, -1)] for x in (1, -1)]
        gains = np.einsum("ax,by,xy...->ab...", _EVEN_AND_ODD, _EVEN_AND_ODD, quadrants)
        matters = np.abs(gains).sum(axis=(0, 1)).max(axis=0) > _NEGLIGIBLE_GAIN
        rows, columns = (slice(index.min(), index.max() + 1) for index in np.nonzero(matters))
        self._window = rows, columns
        self._gains = np.ascontiguousarray(gains[..., rows, columns], np.float32)
        self._down = waves(shape[0], points[0])[:, None, :, rows].copy()
        self._across = waves(shape[1], points[1])[..., columns].transpose(0, 2, 1).copy()

    def respond(self, spectrum: Array, out: Array) -> None:
        """`out` is (even or odd along x, even or odd along y, angles, points down, points across)."""
        filtered = self._gains * spectrum[self._window].copy()
        rows = filtered.reshape(2, -1, filtered.shape[-1]) @ self._across
        np.matmul(self._down, rows.reshape(*filtered.shape[:-1], -1), out=out)


class _Scale:
    """All orientations at one frequency, which share a grid of points."""

    def __init__(self, shape: tuple[int, int], cells: tuple[int, int], scale: int) -> None:
        peak, density = _FINEST_FREQUENCY / _SCALE_STEP**scale, _POINTS_PER_PIXEL / _POINTS_STEP**scale
        per_cell = [max(round(density * pixels / count), 2) for pixels, count in zip(shape, cells, strict=True)]
        self._points = (cells[0] * per_cell[0], cells[1] * per_cell[1])
        angles = np.pi * np.arange(_PAIRS) / ORIENTATIONS
        groups = [slice(o, o + 1) for o in range(_PAIRS)] if peak * max(shape) > _WIDE_CYCLES else [slice(None)]
        self._bands = [(group, _Band(shape, self._points, peak, angles[group])) for group in groups]
        self._average = np.kron(
            *(np.eye(count, dtype=np.float32).repeat(n, 0) / n for count, n in zip(cells, per_cell, strict=True))
        )
        self._order = np.array([o if o < _PAIRS else _PAIRS + ORIENTATIONS - o for o in range(ORIENTATIONS)])

    def __call__(self, spectrum: Array) -> Array:
        parts = np.empty((2, 2, _PAIRS, *self._points), np.float32)
        for group, band in self._bands:
            band.respond(spectrum, parts[:, :, group])
        squares = np.square(_MIX @ parts.reshape(4, -1))
        powers = (squares[:2] + squares[2:]).reshape(2 * _PAIRS, -1).take(self._order, axis=0)
        return np.asarray(np.sqrt(powers) @ self._average)


class GaborBank:
    """Filters at `scales` frequencies and eight orientations, for pictures of one shape."""

    def __init__(self, shape: tuple[int, int], cells: tuple[int, int], scales: int) -> None:
        self._scales = [_Scale(shape, cells, scale) for scale in range(scales)]

    def __call__(self, picture: Array) -> Array:
        """(height, width) float32 -> the mean magnitudes by scale, orientation, row and column, flattened."""
        spectrum = cv2.dct(picture)
        return np.concatenate([scale(spectrum) for scale in self._scales], axis=None)
