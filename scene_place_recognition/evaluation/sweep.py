"""The paper's fig. 9: precision against coverage as the views per place N, dimensions D and window T vary."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

import numpy as np

from ..descriptors import Blocks
from ..errors import ImageError
from ..images import thumbnail
from ..metrics import Figures, Tradeoff
from ..progress import Progress, shown
from ..recognition.answer import Answer
from ..recognition.model import Model
from ..recognition.recognizer import Recognizer
from ..recognition.views import ViewTable
from ..recordings import Drive
from ..settings import Settings
from ..training.fitting import fit
from ..training.frame_map import Moment, map_frames
from ..training.workers import process_map
from .run import Evaluation
from .tracing import trace_answers

VALUES = {"views_per_place": (10, 25, 100, 300), "dimensions": (5, 10, 20, 40, 80, 160), "window": (1, 3, 10, 30)}
SYMBOLS = {"views_per_place": "N", "dimensions": "D", "window": "T"}
MOST_FRAMES = 20_000


@dataclass(frozen=True)
class Trial:
    """The model with one setting changed."""

    setting: str
    value: int
    is_own: bool
    """Whether this is the value that was evaluated."""
    figures: Figures
    tradeoff: Tradeoff


@dataclass(frozen=True)
class Sweep:
    trials: list[Trial]
    frames: int
    """How many frames each trial answered."""

    def of(self, setting: str) -> list[Trial]:
        return [trial for trial in self.trials if trial.setting == setting]


def sweep_settings(evaluation: Evaluation, table: ViewTable, progress: Progress | None = None) -> Sweep:
    """Describe the frames once, then fit the model's own table again for each value and answer them."""
    described = list(_describe_drives(evaluation, progress))
    own = replace(evaluation.model.settings, threshold=evaluation.threshold, window=evaluation.window)
    changes = [(name, value) for name, values in VALUES.items() for value in sorted({*values, getattr(own, name)})]
    # Fitting uses all cores by itself, and much more memory than answering.
    recognizers = [_changed(evaluation.model, table, own, change) for change in shown(changes, "fits", None, progress)]

    def attempt(number: int) -> Trial:
        (setting, value), recognizer = changes[number], recognizers[number]
        answers = (_answer(recognizer, drive) for drive in described)
        trace, _ = trace_answers(recognizer.model.places, evaluation.drives, answers)
        return Trial(setting, value, value == getattr(own, setting), trace.figures(), trace.tradeoff())

    trials = process_map(attempt, range(len(changes)), batch_size=1)
    return Sweep(list(shown(trials, "trials", len(changes), progress)), sum(map(len, described)))


def _changed(model: Model, table: ViewTable, own: Settings, change: tuple[str, Any]) -> Recognizer:
    settings = replace(own, **dict([change]))
    needs_fit = replace(settings, window=own.window) != own
    return Recognizer(fit(table, settings) if needs_fit else model, settings.threshold, settings.window)


def _describe_drives(evaluation: Evaluation, progress: Progress | None) -> Iterator[list[tuple[Moment, Blocks]]]:
    """All the frames if they fit in `MOST_FRAMES`; otherwise the same share of each drive, from its first label on."""
    trace, model = evaluation.trace, evaluation.model
    describe, size = model.describer, model.settings.thumbnail_size

    def frames_of(drive: Drive, first: int, count: int) -> list[tuple[Moment, Blocks]]:
        results = map_frames(drive.recording, lambda picture: describe(thumbnail(picture, size)), progress, size)
        wanted = islice(results, first, first + count)
        return [(moment, blocks) for moment, blocks in wanted if not isinstance(blocks, ImageError)]

    for drive, frames in zip(evaluation.drives, trace.each_drive(), strict=True):
        first = int(np.argmax(trace.scored[frames])) if len(trace) > MOST_FRAMES else 0
        yield frames_of(drive, first, -(-(frames.stop - frames.start) * MOST_FRAMES // len(trace)))


def _answer(recognizer: Recognizer, frames: list[tuple[Moment, Blocks]]) -> Iterator[tuple[float, Answer]]:
    recognizer.reset()
    for moment, blocks in frames:
        yield moment.time_s, recognizer.follow(recognizer.project(blocks), moment.stamp_s)
