"""`places speed`."""

from pathlib import Path

import click

from .drive_options import topic_option
from .options import PATH


@click.command()
@click.argument("model", type=PATH)
@click.argument("recording", type=PATH)
@topic_option
def speed(model: Path, recording: Path, topic: str | None) -> None:
    """Time a model on this computer.

    The frames of the recording go from their messages to an answer on one thread, as in the node.
    """
    from ..evaluation.timing import time_updates
    from ..recognition.recognizer import Recognizer
    from ..recordings import open_recording

    recognizer, opened = Recognizer.load(model), open_recording(recording, topic)
    timing, camera = time_updates(recognizer, opened), opened.camera
    click.echo(f"{timing.frames} frames of {camera.width}x{camera.height} {camera.encoding}, on one thread")
    click.echo(f"median {timing.median_s * 1e3:.2f} ms, 99th percentile {timing.slow_s * 1e3:.2f} ms")
    click.echo(f"{1 / timing.mean_s:,.0f} frames a second; {30 * timing.mean_s:.1%} of one core at 30 Hz")
