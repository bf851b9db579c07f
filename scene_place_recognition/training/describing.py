"""Running a function over the frames of a recording, on all cores."""

import logging
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np

from ..arrays import Array
from ..descriptors import Blocks, Describer
from ..errors import ImageError, RecordingError
from ..images import Picture, thumbnail
from ..progress import Progress, shown
from ..recordings import Recording
from ..settings import Settings
from .workers import parallel_map

R = TypeVar("R")

log = logging.getLogger(__name__)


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
) -> Iterator[tuple[Moment, R | ImageError]]:
    """Yield each frame's times with the function's result, or with the reason that it could not be decoded.

    If `function` only needs a thumbnail, give its `size`: a raw frame costs less to shrink than to send to a worker.
    """

    def jobs() -> Iterator[tuple[Moment, Picture | Array | ImageError]]:
        for frame in shown(recording.frames(), recording.path.name, recording.frame_count, progress):
            yield Moment(frame.time_s, frame.stamp_s), _portable(frame.picture, size)

    def run(job: tuple[Moment, Picture | Array | ImageError]) -> tuple[Moment, R | ImageError]:
        moment, picture = job
        try:
            return moment, picture if isinstance(picture, ImageError) else function(picture)
        except ImageError as error:
            return moment, error

    frames, faults, first_fault = 0, 0, ""
    for moment, result in parallel_map(run, jobs()):
        frames += 1
        if isinstance(result, ImageError):
            faults, first_fault = faults + 1, first_fault or f"at {moment.time_s:.1f} s: {result}"
        yield moment, result
    if faults == frames:
        raise RecordingError(f"{recording.path}: no frame can be decoded ({first_fault or 'there are none'})")
    if faults:
        log.warning("%s: %d of %d frames cannot be decoded (the first %s)", recording.path, faults, frames, first_fault)


def _portable(picture: Picture | Array, size: tuple[int, int] | None) -> Picture | Array | ImageError:
    """The frame in the form that is cheapest to send to another process."""
    if isinstance(picture, Picture) and not (picture.width and size):
        return replace(picture, data=bytes(picture.data))
    try:
        return thumbnail(picture, size) if size else picture
    except ImageError as error:
        return error


def describe_recording(
    recording: Recording, settings: Settings, progress: Progress | None = None, learned=None
) -> tuple[Array, Blocks]:
    """The record times (n,) of the frames that show something, and their blocks, (n, length) float16."""
    describe, size = Describer(settings, learned or {}), settings.thumbnail_size
    times_s, rows = [], {name: [] for name in settings.descriptors}
    for moment, blocks in map_frames(recording, lambda picture: describe(thumbnail(picture, size)), progress, size):
        if not isinstance(blocks, ImageError) and blocks:
            times_s.append(moment.time_s)
            for name, d in describe.descriptors.items():
                rows[name].append(np.float16(blocks.get(name, np.full(d.length, np.nan))))
    return np.array(times_s), {name: np.array(r) for name, r in rows.items()}
