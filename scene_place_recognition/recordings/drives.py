"""Recordings together with their labels and poses: what training and evaluation read."""

import logging
import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from ..arrays import Array
from ..errors import LabelError
from ..names import place_key, place_name
from .base import Recording
from .labels.areas import Areas, read_areas
from .labels.spans import Span, Spans
from .labels.timetable import read_timetable
from .opening import open_recording
from .pairing import has_labels, is_areas, pair_files

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Drive:
    """`spellings` maps each place's key to the way in which the run first wrote it."""

    recording: Recording
    labels: Spans | Areas
    spellings: dict[str, str]

    @property
    def name(self) -> str:
        return self.recording.name

    @property
    def pose_frame(self) -> str:
        return self.recording.track.frame if self.recording.track else ""

    @cached_property
    def map_id(self) -> str:
        return self.recording.read_map_id()

    def places_at(self, times_s: Array) -> list[str | None]:
        """The place at each of the (n,) times, or None where the drive is unlabelled."""
        names = [*(self.spellings[place_key(place)] for place in self.labels.places), None]
        return [names[index] for index in self.labels.indices_at(np.asarray(times_s, float))]

    def poses_at(self, times_s: Array) -> Array:
        """Return (n, 3): x, y and yaw in `pose_frame`, or NaN where they are unknown."""
        track = self.recording.track
        return track.poses_at(np.asarray(times_s, float)) if track else np.full((len(times_s), 3), np.nan)


def open_drives(recordings: Sequence[str], labels: Sequence[Path] = (), topic: str | None = None) -> list[Drive]:
    """Open each recording with its labels: a name given as `kitchen=PATH`, a file of `labels`, or its own."""
    arguments = [split_argument(argument) for argument in recordings]
    opened = [open_recording(path, topic) for _, path in arguments]
    unnamed = [recording for (place, _), recording in zip(arguments, opened, strict=True) if place is None]
    files = pair_files(unnamed, [Path(file) for file in labels])
    spellings: dict[str, str] = {}
    drives = []
    for (place, _), recording in zip(arguments, opened, strict=True):
        found = _whole(recording, place) if place else _read_labels(recording, files.get(recording))
        for name in found.places:
            spellings.setdefault(place_key(name), name)
        drives.append(Drive(recording, found, spellings))
    return drives


def split_argument(argument: str | Path) -> tuple[str | None, Path]:
    """Split `kitchen=PATH` into the place and the path. Either may hold `=`, so what exists decides."""
    text = str(argument)
    splits = [(text[:at], Path(text[at + 1 :])) for at in range(1, len(text) - 1) if text[at] == "="]
    if not splits or os.path.exists(text):
        return None, Path(text)
    # Shells leave a `~` after `=` alone.
    splits = [(place, Path(os.path.expanduser(path))) for place, path in splits]
    place, path = next((split for split in splits if os.path.exists(split[1])), splits[0])
    try:
        return place_name(place), path
    except LabelError as error:
        raise LabelError(f"{text}: {error}") from None


def _whole(recording: Recording, place: str) -> Spans:
    return Spans([Span(0.0, recording.duration_s, place)], "the command line", recording.duration_s)


def _read_labels(recording: Recording, file: Path | None) -> Spans | Areas:
    if file is None:
        if recording.labels is None:
            raise LabelError(
                f"{recording.path}: no labels; give a labels file (`places label` helps to make one), "
                f"record place_label, or name one place for all of it, as in kitchen={recording.path}"
            )
        return recording.labels
    labels = _read_file(recording, file)
    if has_labels(recording):
        logger.warning("%s: using %s instead of the labels in the bag", recording.path, file)
    return labels


def _read_file(recording: Recording, file: Path) -> Spans | Areas:
    if not is_areas(file):
        return read_timetable(file, str(recording.path), recording.start_s, recording.duration_s)
    if recording.track is None:
        raise LabelError(
            f"{recording.path}: has no poses on the map (amcl_pose, or map to base_link), which {file} needs"
        )
    return read_areas(file, recording.track)
