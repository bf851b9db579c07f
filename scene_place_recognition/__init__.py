"""Tell a mobile robot which room it is in, from one ordinary camera."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .errors import PlacesError
    from .recognition.answer import Answer
    from .recognition.recognizer import Recognizer

__version__ = "0.1.0"
__all__ = ["UNKNOWN", "Answer", "PlacesError", "Recognizer"]

UNKNOWN = "unknown"

# Loaded on first use, so that the programs can limit threads before numpy loads, and `--help` is quick.
_HOMES = {"Answer": ".recognition.answer", "PlacesError": ".errors", "Recognizer": ".recognition.recognizer"}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name], __name__), name)
