"""Collecting a model's answers on labelled drives, in memory that grows with the frames but not with the places."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from itertools import islice

import numpy as np

from .. import UNKNOWN
from ..arrays import Array
from ..errors import LabelError, RecordingError
from ..recognition.answer import Answer
from ..recordings import Drive
from .trace import PlaceNumbers, Trace

KEPT_PLACES = 4
KEPT_VIEWS = 24
NO_VIEW = -1
_BATCH = 1024


@dataclass(frozen=True)
class Evidence:
    """Why each frame of a trace got its answer."""

    places: Array
    """(frames, up to KEPT_PLACES) the likeliest places, best first."""
    posterior: Array
    """The probability of each of those."""
    elsewhere: Array
    """(frames,) the probability of being in no place that the model knows."""
    views: Array
    """(frames, KEPT_VIEWS) indices into `model.views`, best match first, then `NO_VIEW`."""
    usable: Array
    """(frames,) False for a frame that was blank or could not be decoded."""

    @classmethod
    def of(cls, answers: Sequence[Answer]) -> "Evidence":
        posteriors = np.array([answer.posterior for answer in answers])
        places = np.argsort(-posteriors, axis=1, kind="stable")[:, :KEPT_PLACES]
        views = np.full((len(answers), KEPT_VIEWS), NO_VIEW, np.int32)
        for row, answer in zip(views, answers, strict=True):
            row[: len(answer.views)] = answer.views[:KEPT_VIEWS]
        return cls(
            places=places.astype(np.int32),
            posterior=np.take_along_axis(posteriors, places, axis=1).astype(np.float32),
            elsewhere=np.maximum(1 - posteriors.sum(axis=1), 0).astype(np.float32),
            views=views,
            usable=np.array([answer.usable for answer in answers]),
        )

    @classmethod
    def join(cls, parts: Sequence["Evidence"]) -> "Evidence":
        return cls(*(np.concatenate([getattr(part, column.name) for part in parts]) for column in fields(cls)))


def trace_answers(
    places: Sequence[str], drives: Sequence[Drive], answers: Iterable[Iterable[tuple[float, Answer]]]
) -> tuple[Trace, Evidence]:
    """Set the timed answers for each drive beside its labels. `places` are the model's."""
    numbers, evidence, truth = PlaceNumbers(places), [], []
    columns: list[dict[str, Array]] = []
    for number, (drive, timed_answers) in enumerate(zip(drives, map(iter, answers), strict=True)):
        batches_before = len(columns)
        while batch := list(islice(timed_answers, _BATCH)):
            times_s, said = np.array([time_s for time_s, _ in batch]), [answer for _, answer in batch]
            evidence.append(Evidence.of(said))
            columns.append(
                {
                    "drive": np.full(len(batch), number, np.int32),
                    "time_s": times_s,
                    "best": numbers.of([answer.best for answer in said]),
                    "named": np.array([answer.place != UNKNOWN for answer in said]),
                    "confidence": np.array([answer.confidence for answer in said]),
                }
            )
        if len(columns) == batches_before:
            raise RecordingError(f"{drive.recording.path}: it has no frames")
        places_driven = drive.places_at(np.concatenate([batch["time_s"] for batch in columns[batches_before:]]))
        if not any(places_driven):
            raise LabelError(f"{drive.recording.path}: no frame has a label, so there is nothing to score it against")
        truth.append(numbers.of(places_driven))
    joined = {name: np.concatenate([batch[name] for batch in columns]) for name in columns[0]}
    trace = Trace(tuple(numbers.names), len(places), _titles(drives), truth=np.concatenate(truth), **joined)
    return trace, Evidence.join(evidence)


def _titles(drives: Sequence[Drive]) -> tuple[str, ...]:
    """The drives' names, or their paths where the names do not tell them apart."""
    names = tuple(drive.name for drive in drives)
    return names if len(set(names)) == len(names) else tuple(str(drive.recording.path) for drive in drives)
