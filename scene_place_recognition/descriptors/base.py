"""What a descriptor is: a thumbnail in, one block of numbers out."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping

from ..arrays import Array
from ..settings import Settings

Arrays = Mapping[str, Array]
Sampler = Callable[[int, float], list[list[Array]]]
"""`sample(count, duration_s)`: that many stretches of the training drives, spread evenly, as lists of thumbnails."""


class Descriptor(ABC):
    """Turns the shared thumbnail into a vector of `length` numbers."""

    length: int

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
