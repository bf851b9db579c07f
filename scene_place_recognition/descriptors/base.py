"""What a descriptor is: a thumbnail in, one block of numbers out."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping

import cv2

from ..arrays import Array
from ..settings import Settings

Arrays = Mapping[str, Array]
Sampler = Callable[[int, float], list[list[Array]]]
"""`sample(count, duration_s)`: that many stretches of the training drives, spread evenly, as lists of thumbnails."""


class Descriptor(ABC):
    """Turns the shared thumbnail into a vector of `length` numbers."""

    length: int

    grid = (1, 1)
    """The rows and columns of cells, if the vector is (channels, rows, columns). A grid lets a view be turned."""

    weight = 1.0
    """Its say in the comparison of two frames, and its share of the dimensions, beside the other descriptors."""

    spread = 0.4
    """The distance between the vectors of unrelated frames, as a share of their length. It is the yardstick by which
    a model's first descriptor tells whether the view has changed."""

    needs_colour = False
    """Whether it sees nothing in a grey frame."""

    def __init__(self, settings: Settings, learned: Arrays) -> None:  # noqa: B027
        """`learned` is what `learn` returned, perhaps read back from a model file."""

    @classmethod
    def learn(cls, settings: Settings, sample: Sampler) -> Arrays:
        """Return the arrays that the model must store for this descriptor. Called once, before any view is made."""
        return {}

    @abstractmethod
    def describe(self, thumbnail: Array) -> Array | None:
        """Describe a uint8 thumbnail, (height, width, 3) BGR or (height, width) grey.

        Returns (length,) float32 within float16's range, or None if this descriptor sees nothing in such a frame.
        """


def to_grey(thumbnail: Array) -> Array:
    return cv2.cvtColor(thumbnail, cv2.COLOR_BGR2GRAY) if thumbnail.ndim == 3 else thumbnail
