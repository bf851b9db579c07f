"""The first two layers of HMAX (Serre et al. 2007): Gabor filters (S1) and their local maxima (C1)."""

import cv2
import numpy as np
from scipy import fft

from ...arrays import Array

ORIENTATIONS = 4
FILTER_SIZES = range(7, 39, 2)
"""Each band pools two neighbouring sizes."""
WINDOWS = range(8, 24, 2)
"""For each band, the side of the square that it pools. Squares overlap by half."""
ENERGY_FLOOR = 1e-3
"""Added to a patch's mean squared brightness, which runs from 0 to 1, so that noise in the dark stays small."""
_ASPECT = 0.3


def gabor(size: int, orientation: int) -> Array:
    """A round (size, size) filter of zero mean and unit length."""
    wavelength = 2 * size / (4.0 - 0.05 * FILTER_SIZES.index(size))
    angle = np.pi * orientation / ORIENTATIONS
    y, x = np.mgrid[:size, :size] - size // 2
    across, along = x * np.cos(angle) + y * np.sin(angle), y * np.cos(angle) - x * np.sin(angle)
    envelope = np.exp(-(across**2 + (_ASPECT * along) ** 2) / (2 * (0.8 * wavelength) ** 2))
    inside = np.hypot(x, y) <= size / 2
    kernel = envelope * np.cos(2 * np.pi * across / wavelength)
    kernel = (kernel - kernel[inside].mean()) * inside
    return np.asarray(kernel / np.linalg.norm(kernel))


class C1:
    """S1 and C1 for grey pictures of one `shape` (height, width), in the finest `bands` of the eight."""

    def __init__(self, shape: tuple[int, int], bands: int) -> None:
        self._shape, self._sizes = shape, FILTER_SIZES[: 2 * bands]
        self._margin = self._sizes[-1] // 2
        self._padded = [fft.next_fast_len(side + 2 * self._margin) for side in shape]
        # Filters and pictures are real, so one complex transform serves both sizes of a band.
        spectra = np.array([[self._spectrum(size, turn) for turn in range(ORIENTATIONS)] for size in self._sizes])
        self._spectra = (spectra[0::2] + 1j * spectra[1::2]).astype(np.complex64)

    def __call__(self, grey: Array) -> list[Array]:
        """For a uint8 picture, return one float32 (rows, columns, orientations) map for each band."""
        height, width = self._shape
        picture = grey.astype(np.float32) / 255
        spectrum = fft.fft2(np.pad(picture, self._margin, "symmetric"), self._padded)
        squares, maps = picture * picture, []
        for band, (spectra, window) in enumerate(zip(self._spectra, WINDOWS, strict=False)):
            columns = fft.ifft(spectrum * spectra, axis=1, overwrite_x=True)[:, :height]
            responses = fft.ifft(columns, axis=2)[:, :, :width]
            small, large = (_patch_norms(squares, size) for size in self._sizes[2 * band : 2 * band + 2])
            s1 = np.maximum(np.abs(responses.real) / small, np.abs(responses.imag) / large)
            maps.append(_pool_rows(_pool_rows(s1.transpose(1, 2, 0), window).swapaxes(0, 1), window).swapaxes(0, 1))
        return maps

    def _spectrum(self, size: int, orientation: int) -> Array:
        """The filter, placed so that its response to the padded picture starts at the first row and column."""
        kernel = np.zeros(self._padded)
        kernel[:size, :size] = gabor(size, orientation)
        return np.asarray(fft.fft2(np.roll(kernel, -(self._margin + size // 2), axis=(0, 1))))


def flatten(maps: list[Array]) -> Array:
    return np.concatenate([band.ravel() for band in maps])


def _patch_norms(squares: Array, size: int) -> Array:
    return np.asarray(size * np.sqrt(cv2.blur(squares, (size, size), borderType=cv2.BORDER_REFLECT) + ENERGY_FLOOR))


def _pool_rows(values: Array, window: int) -> Array:
    """Maxima along the first axis over `window` rows at a stride of half that. Rows left over are dropped."""
    stride = window // 2
    count = len(values) // stride
    halves = values[: count * stride].reshape(count, stride, *values.shape[1:]).max(axis=1)
    return np.asarray(np.maximum(halves[:-1], halves[1:]))
