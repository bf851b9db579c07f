"""A recording -> the blocks of its frames, at a steady rate."""

import math
from collections.abc import Callable, Mapping

import numpy as np

from ..arrays import Array
from ..descriptors import Blocks, Describer
from ..descriptors.base import Arrays
from ..images import Picture, thumbnail
from ..progress import Progress
from ..recordings import Recording
from ..settings import Settings
from .frame_map import map_frames

SURVEY_VIEWS = 18_000
"""An hour at five a second. Landmarks and returns compare every view with every other, so this bounds their time."""
_LONGEST_PERIOD_S = 60
_FEWEST_VIEWS = 200  # a short recording gives its frames at a higher rate
_EARLY = 0.9  # a camera at just the right rate is sometimes a little early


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
