"""`places add`."""

from pathlib import Path

import click

from .drive_options import drive_options
from .options import PATH, model_output, print_advice, progress_bar


@click.command()
@click.argument("model", type=PATH)
@drive_options
@model_output
@click.option("--replace", "replaced", multiple=True, metavar="PLACE", help="Drop the model's old views of this place.")
def add(
    model: Path,
    recordings: tuple[str, ...],
    labels: tuple[Path, ...],
    topic: str | None,
    output: Path,
    replaced: tuple[str, ...],
) -> None:
    """Add drives or new places to a model.

    The recordings that the model was built from are not needed.
    """
    from ..training.build import grow_model

    print_advice(output, grow_model(model, recordings, output, replaced, labels, topic, progress_bar).lines())
