"""Choosing a threshold from the trade between precision and coverage."""

from dataclasses import dataclass

from ..metrics import Tradeoff

# Below one half, the place that is named is more likely wrong than right.
CANDIDATES = [hundredths / 100 for hundredths in range(50, 100)]
GOALS = ((0.99, 0.4), (0.98, 0.4), (0.97, 0.4), (0.95, 0.4), (0.95, 0.1))
"""Precision and the least coverage worth having at it, best first. The paper works at 40% coverage."""
_WORTHWHILE_GAIN = 0.05  # in coverage; a lower threshold has risks that one drive does not show


@dataclass(frozen=True)
class WorkingPoint:
    threshold: float
    labelled: float
    precision: float | None

    def meets(self, precision: float, coverage: float) -> bool:
        return self.labelled >= coverage and (self.precision or 0) >= precision


def suggest_threshold(tradeoff: Tradeoff, in_use: float) -> WorkingPoint | None:
    """The lowest threshold that meets the best goal within reach, or the one in use if that is about as good."""
    current, *points = (WorkingPoint(threshold, *tradeoff.at(threshold)) for threshold in (in_use, *CANDIDATES))
    for precision, coverage in GOALS:
        for point in points:
            if point.meets(precision, coverage):
                return current if current.meets(precision, point.labelled - _WORTHWHILE_GAIN) else point
    return None
