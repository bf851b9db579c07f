"""Opening a bag's files, by their contents and not their names."""

import logging
import shutil
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from weakref import finalize

from ...errors import RecordingError
from .compression import unpack_blocks
from .files import MCAP_MAGIC, ROS1_MAGIC, SQLITE_MAGIC, ZSTD_MAGIC, first_bytes
from .mcap_file import open_mcap
from .ros1_file import Ros1File
from .sqlite_file import JOURNAL_SUFFIXES, SqliteFile, settle_journal
from .storage import Storage

_OPENERS = {MCAP_MAGIC: open_mcap, SQLITE_MAGIC: SqliteFile, ROS1_MAGIC: Ros1File}
_MAX_OVERLAP_NS = 10**9
_MAX_GAP_NS = 60 * 10**9

logger = logging.getLogger(__name__)


def open_parts(bag: Path, files: list[Path]) -> list[Storage]:
    """Return the files that hold messages, in order of time. One damaged file does not spoil the others."""
    parts, faults = [], []
    for file in files:
        try:
            parts.append(_open_part(file))
        except RecordingError as error:
            faults.append(error)
    filled = [part for part in parts if any(map(part.count, part.channels))]
    if not filled:
        cause = "is cut off before its first whole message" if any(p.is_cut_off for p in parts) else "has no messages"
        raise faults[0] if faults else RecordingError(f"{bag}: the bag {cause}")
    for fault in faults:
        logger.warning("%s; going on without this file", fault)
    filled.sort(key=lambda part: part.time_span_ns())
    filled[-1].is_cut_off |= any(part.is_cut_off for part in parts)
    if not (bag / "metadata.yaml").exists():
        _check_one_recording(bag, filled)
    return filled


def _open_part(file: Path) -> Storage:
    journals = [journal for suffix in JOURNAL_SUFFIXES if _has_data(journal := Path(f"{file}{suffix}"))]
    try:
        if not journals and not first_bytes(file).startswith(ZSTD_MAGIC):
            return _open_plain(file)
        scratch = TemporaryDirectory(prefix="places-")
        part = _open_plain(_working_copy(file, journals, Path(scratch.name)))
        finalize(part, scratch.cleanup)
        return part
    except OSError as error:
        raise RecordingError(f"{error.filename or file}: cannot be read: {error.strerror}") from error
    except Exception as error:  # the parsers have many ways to fail on a damaged file
        raise RecordingError(f"{file}: not a readable bag: {error}") from error


def _open_plain(file: Path) -> Storage:
    start = first_bytes(file)
    for magic, opener in _OPENERS.items():
        if start.startswith(magic):
            return opener(file)
    raise ValueError("it does not start as an MCAP, db3 or ROS 1 file does" if start else "the file is empty")


def _has_data(file: Path) -> bool:
    return file.is_file() and file.stat().st_size > 0


def _working_copy(file: Path, journals: list[Path], folder: Path) -> Path:
    copy = folder / file.name
    if journals:
        for source in (file, *journals):
            shutil.copyfile(source, folder / source.name)
        settle_journal(copy)
    else:
        with file.open("rb") as packed, copy.open("wb") as unpacked:
            unpacked.writelines(unpack_blocks(packed))
    return copy


def _check_one_recording(folder: Path, parts: list[Storage]) -> None:
    """Joining unrelated bags would run the labels of one over the frames of the next."""
    for earlier, later in pairwise(parts):
        gap_ns = later.time_span_ns()[0] - earlier.time_span_ns()[1]
        same_topics = set(earlier.channels.values()) & set(later.channels.values())
        if gap_ns > _MAX_GAP_NS or (same_topics and gap_ns < -_MAX_OVERLAP_NS):
            raise RecordingError(
                f"{folder}: {earlier.path.name} and {later.path.name} are separate recordings; name each by itself"
            )
