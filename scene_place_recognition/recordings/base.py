"""What every kind of recording offers."""

import logging
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ..arrays import Array
from ..images import Picture
from .labels.spans import Spans
from .poses import Track

logger = logging.getLogger(__name__)

TimeFilter = Callable[[float], bool]
"""Asked once about each frame's record time, in order. A frame that it turns down is not read."""


def every_time(time_s: float) -> bool:
    return True


@dataclass(frozen=True)
class Frame:
    """`time_s` is record time from the recording's first message; `stamp_s` is the frame's header stamp."""

    time_s: float
    stamp_s: float
    picture: Picture | Array


@dataclass(frozen=True)
class Camera:
    """A stream of pictures, as its first frame shows it. `problem` says why it cannot be used, if it cannot."""

    topic: str
    encoding: str
    frames: int
    width: int
    height: int
    problem: str = ""


class Recording(ABC):
    """One camera's frames. Only bags have labels, poses and a map of their own."""

    kind: str
    path: Path
    camera: Camera
    duration_s: float
    start_s: float = 0.0
    """The clock time of the first message."""

    @abstractmethod
    def frames(self, is_wanted: TimeFilter = every_time) -> Iterator[Frame]:
        """Stream the frames in order of time. Each call starts again."""

    @property
    def frame_count(self) -> int | None:
        return self.camera.frames or None

    @property
    def name(self) -> str:
        return self.path.resolve().name

    @cached_property
    def labels(self) -> Spans | None:
        return None

    @cached_property
    def track(self) -> Track | None:
        return None

    def read_map_id(self) -> str:
        return ""


class IndexedRecording(Recording):
    """One whose frames can be read in any order, so that several processes can share the reading."""

    times_s: Array
    """(frames,) the record time of each."""

    @abstractmethod
    def read(self, rows: Iterable[int]) -> Iterator[Frame | None]:
        """Yield the frame at each of these indices into `times_s`, or None where the recording is damaged."""

    def rows(self, is_wanted: TimeFilter) -> Iterator[int]:
        return (row for row, time_s in enumerate(self.times_s.tolist()) if is_wanted(time_s))

    def frames(self, is_wanted: TimeFilter = every_time) -> Iterator[Frame]:
        lost = 0
        for frame in self.read(self.rows(is_wanted)):
            if frame:
                yield frame
            lost += frame is None
        if lost:
            logger.warning("%s: %d of the %d frames are damaged", self.path, lost, len(self.times_s))


def visible_files(folder: Path) -> list[Path]:
    """The files in natural order, `2.jpg` before `10.jpg`, without hidden ones such as macOS's `._2.jpg`."""
    files = (path for path in folder.iterdir() if not path.name.startswith(".") and path.is_file())
    return sorted(files, key=_natural_key)


def _natural_key(path: Path) -> tuple[list[float | str], str]:
    pieces = re.split(r"([0-9]+)", path.stem.casefold())
    return [int(piece) if index % 2 else piece for index, piece in enumerate(pieces)], path.name
