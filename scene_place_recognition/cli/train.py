"""`places train`."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from ..settings import PRESETS
from .drive_options import drive_options
from .options import PATH, given, progress_bar, setting_options


@click.command()
@drive_options
@click.option("-o", "--output", type=PATH, required=True, metavar="MODEL.npz", help="The model to write.")
@click.option("--preset", type=click.Choice(list(PRESETS)), default="default", help="A named set of the settings below.")
@setting_options()
def train(
    recordings: tuple[str, ...], labels: tuple[Path, ...], topic: str | None, output: Path, preset: str, **flags: Any
) -> None:
    """Build a model from labelled recordings."""
    from ..training.build import build_model

    advice = build_model(recordings, output, replace(PRESETS[preset], **given(flags)), labels, topic, progress_bar)
    click.echo("\n".join(advice.lines()))
