"""A recording as a film strip, taken in the same pass as its frames are described."""

from collections.abc import Iterator
from contextlib import suppress

from ..errors import ImageError
from ..images import preview
from ..recordings import Frame, Recording
from .rendering import jpeg_uri

MAX_STILLS = 3600
STILL_PIXELS = 160 * 100
_FRAME_PERIOD_S = 0.2
_FRAMES_PER_STILL = 5
_JITTER = 0.1


class Film(Recording):
    """The recording at no more than five frames a second. Reading its frames fills `stills`.

    `stills` has a JPEG data URI for each `step_s` of the drive, by the step's number; a gap in the frames has none.
    """

    def __init__(self, recording: Recording) -> None:
        self._recording = recording
        self.kind, self.path, self.camera = recording.kind, recording.path, recording.camera
        self.duration_s = recording.duration_s
        self._period_s = max(_FRAME_PERIOD_S, self.duration_s / (MAX_STILLS * _FRAMES_PER_STILL))
        # A short drive can afford a still for every frame, and a slow camera has no more to show.
        frames_per_still = min(int(self.duration_s / 15) + 1, _FRAMES_PER_STILL)
        self.step_s = max(frames_per_still * self._period_s, self.duration_s / max(self.camera.frames - 1, 1))
        self.stills: dict[int, str] = {}

    @property
    def frame_count(self) -> int:
        return min(self.camera.frames, int(self.duration_s / self._period_s) + 1)

    def frames(self) -> Iterator[Frame]:
        width, latest = round((STILL_PIXELS * self.camera.width / self.camera.height) ** 0.5), -1
        for frame in self._recording.frames():
            if (slot := int(frame.time_s / self._period_s + _JITTER)) > latest:
                latest = slot
                if (step := int(frame.time_s / self.step_s + _JITTER)) not in self.stills:
                    with suppress(ImageError):  # whoever decodes the frames reports it
                        self.stills[step] = jpeg_uri(preview(frame.picture, width))
                yield frame
