"""Running a function over the frames of a recording, on all cores."""

import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, count
from typing import TypeVar

from ..arrays import Array
from ..errors import ImageError, RecordingError
from ..images import Picture, thumbnail
from ..images.buffers import reuse_large_buffers
from ..progress import Progress, shown
from ..recordings import Frame, IndexedRecording, Recording
from ..recordings.base import TimeFilter, every_time
from .workers import in_batches, process_map

R = TypeVar("R")

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Moment:
    """The two times of a frame."""

    time_s: float
    stamp_s: float


def map_frames(
    recording: Recording,
    function: Callable[[Picture | Array], R],
    progress: Progress | None = None,
    size: tuple[int, int] | None = None,
    is_wanted: TimeFilter = every_time,
) -> Iterator[tuple[Moment, R | ImageError]]:
    """Yield each frame's times with the function's result, or with the reason that it could not be decoded.

    If `function` only needs a thumbnail, give its `size`: a frame costs less to shrink than to send to a worker.
    """
    reuse_large_buffers()
    if isinstance(recording, IndexedRecording):
        results = _read_in_workers(recording, is_wanted, function, progress)
    else:
        frames = _read_here(recording, is_wanted, size, progress)
        results = process_map(lambda frame: _attempt(function, frame), frames)
    tried, faults, first_fault = 0, 0, ""
    for moment, result in results:
        tried += 1
        if isinstance(result, ImageError):
            faults, first_fault = faults + 1, first_fault or f"at {moment.time_s:.1f} s: {result}"
        yield moment, result
    if tried and faults == tried:
        raise RecordingError(f"{recording.path}: no frame can be decoded ({first_fault})")
    if faults:
        logger.warning(
            "%s: %d of %d frames cannot be decoded (the first %s)", recording.path, faults, tried, first_fault
        )


def _read_in_workers(
    recording: IndexedRecording,
    is_wanted: TimeFilter,
    function: Callable[[Picture | Array], R],
    progress: Progress | None,
) -> Iterable[tuple[Moment, R | ImageError]]:
    """Reading and unpacking a frame can cost more than describing it, so the workers do that too."""

    def run(batch: list[int]) -> list[tuple[Moment, R | ImageError]]:
        return [
            _attempt(function, frame) if frame else (Moment(time_s, time_s), ImageError("the message is damaged"))
            for time_s, frame in zip(recording.times_s[batch].tolist(), recording.read(batch), strict=True)
        ]

    rows = list(recording.rows(is_wanted))
    results = chain.from_iterable(process_map(run, in_batches(rows), batch_size=1))
    return shown(results, recording.path.name, len(rows), progress)


def _read_here(
    recording: Recording, is_wanted: TimeFilter, size: tuple[int, int] | None, progress: Progress | None
) -> Iterator[Frame]:
    steps = iter(shown(count(), recording.path.name, recording.frame_count, progress))

    def step(time_s: float) -> bool:
        next(steps)
        return is_wanted(time_s)

    return (replace(frame, picture=_portable(frame.picture, size)) for frame in recording.frames(step))


def _attempt(function: Callable[[Picture | Array], R], frame: Frame) -> tuple[Moment, R | ImageError]:
    moment = Moment(frame.time_s, frame.stamp_s)
    try:
        return moment, function(frame.picture)
    except ImageError as error:
        return moment, error


def _portable(picture: Picture | Array, size: tuple[int, int] | None) -> Picture | Array:
    """The frame in the form that is cheapest to send to another process."""
    if size and not (isinstance(picture, Picture) and picture.is_compressed):
        with suppress(ImageError):  # the worker meets the same fault, and reports it
            return thumbnail(picture, size)
    return replace(picture, data=bytes(picture.data)) if isinstance(picture, Picture) else picture
