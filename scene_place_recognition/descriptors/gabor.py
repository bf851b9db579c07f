"""Mean Gabor magnitudes over a grid of cells (eq. 1), without computing what the mean would discard.

A mirror-padded picture is a sum of cosines, so filtering it is a product on its cosine transform, and all the
arithmetic is real. Three things make it fast. A scale touches only its own corner of the transform. Its responses are
evaluated only on a coarse grid of points, with two small matrix products. And mirror images share those products: each
filter is a sum of lobes, one for each quadrant of the spectrum that it reaches, and seven lobes make all eight filters.
"""

from itertools import product

import cv2
import numpy as np

from ..arrays import Array

ORIENTATIONS = 8
_LOBES = range(-1, ORIENTATIONS // 2 + 2)  # the orientations whose filters reach into the first quadrant
_FINEST_FREQUENCY = 0.3  # cycles per pixel
_SCALE_STEP = 1.85
_NEGLIGIBLE_GAIN = 0.08
_POINTS_PER_PIXEL = 0.25  # at the finest scale: a magnitude varies more slowly than its carrier
_POINTS_STEP = 1.25


def waves(pixels: int, points: int) -> Array:
    """The orthonormal cosines, and the sines that go with them, at evenly spread points: (2, points, pixels)."""
    phases = np.pi * np.outer((np.arange(points) + 0.5) / points, np.arange(pixels))
    norms = np.sqrt(np.where(np.arange(pixels), 2, 1) / pixels)
    return np.asarray(np.stack([np.cos(phases), np.sin(phases)]) * norms, np.float32)


def _lobe_gains(pixels: int, peak: float) -> Array:
    """(lobes, pixels, pixels): the transfer functions, on the cosine transform, at `peak` cycles per pixel."""
    frequencies = np.arange(pixels) / (2 * pixels)
    plane = frequencies + 1j * frequencies[:, None]
    off_axis = np.angle(plane) - np.pi / ORIENTATIONS * np.array(_LOBES)[:, None, None]
    return np.asarray(np.exp(-3.5 * (np.abs(plane) / peak - 1) ** 2 - 2 * np.pi * off_axis**2), np.float32)


def _mixing() -> Array:
    """From (cosine or sine across, lobe, cosine or sine down) to (real or imaginary part, orientation)."""
    mix = np.zeros((ORIENTATIONS, 2, len(_LOBES), 2), complex)
    for o in range(ORIENTATIONS):
        mirrored = o, -o, ORIENTATIONS - o, o - ORIENTATIONS
        for (x, y), lobe in zip(product((1, -1), repeat=2), mirrored, strict=True):
            if lobe in _LOBES:
                mix[o, :, _LOBES.index(lobe)] += np.outer((1, 1j * x), (1, 1j * y)) / 4
    return np.concatenate([mix.real, mix.imag], dtype=np.float32).reshape(2 * ORIENTATIONS, -1)


class _Scale:
    """All orientations at one frequency."""

    def __init__(self, pixels: int, cells: tuple[int, int], scale: int) -> None:
        gains = _lobe_gains(pixels, _FINEST_FREQUENCY / _SCALE_STEP**scale)
        terms = self._terms = np.nonzero(gains > _NEGLIGIBLE_GAIN)[1].max() + 1
        density = _POINTS_PER_PIXEL / _POINTS_STEP**scale
        per_cell = [max(round(density * pixels / count), 2) for count in cells]
        self._gains = gains[:, :terms, :terms].copy()
        self._down = np.concatenate(waves(pixels, cells[0] * per_cell[0])[..., :terms])
        self._across = waves(pixels, cells[1] * per_cell[1])[..., :terms].transpose(0, 2, 1).copy()
        self._mix = _mixing()
        self._average = np.kron(
            *(np.eye(count, dtype=np.float32).repeat(n, 0) / n for count, n in zip(cells, per_cell, strict=True))
        )

    def __call__(self, spectrum: Array) -> Array:
        terms = self._terms
        lobes = self._gains * spectrum[:terms, :terms].copy()
        rows = lobes.reshape(-1, terms) @ self._across
        responses = self._down @ rows.reshape(2 * len(_LOBES), terms, -1)
        squares = np.square(self._mix @ responses.reshape(4 * len(_LOBES), -1))
        return np.asarray(np.sqrt(squares[:ORIENTATIONS] + squares[ORIENTATIONS:]) @ self._average)


class GaborBank:
    """Filters at `scales` frequencies and eight orientations, for square pictures of one size."""

    def __init__(self, pixels: int, cells: tuple[int, int], scales: int) -> None:
        self._scales = [_Scale(pixels, cells, scale) for scale in range(scales)]

    def __call__(self, picture: Array) -> Array:
        """(pixels, pixels) float32 -> the mean magnitudes by scale, orientation, row and column, flattened."""
        spectrum = cv2.dct(picture)
        return np.concatenate([scale(spectrum) for scale in self._scales], axis=None)
