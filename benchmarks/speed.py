"""Times everything that a user calls, beside textbook GIST and ORB, and prints the ratios. It needs a quiet machine.

Without --training and --test it uses the rendered building. The parts take about 2, 5, 30 and 5 minutes.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import click

from scene_place_recognition.threads import use_one_thread

PARTS = ("frames", "verbs", "huge", "node")


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--training", type=Path, help="A labelled recording.")
@click.option("--test", type=Path, help="A second one of the same building.")
def main(parts, training, test):
    if bool(training) != bool(test):
        raise click.UsageError("give both --training and --test, or neither")
    use_one_thread()
    import speed_frames
    import speed_inputs
    import speed_verbs

    parts = parts or PARTS
    with tempfile.TemporaryDirectory() as scratch:
        inputs = speed_inputs.Inputs(Path(scratch), training, test)
        if "frames" in parts:
            speed_frames.report(inputs)
        if "verbs" in parts or "huge" in parts:
            speed_verbs.report(inputs, "verbs" in parts, "huge" in parts)
        if "node" in parts:
            node = Path(__file__).with_name("node.py")
            subprocess.run([sys.executable, node, "--model", inputs.model("default")], check=True)


if __name__ == "__main__":
    main()
