"""Whether landmarks help recognition: each kernel of MODEL is weighted by how distinctive its view is in TRAINING.

A view whose p(t | v) is spread over twice as much of the drive gets its kernel divided by 2 to the power shown.
"""

from dataclasses import replace
from pathlib import Path

import click
import numpy as np

from scene_place_recognition import Recognizer
from scene_place_recognition.evaluation.landmarks import find_landmarks
from scene_place_recognition.evaluation.run import evaluate_model
from scene_place_recognition.evaluation.summary import figure_text, summarise
from scene_place_recognition.recognition.model_file import load_model
from scene_place_recognition.recordings import open_drives, open_recording

POWERS = (0, 0.25, 1)
FIGURES = ("accuracy", "labelled", "precision", "at_99")


@click.command(help=__doc__)
@click.argument("path", type=Path, metavar="MODEL")
@click.argument("training")
@click.argument("tests", nargs=-1, required=True)
def main(path: Path, training: str, tests: tuple[str, ...]) -> None:
    model, drives, landmarks = load_model(path), open_drives(tests), find_landmarks(open_recording(training))
    bits = np.interp(model.views.time_s, landmarks.times_s, landmarks.entropy_bits)
    penalty = (np.log(2) * (bits - bits.mean()) * model.kernels.width).astype(np.float32)
    click.echo("power" + "".join(f"{name:>11}" for name in FIGURES))
    for power in POWERS:
        kernels = replace(model.kernels, offsets=model.kernels.offsets + power * penalty)
        summary = summarise(evaluate_model(Recognizer(replace(model, kernels=kernels)), drives))
        click.echo(f"{power:5g}" + "".join(f"{figure_text(name, summary[name]):>11}" for name in FIGURES))


if __name__ == "__main__":
    main()
