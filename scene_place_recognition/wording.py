"""Lists in messages, which must stay one line however large the building."""

from collections.abc import Iterable


def listed(items: Iterable[str], most: int) -> str:
    """`a, b, c and 4 more`"""
    items = list(items)
    return ", ".join(items[:most]) + (f" and {len(items) - most} more" if len(items) > most else "")
