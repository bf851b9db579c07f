"""Options and terminal output that several verbs share."""

import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

import click

from ..settings import Settings

T = TypeVar("T")
Command = TypeVar("Command", bound=Callable[..., Any])

PATH = click.Path(path_type=Path, readable=False)
"""Whoever opens the file says what is wrong with it, in one line."""

model_output = click.option("-o", "--output", type=PATH, required=True, metavar="NEW.npz", help="The model to write.")


def setting_options(*names: str) -> Callable[[Command], Command]:
    """A flag for each named setting, or for all of them. A flag that is not given arrives as None."""

    def decorate(command: Command) -> Command:
        for name in reversed(names or tuple(Settings.declarations())):
            declared = Settings.declarations()[name]
            kind = type(declared.default)
            command = click.option(
                "--" + name.replace("_", "-"),
                type=_words if kind is tuple else kind,
                default=None,
                metavar="A,B" if kind is tuple else "|".join(declared.choices or ()) or None,
                help=declared.help,
            )(command)
        return command

    return decorate


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.replace(",", " ").split())


def given(flags: dict[str, Any]) -> dict[str, Any]:
    """Those of `setting_options` that the user typed."""
    return {name: value for name, value in flags.items() if value is not None}


def print_advice(output: Path, lines: Iterable[str]) -> None:
    click.echo("\n".join([*lines, f"Wrote {output}"]))


def progress_bar(items: Iterable[T], title: str, total: int | None) -> Iterable[T]:
    """Shown only on a terminal."""
    if not sys.stderr.isatty():
        return items
    from tqdm import tqdm

    return tqdm(items, title, total, unit=" frames", leave=False)
