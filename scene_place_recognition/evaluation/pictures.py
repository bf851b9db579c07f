"""Fetching a few frames by their times. Nothing keeps pictures, so this takes a second pass."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TypeVar

from ..arrays import Array
from ..errors import ImageError
from ..images import Picture, preview
from ..recordings import Recording

T = TypeVar("T")

WIDTH = 320
_SAME_TIME_S = 1e-6


def pictures_at(recording: Recording, times_s: Iterable[float]) -> dict[float, Array]:
    """BGR previews of the frames at these record times."""
    return convert_frames(recording, times_s, lambda picture: preview(picture, WIDTH))


def convert_frames(
    recording: Recording, times_s: Iterable[float], convert: Callable[[Picture | Array], T]
) -> dict[float, T]:
    """Convert the frames at these record times. One that is missing or cannot be decoded is left out."""
    wanted, found = sorted(set(times_s), reverse=True), {}
    for frame in recording.frames(lambda time_s: wanted[-1] < time_s + _SAME_TIME_S) if wanted else ():
        while wanted and wanted[-1] < frame.time_s + _SAME_TIME_S:
            time_s = wanted.pop()
            if time_s > frame.time_s - _SAME_TIME_S:
                with suppress(ImageError):
                    found[time_s] = convert(frame.picture)
        if not wanted:
            break
    return found
