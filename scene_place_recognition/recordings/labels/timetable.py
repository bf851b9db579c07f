"""Fitting a labels file's rows to the recording that they describe."""

import logging
from itertools import pairwise
from pathlib import Path

from ...errors import LabelError
from ...names import place_key
from .spans import Span, Spans
from .table import Row, read_rows

_CLOCK_TIMES_FROM_S = 1e8  # no recording lasts three years, and none is older than 1973
_UNITS_PER_SECOND = (1, 1e3, 1e6, 1e9)
_SHORTEST_S = 1e-3
_SLACK_S = 1.0  # people round the end up

logger = logging.getLogger(__name__)


def read_timetable(path: Path, recording: str, start_s: float, duration_s: float) -> Spans:
    """`start_s` is the recording's clock time, from which stamps copied out of a bag viewer are counted."""
    written = read_rows(path)
    rows = [
        row._replace(start_s=_from_start(row.start_s, start_s), end_s=_from_start(row.end_s, start_s))
        for row in written
    ]
    for row, as_written in zip(rows, written, strict=True):
        if start_s < _CLOCK_TIMES_FROM_S and _has_collapsed(as_written, row):
            raise LabelError(
                f"{path}: line {row.line}: these are times since 1970, and {recording} is not on that clock; "
                "write seconds from its start"
            )
        where = f"{path}: line {row.line}: {row.start_s:g} to {row.end_s:g} s"
        if row.end_s < row.start_s:
            raise LabelError(f"{where} is reversed: it ends before it starts")
        if row.start_s > duration_s or row.end_s < 0:
            raise LabelError(f"{where} is outside {recording}, which lasts {duration_s:.1f} s")
        if row.start_s < -_SLACK_S or row.end_s > duration_s + _SLACK_S:
            logger.warning("%s is clipped to %s, which lasts %.1f s", where, recording, duration_s)
    spans = [Span(max(row.start_s, 0), min(row.end_s, duration_s), row.place) for row in _in_order(path, rows)]
    return Spans(spans, str(path), duration_s)


def _from_start(time: float, start_s: float) -> float:
    """Viewers show stamps in seconds or in nanoseconds since 1970."""
    if time < _CLOCK_TIMES_FROM_S:
        return time
    readings_s = [round(time / unit - start_s, 6) for unit in _UNITS_PER_SECOND]
    return min(readings_s, key=abs)


def _has_collapsed(written: Row, read: Row) -> bool:
    """On a video's or a simulator's clock, seconds since 1970 pass for nanoseconds, and leave no span."""
    return _CLOCK_TIMES_FROM_S <= written.start_s < written.end_s and read.end_s - read.start_s < _SHORTEST_S


def _in_order(path: Path, rows: list[Row]) -> list[Row]:
    """Sort the rows, drop those that are exact repeats or take no time, and refuse overlaps."""
    distinct = {(row.start_s, row.end_s, place_key(row.place)): row for row in reversed(rows)}
    ordered = [distinct[key] for key in sorted(distinct) if key[0] < key[1]]
    if not ordered:
        raise LabelError(f"{path}: line {rows[0].line}: the span ends as it starts, and there is no other")
    for earlier, later in pairwise(ordered):
        if later.start_s < earlier.end_s:
            raise LabelError(
                f"{path}: line {later.line} ({later.place}, from {later.start_s:g} s) overlaps "
                f"line {earlier.line} ({earlier.place}, until {earlier.end_s:g} s)"
            )
    return ordered
