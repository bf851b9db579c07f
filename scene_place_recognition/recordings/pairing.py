"""Deciding which labels file goes with which recording."""

from pathlib import Path

from ..errors import LabelError
from .base import Recording
from .labels.areas import AREA_SUFFIXES


def pair_files(recordings: list[Recording], files: list[Path]) -> dict[Recording, Path]:
    """A file named after a recording goes to it.

    The others go to the recordings that have no labels of their own or, if they do not fit those, to all.
    """
    pairs, spare = {}, []
    for file in files:
        namesakes = [recording for recording in recordings if _is_named_after(file, recording)]
        if len(namesakes) == 1 and namesakes[0] not in pairs and not is_areas(file):
            pairs[namesakes[0]] = file
        else:
            spare.append(file)
    if not spare:
        return pairs
    left = [recording for recording in recordings if recording not in pairs]
    if not left:
        raise LabelError(f"{spare[0]}: no recording is left for this file to label")
    wanting = [recording for recording in left if not has_labels(recording)]
    if dealt := _deal(spare, wanting) or _deal(spare, left):
        return pairs | dealt
    names = ", ".join(str(recording.path) for recording in wanting or left)
    raise LabelError(
        f"{', '.join(map(str, spare))}: cannot tell which labels go with which of {names}; "
        "give --labels once for each, in the same order, or name each file after its recording"
    )


def is_areas(file: Path) -> bool:
    return file.suffix.lower() in AREA_SUFFIXES


def has_labels(recording: Recording) -> bool:
    try:
        return recording.labels is not None
    except LabelError:  # a file is the way round labels that cannot be used
        return False


def _deal(files: list[Path], recordings: list[Recording]) -> dict[Recording, Path]:
    """One file each, in order; but a single file of polygons serves all the recordings that have poses."""
    areas, timetables = [file for file in files if is_areas(file)], [file for file in files if not is_areas(file)]
    if len(areas) == 1:
        unposed = [recording for recording in recordings if timetables and recording.track is None]
        if len(timetables) == len(unposed) < len(recordings):
            return dict.fromkeys(recordings, areas[0]) | dict(zip(unposed, timetables, strict=True))
    return dict(zip(recordings, files, strict=True)) if len(files) == len(recordings) else {}


def _is_named_after(file: Path, recording: Recording) -> bool:
    """`monday.csv` and `monday_labels.csv` are named after `monday` and `monday.mp4`."""
    names = (recording.name, Path(recording.name).stem)
    return any(file.stem == name + ending for name in names for ending in ("", "_labels", "-labels", ".labels"))
