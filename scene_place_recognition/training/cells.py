"""What a block would have been from another viewpoint. A model keeps no pictures, so this works on the cells."""

import numpy as np

from ..arrays import Array

_SAMPLES_PER_CELL = 32


def resampling(cells: int, result_cells: int, shift: float = 0, zoom: float = 1) -> Array:
    """(cells, result_cells) weights that shift a row of cells by a share of its length and enlarge it."""
    points = (np.arange(result_cells * _SAMPLES_PER_CELL) + 0.5) / (result_cells * _SAMPLES_PER_CELL)
    positions = np.clip(((points - 0.5) / zoom + 0.5 + shift) * cells - 0.5, 0, cells - 1)
    weights = np.maximum(1 - np.abs(positions - np.arange(cells)[:, None]), 0)
    return np.asarray(weights.reshape(cells, result_cells, -1).mean(axis=2), np.float32)


def warp_change(blocks: Array, grid: tuple[int, int], down: float = 0, right: float = 0, zoom: float = 1) -> Array:
    """How (n, length) blocks change if the picture shifts, by shares of its size, and zooms."""

    def warp(down: float, right: float, zoom: float) -> Array:
        return np.kron(resampling(grid[0], grid[0], down, zoom), resampling(grid[1], grid[1], right, zoom))

    change = warp(down, right, zoom) - warp(0, 0, 1)
    return np.asarray(blocks.reshape(-1, len(change)) @ change).reshape(blocks.shape)


def cover_change(blocks: Array, columns: int, rng: np.random.Generator) -> Array:
    """How (n, length) blocks change if something else fills a quarter of the picture's width."""
    first = rng.integers(0, columns - columns // 4 + 1, (len(blocks), 1, 1))
    is_covered = (first <= np.arange(columns)) & (np.arange(columns) < first + columns // 4)
    change = (rng.permutation(blocks) - blocks).reshape(len(blocks), -1, columns)
    return np.asarray(change * is_covered).reshape(blocks.shape)


def swap_halves(blocks: Array, columns: int) -> Array:
    """(n, length) blocks with the left and right halves of the picture exchanged."""
    return np.roll(blocks.reshape(len(blocks), -1, columns), columns // 2, axis=2).reshape(blocks.shape)
