"""Gabor magnitudes as pictures (figs. 1-2): a small frequency plane for each cell of the frame."""

import numpy as np
from matplotlib import colormaps

from ..arrays import Array

_CELL_PIXELS = 72


def component_picture(weights: Array, shape: tuple[int, ...]) -> Array:
    """BGR: red where a component weighs a filter positively, blue where negatively."""
    return _frequency_planes(0.5 + 0.5 * weights.reshape(shape) / np.abs(weights).max(), "RdBu_r")


def spectrum_picture(magnitudes: Array, shape: tuple[int, ...], brightest: float) -> Array:
    """BGR: bright where a filter responds."""
    return _frequency_planes(magnitudes.reshape(shape) / max(brightest, 1e-9), "magma")


def _frequency_planes(levels: Array, palette: str) -> Array:
    """(scales, orientations, rows, columns) from 0 to 1 -> one disc for each cell, with the finest scale outermost."""
    scales, orientations, rows, columns = levels.shape
    down, across = np.meshgrid(*[np.linspace(-1.06, 1.06, _CELL_PIXELS)] * 2, indexing="ij")
    scale = np.floor((1 - np.hypot(down, across)) * (scales + 0.5)).astype(int)
    orientation = np.round(np.arctan2(down, across) / np.pi * orientations).astype(int) % orientations
    discs = colormaps[palette](levels[scale.clip(0, scales - 1), orientation], bytes=True)[..., 2::-1]
    discs[(scale < 0) | (scale >= scales)] = 255
    return np.asarray(discs.transpose(2, 0, 3, 1, 4).reshape(rows * _CELL_PIXELS, columns * _CELL_PIXELS, 3))
