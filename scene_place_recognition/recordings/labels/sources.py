"""Deciding which labels go with which recording."""

from collections.abc import Sequence
from pathlib import Path

from ...errors import LabelError
from .areas import AREA_SUFFIXES


def pair_files(recordings: dict[int, Path], labelled: set[int], files: Sequence[Path]) -> dict[int, Path]:
    """Give each labels file to a recording, by the recording's number.

    A file named after a recording goes to it. The others go, in order, to the recordings that are not `labelled`
    already, or to all of them if there is a file for each. One file of polygons serves any number of recordings.
    """
    pairs, spare = {}, []
    for file in files:
        namesakes = [number for number, path in recordings.items() if _same_name(path, file)]
        if len(namesakes) == 1 and namesakes[0] not in pairs and not is_areas(file):
            pairs[namesakes[0]] = file
        else:
            spare.append(file)
    if not spare:
        return pairs
    left = [number for number in recordings if number not in pairs]
    wanting = [number for number in left if number not in labelled]
    for numbers in (wanting, left):
        if numbers and len(spare) == 1 and is_areas(spare[0]):
            return pairs | dict.fromkeys(numbers, spare[0])
        if len(numbers) == len(spare):
            return pairs | dict(zip(numbers, spare, strict=True))
    names = ", ".join(str(recordings[number]) for number in wanting or left)
    if not names:
        raise LabelError(f"{spare[0]}: no recording is left for this file to label")
    raise LabelError(
        f"{', '.join(map(str, spare))}: cannot tell which labels go with which of {names}; "
        "give --labels once for each, in the same order, or name each file after its recording"
    )


def is_areas(file: Path) -> bool:
    return file.suffix.lower() in AREA_SUFFIXES


def _same_name(recording: Path, file: Path) -> bool:
    """`monday.csv` and `monday_labels.csv` are named after `monday` and `monday.mp4`."""
    names = {recording.resolve().name, recording.resolve().stem}
    return any(file.stem == name + ending for name in names for ending in ("", "_labels", "-labels", ".labels"))
