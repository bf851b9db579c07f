"""A phone or webcam video, turned upright as a player would show it."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import cv2

from ..errors import RecordingError
from ..images import MAX_PIXELS
from .base import Camera, Frame, Recording, TimeFilter, every_time

_QUIET = {"OPENCV_FFMPEG_LOGLEVEL": "-8", "OPENCV_LOG_LEVEL": "SILENT"}  # both would print beside our one line
_TURNS_THE_WRONG_WAY = cv2.__version__.startswith("4.6.")  # Jazzy's; github.com/opencv/opencv/issues/22088
_FALLBACK_RATE_HZ = 30.0
_SHORTFALL_S = 1.0  # a header's length is an estimate, and sound may run on after the last frame

logger = logging.getLogger(__name__)


class Video(Recording):
    kind = "video"

    def __init__(self, path: Path) -> None:
        self.path = path
        with _capture(path) as capture:
            if capture.get(cv2.CAP_PROP_FRAME_WIDTH) * capture.get(cv2.CAP_PROP_FRAME_HEIGHT) > MAX_PIXELS:
                raise RecordingError(f"{path}: the frames are past the limit of {MAX_PIXELS // 10**6} megapixels")
            found, first = capture.read()
            if not found:
                raise RecordingError(f"{path}: no frame can be decoded; the video is cut off, or in an unknown codec")
            rate_hz = capture.get(cv2.CAP_PROP_FPS)
            self._period_s = 1 / (rate_hz if rate_hz > 0 else _FALLBACK_RATE_HZ)
            self._first_s = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            count = round(capture.get(cv2.CAP_PROP_FRAME_COUNT))
            self.duration_s = count * self._period_s
            if count <= 0:  # browsers and interrupted recorders write no length, and no true rate
                times_s = [0.0, *(self._time_s(capture) for _ in iter(capture.grab, False))]
                count = len(times_s)
                self._period_s = max(times_s) / max(count - 1, 1) or self._period_s
                self.duration_s = count * self._period_s
        self.camera = Camera("", "bgr8", count, first.shape[1], first.shape[0])

    def frames(self, is_wanted: TimeFilter = every_time) -> Iterator[Frame]:
        time_s = -self._period_s
        with _capture(self.path) as capture:
            is_upside_down = _TURNS_THE_WRONG_WAY and capture.get(cv2.CAP_PROP_ORIENTATION_META) % 180 == 90
            while capture.grab():
                shown_s = self._time_s(capture)
                # Phones vary their rate, so each frame's own time counts. OpenCV 4 gives 0 for the last few.
                time_s = round(shown_s if shown_s > time_s else time_s + self._period_s, 6)
                if is_wanted(time_s) and (image := capture.retrieve()[1]) is not None:
                    yield Frame(time_s, time_s, cv2.rotate(image, cv2.ROTATE_180) if is_upside_down else image)
        if time_s + self._period_s < self.duration_s - _SHORTFALL_S:
            logger.warning("%s: the video is cut off; read %.1f s of %.1f s", self.path, time_s, self.duration_s)

    def _time_s(self, capture: cv2.VideoCapture) -> float:
        return capture.get(cv2.CAP_PROP_POS_MSEC) / 1000 - self._first_s


@contextmanager
def _capture(path: Path) -> Iterator[cv2.VideoCapture]:
    for name, silent in _QUIET.items():
        os.environ.setdefault(name, silent)
    capture = cv2.VideoCapture(os.fspath(path.resolve()), cv2.CAP_FFMPEG)
    capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
    try:
        yield capture
    finally:
        capture.release()
