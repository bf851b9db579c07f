"""What a recording holds, in plain values."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..errors import LabelError, RecordingError
from ..names import place_key
from .base import Camera, Recording
from .labels.spans import Spans
from .opening import open_source
from .poses import Track

if TYPE_CHECKING:
    from .bags.bag import Bag


def summarise_recording(path: Path, topic: str | None = None) -> dict[str, Any]:
    """The facts that `places info` shows. What would stop training is listed under `notes`, not raised."""
    source = open_source(path)
    summary = {"path": str(path), "kind": source.kind, "start_s": source.start_s, "duration_s": source.duration_s}
    summary |= {"cameras": [], "unusable": [], "topic": None, "labels": None, "poses": None, "map_id": "", "notes": []}
    return summary | (_cameras([source.camera]) if isinstance(source, Recording) else _bag(source, topic))


def _bag(bag: "Bag", topic: str | None) -> dict[str, Any]:
    from .bags.cameras import choose_camera, find_cameras
    from .bags.label_topic import read_labels
    from .bags.pose_topics import read_map_id, read_poses

    cameras, chosen, labels, notes = find_cameras(bag), "", None, []
    try:
        chosen = choose_camera(bag, cameras, topic).topic
    except RecordingError as error:
        if topic is not None:
            raise
        notes.append(str(error))
    try:
        labels = read_labels(bag, chosen)
    except LabelError as error:
        notes.append(str(error))
    track = read_poses(bag, chosen)
    return _cameras(cameras) | {
        "topic": chosen or None,
        "labels": _labels(labels) if labels else None,
        "poses": _poses(track) if track else None,
        "map_id": read_map_id(bag, chosen),
        "notes": [note.removeprefix(f"{bag.path}: ") for note in notes],
    }


def _cameras(cameras: list[Camera]) -> dict[str, Any]:
    rows = [asdict(camera) for camera in cameras]
    usable = [{key: value for key, value in row.items() if key != "problem"} for row in rows if not row["problem"]]
    return {"cameras": usable, "unusable": [row for row in rows if row["problem"]]}


def _labels(labels: Spans) -> dict[str, Any]:
    spellings: dict[str, str] = {}
    seconds: dict[str, float] = {}
    for start_s, end_s, place in labels.spans:
        name = spellings.setdefault(place_key(place), place)
        seconds[name] = round(seconds.get(name, 0.0) + end_s - start_s, 6)
    return {"topic": labels.source, "seconds": seconds}


def _poses(track: Track) -> dict[str, Any]:
    (left, bottom), (right, top) = track.poses[:, :2].min(axis=0).tolist(), track.poses[:, :2].max(axis=0).tolist()
    where = {"x_m": [left, right], "y_m": [bottom, top]}
    return {"source": track.source, "frame": track.frame, "count": len(track.times_s), **where}
