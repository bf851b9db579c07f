"""`places train`."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from ..settings import PRESETS
from .drive_options import drive_options
from .options import given, model_output, print_advice, progress_bar, setting_options


@click.command()
@drive_options
@model_output
@click.option(
    "--preset", type=click.Choice(list(PRESETS)), default="default", help="A named set of the settings below."
)
@setting_options()
def train(
    recordings: tuple[str, ...], labels: tuple[Path, ...], topic: str | None, output: Path, preset: str, **flags: Any
) -> None:
    """Build a model from labelled recordings.

    No setting needs to be given: each one overrides the preset's.
    """
    from ..training.build import build_model

    advice = build_model(recordings, output, replace(PRESETS[preset], **given(flags)), labels, topic, progress_bar)
    print_advice(output, advice.lines())
