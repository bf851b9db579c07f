"""Writing results so that a failed or interrupted run loses nothing."""

import os
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from .errors import OutputError


def check_output(output: Path, inputs: Iterable[Path | None]) -> None:
    """Refuse, before any work is done, an output that would damage an input or cannot be written."""
    target = output.resolve()
    for source in inputs:
        if source is None or not source.exists():
            continue
        if target.exists() and target.samefile(source):
            raise OutputError(f"{output}: this is also an input; choose another output path")
        if source.resolve() in target.parents:
            raise OutputError(f"{output}: this is inside the input {source}; choose another output path")
    if target.is_dir():
        raise OutputError(f"{output}: this is a folder; give a file name")
    if not target.parent.is_dir():
        raise OutputError(f"{output}: the folder {target.parent} does not exist")


@contextmanager
def atomic_output(output: Path) -> Iterator[BinaryIO]:
    """Yield a file that takes the place of `output` only if the block ends well."""
    target = output.resolve()
    draft = target.with_name(f".{secrets.token_hex(8)}.part")
    try:
        if output.exists() and not output.is_file():  # /dev/stdout and pipes cannot be replaced
            with output.open("wb") as file:
                yield file
            return
        try:
            with draft.open("xb") as file:
                if target.exists():
                    draft.chmod(target.stat().st_mode)
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise OutputError(f"{output}: cannot be written: {error.strerror}") from error
