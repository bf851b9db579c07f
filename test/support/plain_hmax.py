"""HMAX as Serre et al. 2007 describe it, one unit at a time: the oracle for the vectorised layers."""

import math

import numpy as np


def gabor(size, divisor, angle):
    wavelength = 2 * size / divisor
    sigma = 0.8 * wavelength
    kernel = np.full((size, size), np.nan)
    for row, column in np.ndindex(size, size):
        x, y = column - size // 2, row - size // 2
        if math.hypot(x, y) <= size / 2:
            u, v = x * math.cos(angle) + y * math.sin(angle), -x * math.sin(angle) + y * math.cos(angle)
            envelope = math.exp(-(u**2 + 0.3**2 * v**2) / (2 * sigma**2))
            kernel[row, column] = envelope * math.cos(2 * math.pi * u / wavelength)
    kernel = np.nan_to_num(kernel - np.nanmean(kernel))
    return kernel / np.linalg.norm(kernel)


def s1(picture, scale):
    size, divisor = 7 + 2 * scale, np.linspace(4.0, 3.25, 16)[scale]
    kernels = np.array([gabor(size, divisor, math.radians(degrees)).ravel() for degrees in (0, 45, 90, 135)])
    padded = np.pad(picture / 255, size // 2, "symmetric")
    responses = np.empty((*picture.shape, 4))
    for y, x in np.ndindex(picture.shape):
        patch = padded[y : y + size, x : x + size].ravel()
        responses[y, x] = abs(kernels @ patch) / math.sqrt(patch @ patch + 1e-3 * size**2)
    return responses


def c1(picture, band):
    window, both = 8 + 2 * band, np.array([s1(picture, 2 * band), s1(picture, 2 * band + 1)])
    rows, columns = (range(0, side - window + 1, window // 2) for side in picture.shape)
    return np.array([[both[:, y : y + window, x : x + window].max(axis=(0, 1, 2)) for x in columns] for y in rows])


def c2(bands, patch, similarity):
    side = len(patch)
    return max(
        similarity(band[y : y + side, x : x + side].ravel(), patch.ravel())
        for band in bands
        for y in range(band.shape[0] - side + 1)
        for x in range(band.shape[1] - side + 1)
    )
