"""The frames that the report shows, each with its posterior bars (fig. 8) and, for a mistake, the views it matched."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ..arrays import Array
from ..evaluation.examples import confident_frames, unsure_frames, worst_mistakes
from ..evaluation.pictures import pictures_at
from ..evaluation.run import Evaluation
from ..recordings import Recording

_VISIBLE_BAR = 0.005


@dataclass(frozen=True)
class Snapshot:
    """A moment of an evaluated drive or of a training drive."""

    drive: str
    time_s: float
    place: str
    """Its label."""
    picture: Array | None


@dataclass(frozen=True)
class Bar:
    place: str | None
    """None for the probability of being in no known place."""
    probability: float
    is_true: bool


@dataclass(frozen=True)
class Card:
    snapshot: Snapshot
    bars: list[Bar]
    named: bool
    duration_s: float = 0.0
    matches: Sequence[Snapshot] = ()


@dataclass(frozen=True)
class Cards:
    confident: list[Card]
    unsure: list[Card]
    mistakes: list[Card]
    with_pictures: bool


def choose_cards(evaluation: Evaluation, training: Mapping[int, Recording], with_pictures: bool) -> Cards:
    """`training` holds the recordings of those of `model.drives` that are at hand."""
    trace, model = evaluation.trace, evaluation.model
    confident, unsure = confident_frames(trace), unsure_frames(trace)
    mistakes = worst_mistakes(trace, evaluation.evidence, model.views)

    evaluated = dict(enumerate(drive.recording for drive in evaluation.drives)) if with_pictures else {}
    trained = {number: one for drive, one in evaluated.items() for number in evaluation.trained_as[drive]}
    trained.update(training if with_pictures else {})
    frames = _snapshots(
        [*confident, *unsure, *(mistake.frame for mistake in mistakes)],
        _Index(trace.drives, trace.places, trace.drive, trace.time_s, trace.truth),
        evaluated,
    )
    views = _snapshots(
        [view for mistake in mistakes for view in mistake.views],
        _Index(model.drives, model.places, model.views.drive, model.views.time_s, model.views.place),
        trained,
    )

    def card(frame: int, duration_s: float = 0.0, matched: Sequence[int] = ()) -> Card:
        matches = [views[view] for view in matched]
        return Card(frames[frame], _bars(evaluation, frame), bool(trace.named[frame]), duration_s, matches)

    mistaken = [card(mistake.frame, mistake.duration_s, mistake.views) for mistake in mistakes]
    return Cards(list(map(card, confident)), list(map(card, unsure)), mistaken, with_pictures)


@dataclass(frozen=True)
class _Index:
    """What the frames of a trace and the views of a model have in common."""

    drives: Sequence[str]
    places: Sequence[str]
    drive: Array
    time_s: Array
    place: Array


def _snapshots(rows: list[int], index: _Index, recordings: Mapping[int, Recording]) -> dict[int, Snapshot]:
    snapshots = {}
    for drive in set(index.drive[rows].tolist()):
        times_s = {row: float(index.time_s[row]) for row in rows if index.drive[row] == drive}
        pictures = pictures_at(recordings[drive], times_s.values()) if drive in recordings else {}
        for row, time_s in times_s.items():
            snapshots[row] = Snapshot(index.drives[drive], time_s, index.places[index.place[row]], pictures.get(time_s))
    return snapshots


def _bars(evaluation: Evaluation, frame: int) -> list[Bar]:
    trace, evidence = evaluation.trace, evaluation.evidence
    true_place = trace.best[frame] if trace.right[frame] else trace.truth[frame]
    bars = [
        Bar(trace.places[place], float(probability), bool(place == true_place))
        for place, probability in zip(evidence.places[frame], evidence.posterior[frame], strict=True)
    ]
    if evidence.elsewhere[frame] >= _VISIBLE_BAR:
        bars.append(Bar(None, float(evidence.elsewhere[frame]), not trace.taught[frame]))
    return bars
