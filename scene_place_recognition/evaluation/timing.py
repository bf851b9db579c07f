"""What a model costs for each frame."""

import time
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

import cv2
import numpy as np

from ..errors import ImageError, RecordingError
from ..recognition.recognizer import Recognizer
from ..recordings import Recording

_MOST_FRAMES = 1000


@dataclass(frozen=True)
class Timing:
    frames: int
    mean_s: float
    median_s: float
    slow_s: float
    """The 99th percentile."""


def time_updates(recognizer: Recognizer, recording: Recording) -> Timing:
    """Time `update` on the first frames of a recording. Reading them is not counted; decoding them is."""
    cv2.setNumThreads(1)
    times_s = []
    for frame in islice(recording.frames(), _MOST_FRAMES):
        with suppress(ImageError):
            start_s = time.perf_counter()
            recognizer.update(frame.picture, frame.stamp_s)
            times_s.append(time.perf_counter() - start_s)
    if not times_s:
        raise RecordingError(f"{recording.path}: no frame can be decoded")
    return Timing(len(times_s), float(np.mean(times_s)), *np.percentile(times_s, [50, 99]).tolist())
