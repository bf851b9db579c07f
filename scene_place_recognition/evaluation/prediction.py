"""Running a recogniser over a recording, as the node would."""

from collections.abc import Iterator
from pathlib import Path

from ..errors import ImageError
from ..outputs import atomic_output
from ..progress import Progress
from ..recognition.answer import Answer
from ..recognition.recognizer import Recognizer
from ..recordings import Recording
from ..spreadsheets import to_cell
from ..training.describing import map_frames
import csv, io


def predict(
    recognizer: Recognizer, recording: Recording, progress: Progress | None = None
) -> Iterator[tuple[float, Answer]]:
    """Yield each frame's record time and answer. Frames are described on all cores, and followed in order on one."""
    recognizer.reset()
    last = None
    for moment, sight in map_frames(recording, recognizer.look, progress, recognizer.model.settings.thumbnail_size):
        if not isinstance(sight, ImageError):
            last = recognizer.follow(sight, moment.stamp_s)
        if last:
            yield moment.time_s, last


def write_answers(output: Path, answers) -> None:
    with atomic_output(output) as file:
        text = io.TextIOWrapper(file, "utf-8", newline="")
        w = csv.writer(text)
        w.writerow(["time", "place", "best", "confidence"])
        w.writerows((f"{t:.3f}", to_cell(a.place), to_cell(a.best), f"{a.confidence:.6f}") for t, a in answers)
        text.detach()
