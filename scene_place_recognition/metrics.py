"""How good a run of answers is. Every argument is an array with one entry per frame; shares run from 0 to 1."""

from dataclasses import dataclass

import numpy as np

from .arrays import Array

DOORWAY_S = 1.0
"""A doorway belongs to both rooms: an answer is right if the camera was in that place this near in time."""

CALIBRATION_BINS = 10
_CLOCK_ROUNDING_S = 1e-6


def is_right(times_s: Array, truth: Array, answers: Array, drives: Array | None = None) -> Array:
    """(n,) bool: was the camera in the answered place within `DOORWAY_S` of the frame, on the same drive?

    `truth` and `answers` are both names or both numbers. `drives` numbers each frame's drive. Any order will do.
    """
    count = len(times_s)
    times_s = np.asarray(times_s, np.float64)
    if drives is not None and count:
        times_s = times_s + np.asarray(drives) * (np.ptp(times_s) + 2 * DOORWAY_S)
    order = np.argsort(times_s, kind="stable")
    reach_s = DOORWAY_S + _CLOCK_ROUNDING_S
    starts, stops = np.searchsorted(times_s[order], [times_s - reach_s, times_s + reach_s])
    # With the frames listed by place and then by time, "in this place during this span" is one range of the list.
    offsets = np.unique(np.concatenate([truth, answers]), return_inverse=True)[1].astype(np.int64) * count
    visits = np.sort(offsets[:count][order] + np.arange(count))
    right: Array = np.searchsorted(visits, offsets[count:] + stops) > np.searchsorted(visits, offsets[count:] + starts)
    return right


def share(flags: Array) -> float | None:
    """The share of flags that are set, or None if there are no flags."""
    return float(np.mean(flags)) if len(flags) else None


def flicker(places: Array, truth: Array, drives: Array) -> float:
    """Changes of the answer, to and from unknown too, per true change. Frames are in the order driven."""
    same_drive = drives[1:] == drives[:-1]
    answered, true = (int(np.sum((column[1:] != column[:-1]) & same_drive)) for column in (places, truth))
    return answered / max(true, 1)


@dataclass(frozen=True)
class Tradeoff:
    """Precision against coverage (fig. 9), with one entry for each threshold that matters, highest first."""

    thresholds: Array
    coverage: Array
    precision: Array

    @classmethod
    def of(cls, right: Array, confidence: Array, nameable: Array | None = None) -> "Tradeoff":
        """`nameable` marks the frames that should get a name (by default, all). Coverage counts only those."""
        nameable = np.ones(len(right), bool) if nameable is None else nameable
        order = np.argsort(-confidence, kind="stable")
        cuts = np.flatnonzero(np.diff(confidence[order], append=-1) < 0)  # a threshold cannot split equal confidences
        return cls(
            thresholds=confidence[order][cuts],
            coverage=np.cumsum(nameable[order])[cuts] / max(int(np.count_nonzero(nameable)), 1),
            precision=np.cumsum(right[order])[cuts] / (cuts + 1),
        )

    def coverage_at(self, precision: float) -> float:
        """The most frames that a threshold can label while this share of the labels is right."""
        return float(self.coverage[self.precision >= precision].max(initial=0))

    def at(self, threshold: float) -> tuple[float, float | None]:
        """Coverage and precision of the frames whose confidence is at least `threshold`."""
        cleared = np.count_nonzero(self.thresholds >= threshold)
        return (float(self.coverage[cleared - 1]), float(self.precision[cleared - 1])) if cleared else (0.0, None)


@dataclass(frozen=True)
class Reliability:
    """Whether confidence means what it says: for each of ten equal bins that holds frames, how many were right."""

    frames: Array
    confidence: Array
    accuracy: Array

    @classmethod
    def of(cls, right: Array, confidence: Array) -> "Reliability":
        bins = np.minimum(confidence * CALIBRATION_BINS, CALIBRATION_BINS - 1).astype(int)
        frames, claimed, achieved = (np.bincount(bins, weights) for weights in (None, confidence, right))
        used = frames > 0
        return cls(frames[used], claimed[used] / frames[used], achieved[used] / frames[used])

    @property
    def error(self) -> float:
        """The expected calibration error: the mean gap between confidence and accuracy."""
        return float(np.average(np.abs(self.accuracy - self.confidence), weights=self.frames))


@dataclass(frozen=True)
class Figures:
    """The scores of a run. A share is None where it has no frames to count.

    A frame is *taught* if its true place is one that the model knows. On any other frame, every name is wrong.
    """

    strict: float | None
    """Of the taught frames: the likeliest place is the frame's own label."""
    accuracy: float | None
    """Of the taught frames: the likeliest place is right, doorways allowed."""
    labelled: float | None
    """Of the taught frames: the answer is not unknown."""
    precision: float | None
    """Of all the frames that got a name: it is right."""
    at_95: float | None
    at_99: float | None
    miscal: float
    flicker: float
    false_names: float | None
    """Of the frames that are not taught: they got a wrong name instead of unknown."""


def measure(
    *, truth: Array, best: Array, right: Array, named: Array, confidence: Array, taught: Array, drives: Array
) -> Figures:
    """Score one frame or more. `truth` and `best` number the places from 0; `right` is `is_right` of `best`."""
    tradeoff = Tradeoff.of(right, confidence, taught)
    return Figures(
        strict=share((best == truth)[taught]),
        accuracy=share(right[taught]),
        labelled=share(named[taught]),
        precision=share(right[named]),
        at_95=tradeoff.coverage_at(0.95) if taught.any() else None,
        at_99=tradeoff.coverage_at(0.99) if taught.any() else None,
        miscal=Reliability.of(right, confidence).error,
        flicker=flicker(np.where(named, best, -1), truth, drives),
        false_names=share((named & ~right)[~taught]),
    )
