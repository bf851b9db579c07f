"""`places predict`."""

from pathlib import Path

import click

from ..outputs import check_output
from .drive_options import topic_option
from .options import PATH, progress_bar, setting_options


@click.command()
@click.argument("model", type=PATH)
@click.argument("recording", type=PATH)
@click.option("-o", "--output", type=PATH, required=True, metavar="ANSWERS.csv", help="The table to write.")
@topic_option
@setting_options("threshold", "window")
def predict(
    model: Path, recording: Path, output: Path, topic: str | None, threshold: float | None, window: int | None
) -> None:
    """Write the answer for each frame of a recording.

    The columns are time, place, best and confidence. The node gives the same answers to the same frames.
    """
    from ..evaluation import prediction
    from ..recognition.recognizer import Recognizer
    from ..recordings import open_recording

    check_output(output, [model, recording])
    recognizer = Recognizer.load(model, threshold, window)
    prediction.write_answers(output, prediction.predict(recognizer, open_recording(recording, topic), progress_bar))
