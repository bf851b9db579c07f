"""The last filter of every preset."""

from collections import deque

from ...arrays import Array


class SlidingBuffer:
    """The mean of the last T posteriors."""

    def __init__(self, window: int) -> None:
        self._posteriors: deque[Array] = deque(maxlen=window)

    @property
    def window(self) -> int:
        return self._posteriors.maxlen or 1

    def resize(self, window: int) -> None:
        self._posteriors = deque(self._posteriors, window)

    def reset(self) -> None:
        self._posteriors.clear()

    def update(self, posterior: Array, dt_s: float) -> Array:
        self._posteriors.append(posterior)
        return sum(self._posteriors, 0 * posterior) / len(self._posteriors)
