"""How well a model will do, from a drive that a model of the other drives has not seen."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..metrics import is_right, share
from ..recognition.recognizer import Recognizer
from ..recognition.views import ViewTable
from ..settings import Settings
from .fitting import fit

_FEWEST_VIEWS = 30
_MOST_VIEWS = 3000


@dataclass(frozen=True)
class Estimate:
    """Shares of the views of `drive`: those whose best place is right, those named, and the named that are right."""

    drive: str
    accuracy: float
    labelled: float
    precision: float | None


def estimate_accuracy(table: ViewTable, settings: Settings) -> Estimate | None:
    """Leave out the last drive that the others can answer, if there is one.

    Leaving out part of one drive would say little: its neighbouring frames match too well, and the rest not at all.
    """
    views = table.views
    for drive in np.unique(views.drive)[::-1]:
        is_held = views.drive == drive
        taught = np.unique(views.place[~is_held])
        rows = np.flatnonzero(is_held & np.isin(views.place, taught))[:_MOST_VIEWS]
        if len(rows) >= _FEWEST_VIEWS and np.ptp(views.place[rows]) and not _is_repeated(table, rows, is_held):
            return _answer(Recognizer(fit(table[~is_held], settings)), table[rows])
    return None


def _is_repeated(table: ViewTable, rows: Array, is_held: Array) -> bool:
    """Whether another drive has the very same frames, as when a recording is given twice."""
    block = next(iter(table.blocks.values()))
    view = block[rows[len(rows) // 2]]
    return bool((block[~is_held & (block[:, 0] == view[0])] == view).all(axis=1).any())


def _answer(recognizer: Recognizer, held: ViewTable) -> Estimate:
    answers = []
    for row, time_s in enumerate(held.views.time_s):
        blocks = {name: b[row].astype(np.float32) for name, b in held.blocks.items() if not np.isnan(b[row, 0])}
        answers.append(recognizer.follow(recognizer.project(blocks), time_s))
    right = is_right(held.views.time_s, held.views.place, np.array([answer.posterior.argmax() for answer in answers]))
    named = np.array([answer.place == answer.best for answer in answers])
    return Estimate(held.site.drives[held.views.drive[0]], right.mean(), named.mean(), share(right[named]))
