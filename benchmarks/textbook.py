"""GIST in its textbook form: the tests' oracle, and the baseline of every speed figure.

Cached filters, float32, and a full inverse FFT for each of the 32 filters.
"""

from functools import cache

import cv2
import numpy as np
from scipy import fft

SIZE, PAD, SCALES, ORIENTATIONS, CELLS = 128, 32, 4, 8, 4


@cache
def filters():
    """The low-pass and the Gabor gains over the padded picture's spectrum."""
    fx, fy = np.meshgrid(*2 * [fft.fftfreq(SIZE + 2 * PAD)])
    f, angle = np.hypot(fx, fy), np.arctan2(fy, fx)
    low_pass = 0.5 ** ((f * SIZE / 4) ** 2)
    gabors = [
        np.exp(-3.5 * (f / (0.3 / 1.85**scale) - 1) ** 2 - 2 * np.pi * off_axis**2)
        for scale in range(SCALES)
        for off_axis in ((angle - np.pi * o / ORIENTATIONS + np.pi) % (2 * np.pi) - np.pi for o in range(ORIENTATIONS))
    ]
    return np.float32(low_pass[:, : f.shape[1] // 2 + 1]), np.float32(gabors)


def textbook_gist(image):
    """A BGR or grey uint8 picture -> 512 numbers, by scale, orientation, row and column."""
    low_pass, gabors = filters()

    def blur(picture):
        return fft.irfft2(fft.rfft2(np.pad(picture, PAD, "symmetric")) * low_pass)[PAD:-PAD, PAD:-PAD]

    grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY) if image.ndim == 3 else image
    light = np.log1p(np.float32(cv2.resize(grey, (SIZE, SIZE), interpolation=cv2.INTER_AREA)))
    detail = light - blur(light)
    detail /= 0.2 + np.sqrt(np.abs(blur(detail**2)))
    responses = fft.ifft2(fft.fft2(np.pad(detail, PAD, "symmetric")) * gabors, overwrite_x=True)
    magnitudes = np.abs(responses[:, PAD:-PAD, PAD:-PAD])
    return magnitudes.reshape(-1, CELLS, SIZE // CELLS, CELLS, SIZE // CELLS).mean(axis=(2, 4)).ravel()
