"""What the recogniser says of a frame."""

from dataclasses import dataclass

from ..arrays import Array


@dataclass(frozen=True)
class Answer:
    place: str
    """`best`, or `unknown` if the confidence is below the threshold."""
    best: str
    """The likeliest place, however unlikely."""
    confidence: float
    """The probability of `best`, from 0 to 1."""
    posterior: Array
    """(places,) in the order of `model.places`. What is missing from a sum of 1 belongs to no known place."""
    views: Array
    """Indices into `model.views` of the training views that match best, best first."""
    weights: Array
    """The share of the belief that each of those views holds."""
    usable: bool = True
    """False if the frame was blank, and so gave no evidence."""
    match: float | None = None
    """How well those views match: their mean log kernel, which is 0 for a stranger's best match. None with `parzen`."""
