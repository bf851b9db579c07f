"""A folder of pictures."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from ..errors import ImageError, RecordingError
from ..images import Picture
from .base import Camera, Frame, IndexedRecording

IMAGE_SUFFIXES = (".jpg", ".jpeg", ".png", ".bmp", ".tif", ".tiff", ".webp", ".ppm", ".pgm")
NOMINAL_RATE_HZ = 5.0
"""Picture files carry no usable time, so they are spaced at this rate."""


class ImageFolder(IndexedRecording):
    kind = "image folder"

    def __init__(self, path: Path, files: list[Path]) -> None:
        self.path = path
        self._files = files
        self.times_s = np.arange(len(files)) / NOMINAL_RATE_HZ
        self.duration_s = len(files) / NOMINAL_RATE_HZ
        self.camera = self._first_readable()

    def read(self, rows: Iterable[int]) -> Iterator[Frame]:
        for row in rows:
            time_s = float(self.times_s[row])
            yield Frame(time_s, time_s, _read(self._files[row]))

    def _first_readable(self) -> Camera:
        for file in self._files:
            picture = _read(file)
            try:
                return Camera("", picture.encoding, len(self._files), *picture.size)
            except ImageError as error:
                problem = f"{file}: {error}"
        raise RecordingError(problem)


def _read(file: Path) -> Picture:
    try:
        return Picture(file.suffix[1:].lower(), file.read_bytes())
    except OSError as error:
        raise RecordingError(f"{file}: cannot be read: {error.strerror}") from error
