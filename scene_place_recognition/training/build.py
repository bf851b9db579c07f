"""Recordings -> a model file. `places train` and the builder node are both fronts on this."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ..errors import ModelError
from ..images import frame_size
from ..outputs import check_output
from ..progress import Progress
from ..recognition.model_file import save_model
from ..recognition.views import Site, Views, ViewTable
from ..recordings import open_drives
from ..settings import Settings
from .advice import Advice
from .describing import describe_recording
from .fitting import fit


def build_model(
    recordings: Sequence[str],
    output: Path,
    settings: Settings,
    labels: Sequence[Path] = (),
    topic: str | None = None,
    progress: Progress | None = None,
) -> Advice:
    drives = open_drives(recordings, labels, topic)
    check_output(output, [*labels, *(drive.recording.path for drive in drives)])
    places, columns, blocks = {}, [], []
    for index, drive in enumerate(drives):
        times_s, b = describe_recording(drive.recording, settings, progress)
        place = np.array([places.setdefault(p, len(places)) if p else -1 for p in drive.places_at(times_s)])
        keep = place >= 0
        columns.append([np.full(keep.sum(), index), times_s[keep], place[keep], drive.poses_at(times_s)[keep]])
        blocks.append({k: v[keep] for k, v in b.items()})
    if len(places) < 2:
        raise ModelError(f"{recordings[0]}: a model needs at least two places")
    size = frame_size(next(iter(drives[0].recording.frames())).picture)
    site = Site(tuple(places), tuple(d.name for d in drives), size, drives[0].pose_frame, drives[0].map_id)
    views = Views(*map(np.concatenate, zip(*columns, strict=True)))
    table = ViewTable(settings, {k: {} for k in blocks[0]}, site, views, {k: np.concatenate([b[k] for b in blocks]) for k in blocks[0]})
    save_model(output, fit(table, settings), table)
    return Advice(len(places))
