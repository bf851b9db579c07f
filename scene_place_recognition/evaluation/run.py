"""One model run over labelled drives."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ..errors import RecordingError
from ..progress import Progress
from ..recognition.model import Model
from ..recognition.recognizer import Recognizer
from ..recordings import Drive, Recording, open_recording
from .prediction import predict
from .provenance import training_drives
from .trace import Trace
from .tracing import Evidence, trace_answers


@dataclass(frozen=True)
class Evaluation:
    model: Model
    threshold: float
    window: int
    drives: Sequence[Drive]
    trained_as: list[list[int]]
    """For each drive, which of `model.drives` are that very recording. For a fair test, none is."""
    trace: Trace
    evidence: Evidence

    @property
    def trained_on(self) -> list[bool]:
        return list(map(bool, self.trained_as))


def evaluate_model(recognizer: Recognizer, drives: Sequence[Drive], progress: Progress | None = None) -> Evaluation:
    """Answer every frame as the node would, starting afresh on each drive."""
    model = recognizer.model
    answers = (predict(recognizer, drive.recording, progress) for drive in drives)
    trace, evidence = trace_answers(model.places, drives, answers)
    trained_as = [training_drives(model, drive.recording) for drive in drives]
    return Evaluation(model, recognizer.threshold, recognizer.window, drives, trained_as, trace, evidence)


def open_training(model: Model, paths: Sequence[Path], topic: str | None = None) -> dict[int, Recording]:
    """Open recordings that the model was trained on, by their indices into `model.drives`."""
    opened = {}
    for path in paths:
        recording = open_recording(path, topic)
        if not (numbers := training_drives(model, recording)):
            raise RecordingError(f"{path}: the model was not trained on these frames; `places info` lists its drives")
        opened.update(dict.fromkeys(numbers, recording))
    return opened
