"""Which places go well, and which are taken for which."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from .trace import Trace


@dataclass(frozen=True)
class PlaceScore:
    """Shares of the frames whose label is this place."""

    place: str
    taught: bool
    frames: int
    accuracy: float | None
    labelled: float
    misnamed: float
    mistaken_for: str | None
    """The commonest wrong name; if none was given, the commonest wrong place that stayed under the threshold."""


def score_places(trace: Trace) -> list[PlaceScore]:
    """One score for each place visited: the most often misnamed first, then the least often named."""

    def count(frames: Array) -> Array:
        return np.bincount(trace.truth[frames & trace.scored], minlength=len(trace.places))

    frames, right, named, misnamed = map(count, (trace.scored, trace.right, trace.named, trace.named & trace.wrong))
    mistakes = count_mistakes(trace, trace.wrong & trace.named) + count_mistakes(trace, trace.wrong & trace.taught)
    rivals = {truth: best for truth, best, _ in reversed(mistakes)}
    scores = [
        PlaceScore(
            place=trace.places[place],
            taught=place < trace.taught_count,
            frames=int(frames[place]),
            accuracy=float(right[place] / frames[place]) if place < trace.taught_count else None,
            labelled=float(named[place] / frames[place]),
            misnamed=float(misnamed[place] / frames[place]),
            mistaken_for=trace.places[rivals[place]] if place in rivals else None,
        )
        for place in np.flatnonzero(frames).tolist()
    ]
    return sorted(scores, key=lambda score: (-score.misnamed, not score.taught, score.labelled))


def count_mistakes(trace: Trace, frames: Array) -> list[tuple[int, int, int]]:
    """(true place, likeliest place, count) over the marked frames, commonest first."""
    pairs = trace.truth[frames].astype(np.int64) * len(trace.places) + trace.best[frames]
    pairs, counts = np.unique(pairs, return_counts=True)
    order = np.argsort(-counts, kind="stable")
    truth, best = np.divmod(pairs[order], len(trace.places))
    return list(zip(truth.tolist(), best.tolist(), counts[order].tolist(), strict=True))


@dataclass(frozen=True)
class Confusion:
    """What the robot heard in each place. A name that is right by the doorway allowance counts as the true one."""

    rows: list[int]
    columns: list[int]
    counts: Array
    """(rows, columns + 2). The last two columns count the names that have no column, and unknown."""
    complete: bool
    """Whether every place that was visited or named is there."""

    @classmethod
    def of(cls, trace: Trace, most_places: int) -> "Confusion":
        """Where there are more than `most_places`, keep those of the commonest mistakes."""
        visited = np.unique(trace.truth[trace.scored]).tolist()
        confused = [place for *pair, _ in count_mistakes(trace, trace.named & trace.wrong) for place in pair]
        involved = list(dict.fromkeys(confused + visited))
        kept = sorted(involved[:most_places])
        rows = sorted(set(kept) & set(visited))
        columns = [place for place in kept if place < trace.taught_count]
        column_of = np.full(len(trace.places), len(columns))
        column_of[columns] = np.arange(len(columns))
        answer = np.where(trace.right & trace.taught, trace.truth, trace.best)
        column = np.where(trace.named, column_of[answer], len(columns) + 1)
        counts = [np.bincount(column[trace.truth == row], minlength=len(columns) + 2) for row in rows]
        return cls(rows, columns, np.array(counts), len(involved) <= most_places)
