"""Writing results so that a failed or interrupted run loses nothing."""

import os
import secrets
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from .errors import OutputError
from .suffixes import BAG_SUFFIXES, VIDEO_SUFFIXES

_OPEN_STREAMS = (Path("/dev"), Path("/dev/fd"))


def check_output(output: Path, inputs: Iterable[Path | None]) -> None:
    """Refuse, before any work is done, an output that would damage an input or a recording, or cannot be written."""
    with _writing(output):
        target = _real(output)
        for source in filter(os.path.exists, filter(None, inputs)):
            if target.exists() and target.samefile(source):
                raise OutputError(
                    f"{output}: this is also an input, which is never changed; give the result a new name"
                )
            if _real(source) in target.parents:
                raise OutputError(f"{output}: this is inside the input {source}; choose another output path")
        if target.is_dir():
            raise OutputError(f"{output}: this is a folder; give a file name")
        if _is_stream(output):
            return
        if not target.parent.is_dir():
            raise OutputError(f"{output}: the folder {target.parent} does not exist")
        if target.exists() and _is_recording(target):  # as in `places train -o *.mcap`
            raise OutputError(f"{output}: this is a recording, and would be lost; put the file to write after -o")
        with suppress(FileNotFoundError):
            os.close(os.open(target, os.O_WRONLY))  # a rename would take no notice of a write-protected file
        tempfile.TemporaryFile(dir=target.parent).close()


@contextmanager
def atomic_output(output: Path) -> Iterator[BinaryIO]:
    """Yield a file that takes the place of `output` only if the block ends well."""
    with _writing(output):
        if _is_stream(output):
            with output.open("ab") as file:
                yield file
            return
        target = _real(output)
        draft = target.with_name(f".{secrets.token_hex(8)}.part")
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


@contextmanager
def _writing(output: Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:  # the reader has seen enough, as `head` does
        raise
    except OSError as error:
        raise OutputError(f"{output}: cannot be written: {error.strerror}") from error


def _real(path: Path) -> Path:
    """Unlike `Path.resolve`, this leaves a loop of links to be reported by whatever opens it."""
    return Path(os.path.realpath(path))


def _is_stream(output: Path) -> bool:
    """Pipes cannot be replaced. Nor can /dev/stdout, even where the shell has pointed it at a file."""
    return output.exists() and (not output.is_file() or output.parent in _OPEN_STREAMS)


def _is_recording(file: Path) -> bool:
    return file.name.lower().endswith((*BAG_SUFFIXES, *VIDEO_SUFFIXES, "metadata.yaml"))
