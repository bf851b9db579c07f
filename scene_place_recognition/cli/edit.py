"""`places edit`."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from ..errors import LabelError
from ..outputs import check_output
from ..settings import FITTING_SETTINGS
from .options import PATH, given, model_output, print_advice, setting_options

Pairs = tuple[tuple[str, str], ...]


@click.command()
@click.argument("model", type=PATH)
@model_output
@click.option("--remove", multiple=True, metavar="PLACE", help="Forget a place.")
@click.option("--merge", nargs=2, multiple=True, metavar="PLACE INTO", help="Make a place part of another.")
@click.option("--rename", nargs=2, multiple=True, metavar="OLD NEW", help="Give a place another name.")
@setting_options(*FITTING_SETTINGS)
def edit(model: Path, output: Path, remove: tuple[str, ...], merge: Pairs, rename: Pairs, **flags: Any) -> None:
    """Remove, merge or rename places, or change settings.

    The edits are made in that order, and each may be repeated.
    """
    from ..recognition.model_file import load_table
    from ..training import editing
    from ..training.build import write_model

    check_output(output, [model])
    table = load_table(model)
    settings = replace(table.settings, **given(flags))
    try:
        table = editing.remove(table, remove)
        for place, into in merge:
            table = editing.merge(table, place, into)
        for old, new in rename:
            table = editing.rename(table, old, new)
    except LabelError as error:
        raise LabelError(f"{model}: {error}") from error
    print_advice(output, write_model(output, table, settings, str(model)).lines())
