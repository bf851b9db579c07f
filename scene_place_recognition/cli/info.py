"""`places info`: what a recording or a model holds."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from .drive_options import topic_option
from .options import PATH

Section = tuple[str, list[str]]
_ZIP_MAGIC = b"PK\x03\x04"


@click.command()
@click.argument("path", type=PATH, metavar="MODEL_OR_RECORDING")
@topic_option
@click.option("--json", "as_json", is_flag=True, help="Print the same facts as JSON.")
def info(path: Path, topic: str | None, as_json: bool) -> None:
    """Show a recording's cameras, labels and poses, or a model's places."""
    if _is_model(path):
        from ..recognition.summary import summarise_model

        summary = summarise_model(path)
        sections = _model_sections(summary)
    else:
        from ..recordings.summary import summarise_recording

        summary = summarise_recording(path, topic)
        sections = _recording_sections(summary)
    click.echo(json.dumps(summary, indent=2) if as_json else _as_text(list(sections)))


def _is_model(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return file.read(len(_ZIP_MAGIC)) == _ZIP_MAGIC or path.suffix == ".npz"
    except OSError:
        return False


def _as_text(sections: list[Section]) -> str:
    width = max(len(title) for title, _ in sections) + 2
    return "\n".join(
        f"{'' if index else title:{width}}{line}"
        for title, lines in sections
        for index, line in enumerate(lines or ["none"])
    )


def _model_sections(summary: dict[str, Any]) -> Iterator[Section]:
    for key, value in summary.items():
        if isinstance(value, dict):
            yield key.replace("_", " "), [f"{name}: {_plain(entry)}" for name, entry in value.items()]
        else:
            yield key.replace("_", " "), [_plain(value)]


def _plain(value: object) -> str:
    if isinstance(value, list | tuple):
        value = ", ".join(map(_plain, value))
    return f"{value:g}" if isinstance(value, float) else str(value) or "none"


def _recording_sections(summary: dict[str, Any]) -> Iterator[Section]:
    yield "recording", [f"{summary['path']} ({summary['kind']}, {summary['duration_s']:.1f} s)"]
    yield "cameras", [_camera_line(camera, summary) for camera in summary["cameras"]]
    if summary["unusable"]:
        yield "not usable", [f"{camera['topic']}: {camera['problem']}" for camera in summary["unusable"]]
    yield "labels", _label_lines(summary["labels"], summary["duration_s"]) if summary["labels"] else []
    yield "poses", [_pose_line(summary["poses"])] if summary["poses"] else []
    if summary["map_id"]:
        yield "map", [summary["map_id"]]
    if summary["notes"]:
        yield "note", summary["notes"]


def _camera_line(camera: dict[str, Any], summary: dict[str, Any]) -> str:
    facts = f"{camera['width']}x{camera['height']} {camera['encoding'].strip()}, {camera['frames']:,} frame"
    facts += "" if camera["frames"] == 1 else "s"
    is_chosen = len(summary["cameras"]) > 1 and camera["topic"] == summary["topic"]
    return f"{camera['topic']}  {facts}{' (the one that is used)' if is_chosen else ''}".lstrip()


def _label_lines(labels: dict[str, Any], duration_s: float) -> list[str]:
    unlabelled_s = max(duration_s - sum(labels["seconds"].values()), 0)
    places = [f"{seconds:7.1f} s  {place}" for place, seconds in labels["seconds"].items()]
    return [f"{labels['topic']}, with {unlabelled_s:.1f} s unlabelled", *places]


def _pose_line(poses: dict[str, Any]) -> str:
    (left, right), (bottom, top) = poses["x_m"], poses["y_m"]
    extent = f"x from {left:.1f} to {right:.1f} m, y from {bottom:.1f} to {top:.1f} m"
    return f"{poses['source']}, {poses['count']:,} in the frame {poses['frame']}; {extent}"
