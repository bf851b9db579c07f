"""The entry point of `places`."""

import atexit
import gc
import io
import logging
import signal
import sys
from importlib import import_module
from typing import Any

import click

from .. import __version__
from ..errors import PlacesError
from ..threads import use_one_thread

VERBS = ("info", "label", "train", "add", "edit", "predict", "evaluate", "landmarks", "play", "speed", "hallways")


class _Verbs(click.Group):
    """Finds the verb NAME in the module NAME, and shows our own errors as one line."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(VERBS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return getattr(import_module(f".{cmd_name}", __package__), cmd_name) if cmd_name in VERBS else None

    def invoke(self, ctx: click.Context) -> Any:
        use_one_thread()
        gc.set_threshold(100_000)  # imports make many objects and no garbage, and they run on one core
        atexit.register(gc.freeze)  # nor is it worth collecting at the exit
        logging.basicConfig(format="%(message)s")
        if isinstance(sys.stdout, io.TextIOWrapper):  # a name may hold letters that the terminal's encoding lacks
            sys.stdout.reconfigure(errors="backslashreplace")
        # `kill` and `timeout` must unwind like Ctrl-C, or they leave drafts and unpacked copies of bags behind.
        previous = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
        ctx.call_on_close(lambda: signal.signal(signal.SIGTERM, previous))
        try:
            return super().invoke(ctx)
        except PlacesError as error:
            raise click.ClickException(str(error)) from error
        except MemoryError as error:
            raise click.ClickException("this computer has too little memory for this job") from error


@click.group("places", cls=_Verbs, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(__version__, prog_name="places")
def main() -> None:
    """Tell a robot which room it is in, from one camera."""
