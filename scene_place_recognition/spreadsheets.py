"""Place names in CSV files: a spreadsheet must show `=1+1` as text, not work it out."""

import re

_FORMULA = re.compile(r"'*[=+\-@]")


def to_cell(name: str) -> str:
    """Put an apostrophe before a name that a spreadsheet would take for a formula. Other names are unchanged."""
    return f"'{name}" if _FORMULA.match(name) else name


def from_cell(cell: str) -> str:
    """Undo `to_cell`."""
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell
