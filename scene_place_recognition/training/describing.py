"""Running a function over the frames of a recording, on all cores."""

import logging
import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np

from ..arrays import Array
from ..descriptors import Blocks, Describer
from ..descriptors.base import Arrays
from ..errors import ImageError, RecordingError
from ..images import Picture, thumbnail
from ..progress import Progress, shown
from ..recordings import Recording
from ..settings import Settings
from .workers import process_map

R = TypeVar("R")

logger = logging.getLogger(__name__)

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
    is_wanted: Callable[[float], bool] = lambda time_s: True,
) -> Iterator[tuple[Moment, R | ImageError]]:
    """Yield each frame's times with the function's result, or with the reason that it could not be decoded.

    If `function` only needs a thumbnail, give its `size`: a raw frame costs less to shrink than to send to a worker.
    """

    def jobs() -> Iterator[tuple[Moment, Picture | Array | ImageError]]:
        for frame in shown(recording.frames(), recording.path.name, recording.frame_count, progress):
            if is_wanted(frame.time_s):
                yield Moment(frame.time_s, frame.stamp_s), _portable(frame.picture, size)

    def run(job: tuple[Moment, Picture | Array | ImageError]) -> tuple[Moment, R | ImageError]:
        moment, picture = job
        try:
            return moment, picture if isinstance(picture, ImageError) else function(picture)
        except ImageError as error:
            return moment, error

    frames, faults, first_fault = 0, 0, ""
    for moment, result in process_map(run, jobs()):
        frames += 1
        if isinstance(result, ImageError):
            faults, first_fault = faults + 1, first_fault or f"at {moment.time_s:.1f} s: {result}"
        yield moment, result
    if frames and faults == frames:
        raise RecordingError(f"{recording.path}: no frame can be decoded ({first_fault})")
    if faults:
        logger.warning(
            "%s: %d of %d frames cannot be decoded (the first %s)", recording.path, faults, frames, first_fault
        )


def _portable(picture: Picture | Array, size: tuple[int, int] | None) -> Picture | Array | ImageError:
    """The frame in the form that is cheapest to send to another process."""
    if isinstance(picture, Picture) and not (picture.width and size):
        return replace(picture, data=bytes(picture.data))
    try:
        return thumbnail(picture, size) if size else picture
    except ImageError as error:
        return error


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
