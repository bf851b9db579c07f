"""`places play`."""

from contextlib import suppress
from pathlib import Path

import click

from .drive_options import topic_option
from .options import PATH, progress_bar


@click.command()
@click.argument("recording", type=PATH)
@topic_option
@click.option("--to", metavar="TOPIC", help="The topic to publish. Default: the recorded one, or /image for a video.")
@click.option("--rate", type=click.FloatRange(0.01, 1000), default=1.0, help="The multiple of real time.")
@click.option("--loop", is_flag=True, help="Start again at the end, until Ctrl-C.")
@click.option(
    "--wait", type=click.FloatRange(0), default=2.0, show_default=True, help="Most seconds to wait for a subscriber."
)
def play(recording: Path, topic: str | None, to: str | None, rate: float, loop: bool, wait: float) -> None:
    """Publish a recording's camera topic and /clock.

    Nothing else is played, so a bag's /cmd_vel and /tf cannot reach a live robot. This verb needs ROS 2.
    """
    from ..nodes.programs import require_ros
    from ..recordings import open_recording

    source = open_recording(recording, topic or None)
    require_ros()
    from ..nodes.player import PlayerNode
    from ..nodes.running import started

    target = to or source.camera.topic or "/image"
    with suppress(KeyboardInterrupt), started(lambda: PlayerNode(target, rate, wait)) as player:
        click.echo(f"Playing {source.duration_s:.0f} s of {recording} on {target}", err=True)
        while True:
            player.play(progress_bar(source.frames(), source.name, source.frame_count), source.start_s)
            if not loop:
                break
