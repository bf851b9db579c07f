"""How well a model will do, from drives that a model of the other drives has not seen."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..metrics import is_right, share
from ..recognition.answer import Answer
from ..recognition.recognizer import Recognizer
from ..recognition.views import ViewTable
from ..settings import Settings
from .fitting import fit

_FEWEST_VIEWS = 30
_MOST_VIEWS = 3000


@dataclass(frozen=True)
class Estimate:
    """Shares of the views of `drives`: those whose best place is right, those named, and the named that are right."""

    drives: tuple[str, ...]
    places: int
    """How many places those views are of."""
    accuracy: float
    labelled: float
    precision: float | None


def estimate_accuracy(table: ViewTable, settings: Settings) -> Estimate | None:
    """Leave out whole drives, and answer them with a model of the others, if places were driven through twice.

    Leaving out part of one drive would say little: its neighbouring frames match too well, and the rest not at all.
    """
    views = table.views
    is_held = np.isin(views.drive, _drives_to_hold(table))
    rows = np.flatnonzero(is_held & np.isin(views.place, views.place[~is_held]))
    if len(rows) < _FEWEST_VIEWS or not np.ptp(views.place[rows]):
        return None
    return _score(Recognizer(fit(table[~is_held], settings)), table[_start_of_each_place(views.place, rows)])


def _drives_to_hold(table: ViewTable) -> list[int]:
    """From the last drive back, each that tests a further place and leaves all the tested places taught."""
    views = table.views
    visits = np.zeros((views.drive.max() + 1, len(table.site.places)), bool)
    visits[views.drive, views.place] = True
    teachers, is_tested, held = visits.sum(axis=0), np.zeros(visits.shape[1], bool), []
    for drive in reversed(range(len(visits))):
        is_taught = teachers > visits[drive]
        tests = visits[drive] & is_taught
        if (tests & ~is_tested).any() and is_taught[is_tested].all() and not _is_repeated(table, drive):
            teachers, is_tested = teachers - visits[drive], is_tested | tests
            held.append(drive)
    return held


def _is_repeated(table: ViewTable, drive: int) -> bool:
    """Whether another drive has the very same frames, as when a recording is given twice with different labels."""
    block, is_own = next(iter(table.blocks.values())), table.views.drive == drive
    rows = np.flatnonzero(is_own)
    view = block[rows[len(rows) // 2]]
    return bool((block[~is_own & (block[:, 0] == view[0])] == view).all(axis=1).any())


def _start_of_each_place(place: Array, rows: Array) -> Array:
    """Few enough rows to answer quickly: the same share of each place, in unbroken stretches for the filters."""
    kept_share = min(_MOST_VIEWS / len(rows), 1)
    by_place = (rows[place[rows] == index] for index in np.unique(place[rows]))
    return np.sort(np.concatenate([own[: max(round(kept_share * len(own)), 1)] for own in by_place]))


def _score(recognizer: Recognizer, held: ViewTable) -> Estimate:
    views = held.views

    def answer(row: int, time_s: float) -> Answer:
        blocks = {name: b[row].astype(np.float32) for name, b in held.blocks.items() if not np.isnan(b[row, 0])}
        return recognizer.follow(recognizer.project(blocks), time_s)

    answers = [answer(*step) for step in enumerate(views.timeline_s())]  # its gaps reset the recogniser
    right = is_right(views.time_s, views.place, np.array([one.posterior.argmax() for one in answers]), views.drive)
    named = np.array([one.place == one.best for one in answers])
    drives = tuple(held.site.drives[drive] for drive in np.unique(views.drive))
    return Estimate(drives, len(np.unique(views.place)), right.mean(), named.mean(), share(right[named]))
