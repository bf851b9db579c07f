"""Place names as people type them."""

import unicodedata

from . import UNKNOWN
from .errors import LabelError

MAX_NAME_LENGTH = 200
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff\x00"))


def tidy_name(text: str) -> str:
    """Drop stray spaces and invisible marks, and write accents in one way."""
    return " ".join(unicodedata.normalize("NFC", text).translate(_INVISIBLE).split())


def place_key(text: str) -> str:
    """Two names with the same key are one place: letter case and full-width forms make no difference."""
    return tidy_name(unicodedata.normalize("NFKC", text)).casefold()


def place_name(text: str) -> str:
    """Return the tidied name, or say why a place cannot be called that."""
    name = tidy_name(text)
    if not name:
        raise LabelError("a place needs a name")
    if place_key(name) == UNKNOWN:
        raise LabelError(f"the name {name!r} is reserved for 'not sure'; rename the place, or leave it unlabelled")
    if len(name) > MAX_NAME_LENGTH:
        raise LabelError(f"the name {name[:20]!r}... is longer than {MAX_NAME_LENGTH} characters")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise LabelError(f"the name {name!r} holds a control character, or bytes that are not UTF-8")
    return name
