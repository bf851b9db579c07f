"""Choosing a threshold from the trade between precision and coverage."""

from dataclasses import dataclass

from ..metrics import Tradeoff

# Below one half, the place that is named is more likely wrong than right.
CANDIDATES = [hundredths / 100 for hundredths in range(50, 100)]
GOALS = ((0.99, 0.4), (0.98, 0.4), (0.97, 0.4), (0.95, 0.4), (0.95, 0.1))
"""Precision and the least coverage worth having at it, best first. The paper works at 40% coverage."""


@dataclass(frozen=True)
class WorkingPoint:
    threshold: float
    labelled: float
    precision: float | None


def suggest_threshold(tradeoff: Tradeoff) -> WorkingPoint | None:
    """The lowest threshold that meets the best goal within reach, if any is."""
    points = [WorkingPoint(threshold, *tradeoff.at(threshold)) for threshold in CANDIDATES]
    for precision, coverage in GOALS:
        for point in points:
            if point.labelled >= coverage and (point.precision or 0) >= precision:
                return point
    return None
