"""Choosing the frames that explain a run: the sure ones and the unsure ones (fig. 8), and the worst mistakes."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..recognition.views import Views
from .trace import Trace
from .tracing import NO_VIEW, Evidence

EXAMPLES = 4
MISTAKES = 6
MATCHES = 3
SAME_VIEW_S = 1.0


@dataclass(frozen=True)
class Mistake:
    """A stretch in which one wrong place was the likeliest."""

    frame: int
    duration_s: float
    views: list[int]
    """Indices into `model.views` of different views that the frame matched, best first."""


def confident_frames(trace: Trace) -> list[int]:
    """The middle of each of the longest stretches of right answers, each from another place."""
    return _middles_of_longest(trace, trace.named & trace.right)


def unsure_frames(trace: Trace) -> list[int]:
    """The middle of each of the longest stretches of unknown, each from another place."""
    return _middles_of_longest(trace, ~trace.named & trace.scored)


def worst_mistakes(trace: Trace, evidence: Evidence, views: Views) -> list[Mistake]:
    """One for each pair of places: first those that the robot heard, and of those the longest and surest."""
    starts, stops = trace.runs(trace.wrong, trace.taught, trace.best, trace.named)
    harm = np.add.reduceat(trace.confidence * trace.duration_s, starts)
    runs = np.lexsort((-harm, ~trace.named[starts]))
    runs = runs[trace.wrong[starts[runs]] & (trace.named | (trace.taught & evidence.usable))[starts[runs]]]
    pairs = trace.truth.astype(np.int64) * len(trace.places) + trace.best
    mistakes = []
    for run in _first_of_each(runs, pairs[starts[runs]])[:MISTAKES]:
        frames = slice(starts[run], stops[run])
        # Answers have memory, so prefer a frame that itself looked like the wrong place.
        closest = evidence.views[frames, 0]
        misleading = (closest != NO_VIEW) & (views.place[closest] == trace.best[frames])
        frame = int(frames.start + np.argmax(misleading + trace.confidence[frames]))
        matches = _different_views(evidence.views[frame].tolist(), views)
        mistakes.append(Mistake(frame, float(trace.duration_s[frames].sum()), matches[:MATCHES]))
    return mistakes


def _middles_of_longest(trace: Trace, wanted: Array) -> list[int]:
    starts, stops = trace.runs(wanted, trace.truth)
    middles = ((starts + stops) // 2)[np.argsort(starts - stops, kind="stable")]
    middles = middles[wanted[middles]]
    return sorted(_first_of_each(middles, trace.truth[middles])[:EXAMPLES])


def _first_of_each(items: Array, kinds: Array) -> list[int]:
    return list(items[np.sort(np.unique(kinds, return_index=True)[1])].tolist())


def _different_views(candidates: Iterable[int], views: Views) -> list[int]:
    def same(one: int, other: int) -> bool:
        apart_s = abs(views.time_s[one] - views.time_s[other])
        return bool(views.drive[one] == views.drive[other] and apart_s < SAME_VIEW_S)

    chosen: list[int] = []
    for view in candidates:
        if view != NO_VIEW and not any(same(view, other) for other in chosen):
            chosen.append(view)
    return chosen
