"""Labelled drives -> a table of views."""

import logging
from collections.abc import Sequence

import numpy as np

from ..arrays import Array
from ..descriptors import descriptor_class
from ..descriptors.base import Arrays
from ..descriptors.change import is_blank
from ..errors import ImageError, LabelError, RecordingError
from ..images import Picture, thumbnail
from ..names import place_key
from ..progress import Progress
from ..recognition.views import MAX_VIEWS, Site, Views, ViewTable
from ..recordings import Drive
from ..settings import Settings
from ..wording import listed
from .describing import describe_recording
from .frame_map import map_frames

logger = logging.getLogger(__name__)

_NOTABLE_S = 1.0
_STRETCHES_NAMED = 3


def learn_descriptors(drives: Sequence[Drive], settings: Settings, progress: Progress | None) -> dict[str, Arrays]:
    """Let each descriptor learn what it needs before any view is made."""

    def sample(count: int, duration_s: float) -> list[list[Array]]:
        total_s = sum(drive.recording.duration_s for drive in drives) or 1
        shares = (max(round(count * drive.recording.duration_s / total_s), 1) for drive in drives)
        found = (_stretches(d, n, duration_s, settings, progress) for d, n in zip(drives, shares, strict=True))
        return [stretch for stretches in found for stretch in stretches]

    return {name: descriptor_class(name).learn(settings, sample) for name in settings.descriptors}


def _stretches(
    drive: Drive, count: int, duration_s: float, settings: Settings, progress: Progress | None
) -> list[list[Array]]:
    starts_s = np.linspace(0, max(drive.recording.duration_s - duration_s, 0), count)
    stretches: list[list[Array]] = [[] for _ in starts_s]

    def holding(time_s: float) -> list[list[Array]]:
        return stretches[np.searchsorted(starts_s, time_s - duration_s) : np.searchsorted(starts_s, time_s, "right")]

    def shrink(picture: Picture | Array) -> Array:
        return thumbnail(picture, settings.thumbnail_size)

    frames = map_frames(drive.recording, shrink, progress, settings.thumbnail_size, lambda t: bool(holding(t)))
    for moment, small in frames:
        if not isinstance(small, ImageError) and not is_blank(small):
            for stretch in holding(moment.time_s):
                stretch.append(small)
    return stretches


def collect_views(drive: Drive, settings: Settings, learned: dict[str, Arrays], progress: Progress | None) -> ViewTable:
    """Describe one drive, and keep the frames that are labelled and not blank."""
    recording = drive.recording
    if recording.duration_s > MAX_VIEWS * settings.view_period_s and (recording.frame_count or 0) > MAX_VIEWS:
        raise RecordingError(f"{recording.path}: it would give more than the limit of {MAX_VIEWS:,} views")
    times_s, blocks = describe_recording(recording, settings, progress, learned)
    if not len(times_s):
        raise RecordingError(f"{recording.path}: no frame shows anything; was the camera covered?")
    names = drive.places_at(times_s)
    places = tuple(name for name in dict.fromkeys(names) if name)
    if not places:
        raise LabelError(f"{recording.path}: no frame that shows anything has a label")
    if lost := [name for key in drive.labels.places if (name := drive.spellings[place_key(key)]) not in places]:
        logger.warning("%s: no usable frame of %s", recording.path, ", ".join(dict.fromkeys(lost)))
    numbers = {name: number for number, name in enumerate(places)}
    place = np.array([numbers[name] if name else -1 for name in names], np.int32)
    _report_unlabelled(drive, times_s, place < 0)
    pose = drive.poses_at(times_s)
    has_poses = not np.isnan(pose).all()
    on_map = (drive.pose_frame, drive.map_id) if has_poses else ("", "")
    site = Site(places, (drive.name,), (recording.camera.width, recording.camera.height), *on_map)
    table = ViewTable(settings, learned, site, Views(np.zeros_like(place), times_s, place, pose), blocks)
    return table if place.min() >= 0 else table[place >= 0]


def _report_unlabelled(drive: Drive, times_s: Array, is_unlabelled: Array) -> None:
    edges = np.flatnonzero(np.diff(is_unlabelled, prepend=False, append=False)).reshape(-1, 2)
    spans_s = [span for span in times_s[np.minimum(edges, len(times_s) - 1)] if np.ptp(span) >= _NOTABLE_S]
    if spans_s:
        when = listed((f"{start:.0f} to {end:.0f} s" for start, end in spans_s), _STRETCHES_NAMED)
        total_s = np.diff(spans_s).sum()
        logger.warning("%s: %.0f s are unlabelled and left out (%s)", drive.recording.path, total_s, when)
