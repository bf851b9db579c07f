"""Labels as stretches of time."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ...arrays import Array

_ROUNDING_S = 1e-6  # a clock time near 2e9 s, as a float, is this exact


class Span(NamedTuple):
    start_s: float
    end_s: float
    place: str


class Spans:
    """Spans that do not overlap. A frame on a border belongs to what starts there. `source` is for people."""

    def __init__(self, spans: Iterable[Span], source: str, duration_s: float) -> None:
        self.spans = sorted(spans)
        self.source = source
        self.places = [span.place for span in self.spans]
        self._starts_s = np.array([span.start_s for span in self.spans]) - _ROUNDING_S
        ends_s = np.array([span.end_s for span in self.spans]) - _ROUNDING_S
        self._ends_s = np.where(ends_s >= duration_s - 2 * _ROUNDING_S, np.inf, ends_s)  # the last frame is inside

    def indices_at(self, times_s: Array) -> Array:
        """Return (n,): an index into `places`, or -1 where there is no label."""
        latest = np.searchsorted(self._starts_s, times_s, side="right") - 1
        return np.where(times_s < self._ends_s[latest], latest, -1)
