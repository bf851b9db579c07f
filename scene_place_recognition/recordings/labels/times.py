"""Times as people type them into a labels file."""

import re

from ...errors import LabelError
from ...names import place_key

_NUMBER = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)"
_SECONDS = re.compile(rf"([+-]?{_NUMBER}(?:e[+-]?[0-9]{{1,2}})?) ?(?:s|secs?|seconds?)?")
_CLOCK = re.compile(r"(?:([0-9]+):(?=[0-5]?[0-9]:))?([0-9]+):([0-5]?[0-9](?:\.[0-9]+)?)")
_GROUPED = re.compile(r"[0-9]{1,3}([,. '])[0-9]{3}(?:\1[0-9]{3})*((?!\1)[.,][0-9]+)?")
_MAX_LENGTH = 40


def read_seconds(cell: str) -> float:
    """Read `83.5`, `83,5`, `83.5 s`, `1:23.5`, `0:01:23.5` or `1,083.5`."""
    text = place_key(cell).replace("\u2212", "-").removeprefix("'")[: _MAX_LENGTH + 1]
    grouped = _GROUPED.fullmatch(text)
    if grouped and (grouped[2] or grouped[1] in " '" or text.count(grouped[1]) > 1):
        text = text.replace(grouped[1], "")
    text = text.replace(",", ".")
    if len(text) <= _MAX_LENGTH:
        if seconds := _SECONDS.fullmatch(text):
            return float(seconds[1])
        if clock := _CLOCK.fullmatch(text):
            return 3600 * int(clock[1] or 0) + 60 * int(clock[2]) + float(clock[3])
    raise LabelError(f"{cell[:_MAX_LENGTH]!r} is not a time; write seconds, such as 83.5 or 1:23.5")


def is_time(cell: str) -> bool:
    try:
        read_seconds(cell)
    except LabelError:
        return False
    return True
