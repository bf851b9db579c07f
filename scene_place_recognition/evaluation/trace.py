"""What was answered beside what was true, frame by frame."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..arrays import Array
from ..metrics import Figures, Tradeoff, is_right, measure
from ..names import place_key

NO_LABEL = -1


class PlaceNumbers:
    """Numbers the model's places in its own order, and after them any others that the labels mention."""

    def __init__(self, taught: Sequence[str]) -> None:
        self.names = list(taught)
        self._by_key = {place_key(name): number for number, name in enumerate(taught)}

    def of(self, names: Sequence[str | None]) -> Array:
        numbers = {name: self._number(name) for name in dict.fromkeys(names)}
        return np.array([numbers[name] for name in names], np.int32)

    def _number(self, name: str | None) -> int:
        if name is None:
            return NO_LABEL
        number = self._by_key.setdefault(place_key(name), len(self.names))
        if number == len(self.names):
            self.names.append(name)
        return number


@dataclass(frozen=True)
class Trace:
    """Each array is (frames,), drive after drive in the order driven. Places and drives are indices of their names."""

    places: tuple[str, ...]
    taught_count: int
    """The first this many places are the model's. In the others, the right answer is unknown."""
    drives: tuple[str, ...]
    drive: Array
    time_s: Array
    truth: Array
    """`NO_LABEL` where the labels say nothing. Those frames are drawn but not scored."""
    best: Array
    named: Array
    """Whether `best` was given as the answer, rather than unknown."""
    confidence: Array

    def __len__(self) -> int:
        return len(self.time_s)

    def select(self, frames: Array | slice) -> "Trace":
        columns = {name: getattr(self, name)[frames] for name in ("drive", "time_s", "truth", "best", "named")}
        return replace(self, confidence=self.confidence[frames], **columns)

    def each_drive(self) -> list[slice]:
        """The frames of each drive."""
        bounds = np.searchsorted(self.drive, np.arange(len(self.drives) + 1)).tolist()
        return list(map(slice, bounds, bounds[1:]))

    @cached_property
    def scored(self) -> Array:
        return np.not_equal(self.truth, NO_LABEL)

    @cached_property
    def taught(self) -> Array:
        return np.logical_and(self.scored, self.truth < self.taught_count)

    @cached_property
    def right(self) -> Array:
        """Whether `best` is right, doorways allowed."""
        return np.logical_and(self.scored, is_right(self.time_s, self.truth, self.best, self.drive))

    @cached_property
    def wrong(self) -> Array:
        return np.logical_and(self.scored, ~self.right)

    @cached_property
    def duration_s(self) -> Array:
        """How long each answer stood: until the next frame, or one usual frame interval where there is a gap."""
        steps_s = np.diff(self.time_s)
        usual_s = float(np.median(steps_s[steps_s > 0])) if np.any(steps_s > 0) else 1.0
        continues = (np.diff(self.drive) == 0) & (steps_s >= 0) & (steps_s < 10 * usual_s)
        return np.append(np.where(continues, steps_s, usual_s), usual_s)

    def runs(self, *columns: Array) -> tuple[Array, Array]:
        """The first frame, and the one past the last, of each stretch of a drive in which no column changes."""
        changes = np.any([column[1:] != column[:-1] for column in (self.drive, *columns)], axis=0)
        bounds = np.concatenate([[0], np.flatnonzero(changes) + 1, [len(self)]])
        return bounds[:-1], bounds[1:]

    def tradeoff(self) -> Tradeoff:
        return Tradeoff.of(self.right[self.scored], self.confidence[self.scored], self.taught[self.scored])

    def figures(self) -> Figures:
        """The scores. At least one frame must have a label."""
        columns = {name: getattr(self, name)[self.scored] for name in ("truth", "best", "right", "named", "confidence")}
        return measure(taught=self.taught[self.scored], drives=self.drive[self.scored], **columns)
