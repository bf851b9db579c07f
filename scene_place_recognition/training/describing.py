"""Running a function over the frames of a recording, on all cores."""

import logging
import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, count
from typing import TypeVar

import numpy as np

from ..arrays import Array
from ..descriptors import Blocks, Describer
from ..descriptors.base import Arrays
from ..errors import ImageError, RecordingError
from ..images import Picture, thumbnail
from ..images.buffers import reuse_large_buffers
from ..progress import Progress, shown
from ..recordings import Frame, IndexedRecording, Recording
from ..recordings.base import TimeFilter, every_time
from ..settings import Settings
from .workers import in_batches, process_map

R = TypeVar("R")

logger = logging.getLogger(__name__)

SURVEY_VIEWS = 18_000
"""An hour at five a second. Landmarks and returns compare every view with every other, so this bounds their time."""
_LONGEST_PERIOD_S = 60
_FEWEST_VIEWS = 200  # a short recording gives its frames at a higher rate
_EARLY = 0.9  # a camera at just the right rate is sometimes a little early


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


def describe_recording(
    recording: Recording,
    settings: Settings,
    progress: Progress | None = None,
    learned: Mapping[str, Arrays] | None = None,
) -> tuple[Array, Blocks]:
    """The record times (n,) of frames that show something, and their blocks as a `ViewTable` holds them.

    Frames closer together than `settings.view_period_s` are passed over before they are decoded.
    """
    describe, size = Describer(settings, learned or {}), settings.thumbnail_size
    nothing = {name: np.full(descriptor.length, np.nan) for name, descriptor in describe.descriptors.items()}

    def to_rows(picture: Picture | Array) -> list[bytes]:
        blocks = describe(thumbnail(picture, size))
        return [block.astype(np.float16).tobytes() for block in (nothing | blocks).values()] if blocks else []

    times_s, buffers = [], [bytearray() for _ in nothing]  # these grow in place, where a list of rows would be copied
    period_s = min(settings.view_period_s, recording.duration_s / _FEWEST_VIEWS)
    for moment, rows in map_frames(recording, to_rows, progress, size, _every(period_s)):
        if isinstance(rows, list) and rows:
            times_s.append(moment.time_s)
            for buffer, row in zip(buffers, rows, strict=True):
                buffer.extend(row)
    return np.array(times_s, float), {
        name: np.frombuffer(buffer, np.float16).reshape(-1, len(nothing[name]))
        for name, buffer in zip(nothing, buffers, strict=True)
    }


def survey_recording(recording: Recording, progress: Progress | None = None) -> tuple[Array, Blocks]:
    """Describe a recording that has no model: with the default settings, and thinned to about `SURVEY_VIEWS`."""
    period_s = np.clip(recording.duration_s / SURVEY_VIEWS, Settings().view_period_s, _LONGEST_PERIOD_S)
    return describe_recording(recording, Settings(view_period_s=float(period_s)), progress)


def _every(period_s: float) -> Callable[[float], bool]:
    """Accepts a time if it is about a period or more after the last that it accepted."""
    due_s = -math.inf

    def is_due(time_s: float) -> bool:
        nonlocal due_s
        if time_s < due_s:
            return False
        due_s = time_s + _EARLY * period_s
        return True

    return is_due
