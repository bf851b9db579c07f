"""A recording as a film strip, taken in the same pass as its frames are described."""

from collections.abc import Iterator
from contextlib import suppress

from ..errors import ImageError
from ..images import preview
from ..recordings import Frame, Recording
from ..recordings.base import TimeFilter, every_time
from .rendering import jpeg_uri

MAX_STILLS = 3600
_STILL_PIXELS = 160 * 100
_EARLY = 0.1  # of a step: a camera at just the right rate is sometimes a little early


class Film(Recording):
    """The recording itself, but reading its frames also fills `stills`.

    `stills` has a JPEG data URI for each `step_s` of the drive, by the step's number; a gap in the frames has none.
    """

    def __init__(self, recording: Recording) -> None:
        self._recording = recording
        self.kind, self.path, self.camera = recording.kind, recording.path, recording.camera
        self.duration_s = recording.duration_s
        wanted_s = 1.0 if self.duration_s >= 60 else 0.6 if self.duration_s >= 20 else 0.2
        self.step_s = max(wanted_s, self.duration_s / min(self.camera.frames, MAX_STILLS))
        self.stills: dict[int, str] = {}

    def frames(self, is_wanted: TimeFilter = every_time) -> Iterator[Frame]:
        """Frames that are read for a still are passed on too, whether or not they are wanted."""
        width = max(round((_STILL_PIXELS * self.camera.width / self.camera.height) ** 0.5), 1)
        for frame in self._recording.frames(lambda time_s: is_wanted(time_s) or self._step(time_s) not in self.stills):
            if (step := self._step(frame.time_s)) not in self.stills:
                with suppress(ImageError):  # whoever decodes the frames reports it
                    self.stills[step] = jpeg_uri(preview(frame.picture, width))
            yield frame

    def _step(self, time_s: float) -> int:
        return int(time_s / self.step_s + _EARLY)
