"""Running a recogniser over a recording, as the node would."""

import codecs
import csv
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from .. import UNKNOWN
from ..errors import ImageError
from ..outputs import atomic_output
from ..progress import Progress
from ..recognition.answer import Answer
from ..recognition.recognizer import Recognizer
from ..recordings import Recording
from ..spreadsheets import to_cell
from ..training.frame_map import map_frames


def predict(
    recognizer: Recognizer, recording: Recording, progress: Progress | None = None
) -> Iterator[tuple[float, Answer]]:
    """Yield each frame's record time and answer. Frames are described on all cores, and followed in order on one.

    A frame that cannot be decoded is `unknown`, and the recogniser never hears of it.
    """
    recognizer.reset()
    model = recognizer.model
    nothing = Answer(UNKNOWN, model.places[0], 0.0, np.zeros(len(model.places)), np.empty(0, int), np.empty(0), False)
    answer = nothing
    for moment, sight in map_frames(recording, recognizer.look, progress, model.settings.thumbnail_size):
        answer = (
            replace(nothing, best=answer.best)
            if isinstance(sight, ImageError)
            else recognizer.follow(sight, moment.stamp_s)
        )
        yield moment.time_s, answer


def write_answers(output: Path, answers: Iterable[tuple[float, Answer]]) -> None:
    """Write the table `time,place,best,confidence`."""
    with atomic_output(output) as file:
        table = csv.writer(codecs.getwriter("utf-8")(file), lineterminator="\n")
        table.writerow(["time", "place", "best", "confidence"])
        for time_s, answer in answers:
            table.writerow([f"{time_s:.3f}", to_cell(answer.place), to_cell(answer.best), f"{answer.confidence:.6f}"])
