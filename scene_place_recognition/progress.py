"""How long jobs show their progress, without knowing whether a terminal or a ROS log is watching."""

from collections.abc import Iterable
from typing import Protocol, TypeVar

T = TypeVar("T")


class Progress(Protocol):
    def __call__(self, items: Iterable[T], title: str, total: int | None, /) -> Iterable[T]:
        """Pass `items` through, and show how many of `total` have gone by."""


def shown(items: Iterable[T], title: str, total: int | None, progress: Progress | None) -> Iterable[T]:
    return progress(items, title, total) if progress else items
