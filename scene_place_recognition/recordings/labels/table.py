"""The rows of a labels file, `start,end,place`, however a spreadsheet or a person saved them."""

import csv
import re
from collections.abc import Iterator
from io import StringIO
from pathlib import Path
from typing import NamedTuple

from ...errors import LabelError
from ...names import place_key, place_name, tidy_name
from ...spreadsheets import from_cell
from ...text_files import read_text
from .times import is_time, read_seconds

_DELIMITERS = ("\t", ";", ",", "|", " ")
_HEADINGS = (("start", "begin", "from"), ("end", "stop", "to"), ("place", "label", "room", "location", "name"))
_OTHER_UNITS = re.compile(r"(?<![a-z])(ms|ns|us|min|minutes|milliseconds|nanoseconds|frames?)(?![a-z])")

Line = tuple[int, list[str]]


class Row(NamedTuple):
    line: int
    start_s: float
    end_s: float
    place: str


class Layout(NamedTuple):
    """The line after which the rows come, their columns of start, end and place, and how many columns they have."""

    heading_line: int
    delimiter: str
    columns: list[int]
    width: int


def read_rows(path: Path) -> list[Row]:
    """Return the rows that name a place, with their times as written."""
    text = read_text(path, LabelError)
    try:
        layout = _find_layout(text)
        lines = [line for line in _split(text, layout.delimiter) if line[0] > layout.heading_line]
        rows = [row for line in lines if (row := _read_row(line, layout))]
        if not rows:
            raise LabelError("no row names a place")
    except LabelError as error:
        raise LabelError(f"{path}: {error}") from None
    plain = {place_key(row.place) + ".": row.place for row in rows}  # phones and editors add the full stop
    return [row._replace(place=plain.get(place_key(row.place), row.place)) for row in rows]


def _split(text: str, delimiter: str) -> Iterator[Line]:
    """Yield the lines that are neither empty nor comments."""
    reader = csv.reader(StringIO(text), delimiter=delimiter, skipinitialspace=True)
    number = 1
    try:
        for cells in reader:
            if any(map(tidy_name, cells)) and not _is_comment(cells):
                yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        raise LabelError(f"line {number}: {error}") from None


def _is_comment(cells: list[str]) -> bool:
    """A spreadsheet's `#VALUE!`, a room called `#3` and a column headed `#` start in the same way."""
    if cells[0].startswith("```"):  # copied out of a Markdown page
        return True
    if not cells[0].startswith("#") or _heading_columns(cells):
        return False
    return cells[0].startswith("# ") or not any(map(is_time, cells[1:]))


def _find_layout(text: str) -> Layout:
    """The delimiter is the one that soonest gives a row of headings or, failing that, two times and a name."""
    layouts = [layout for delimiter in _DELIMITERS if (layout := _layout_with(text, delimiter))]
    if not layouts:
        raise LabelError("found no rows of `start,end,place`, such as `0,12.5,kitchen`")
    return min(layouts, key=lambda layout: (layout.delimiter == " ", layout.heading_line))


def _layout_with(text: str, delimiter: str) -> Layout | None:
    before = 0
    for number, cells in _split(text, delimiter):
        if columns := _heading_columns(cells):
            if any(_OTHER_UNITS.search(cells[column].lower()) for column in columns[:2]):
                raise LabelError(f"line {number}: start and end must be in seconds, not {cells[columns[0]]!r}")
            return Layout(number, delimiter, columns, len(cells))
        if len(cells) >= 3 and is_time(cells[0]) and is_time(cells[1]):
            return Layout(before, delimiter, [0, 1, 2], 3)
        if not any(map(is_time, cells[:2])):  # a title, and not a first row with a slip in it
            before = number
    return None


def _heading_columns(cells: list[str]) -> list[int] | None:
    words = [re.split(r"[\W_]|time", place_key(cell).lstrip("'"))[0] for cell in cells]
    columns = [next((words.index(name) for name in names if name in words), -1) for names in _HEADINGS]
    return columns if -1 not in columns else None


def _read_row(line: Line, layout: Layout) -> Row | None:
    number, cells = line
    if _heading_columns(cells) == layout.columns:  # two files joined
        return None
    try:
        if any(map(tidy_name, cells[layout.width :])):
            raise LabelError(
                f"{len(cells)} cells where {layout.width} are expected; "
                f"put quotes round a name or a time that holds {layout.delimiter!r}"
            )
        if len(cells) <= max(layout.columns):
            raise LabelError("a row needs a start, an end and a place")
        start, end, name = (cells[column] for column in layout.columns)
        if "\n" in name.strip() and layout.delimiter in name:
            raise LabelError("a quotation mark is never closed")
        times_s = read_seconds(start), read_seconds(end)
        return Row(number, *times_s, place_name(from_cell(name.strip()))) if tidy_name(name) else None
    except LabelError as error:
        raise LabelError(f"line {number}: {error}") from None
