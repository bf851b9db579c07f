"""A histogram for each cell of a picture."""

import numpy as np

from ..arrays import Array


class CellHistograms:
    """Counts the values 0 to `bins` - 1 in each cell of a grid over a square picture."""

    def __init__(self, pixels: int, grid: tuple[int, int], bins: int) -> None:
        rows, columns = (np.arange(pixels) * count // pixels for count in grid)
        self._cells, self._bins = grid[0] * grid[1], bins
        self._first_bin = (rows[:, None] * grid[1] + columns).ravel() * bins
        self._share = self._cells / pixels**2

    def __call__(self, values: Array) -> Array:
        """An integer for each pixel, row by row -> (bins, cells) float32 shares."""
        counts = np.bincount(self._first_bin + values, minlength=self._cells * self._bins)
        return np.multiply(counts.reshape(self._cells, self._bins).T, self._share, dtype=np.float32, order="C")
