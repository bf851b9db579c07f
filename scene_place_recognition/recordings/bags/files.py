"""Which files make up a bag."""

import logging
from pathlib import Path

import yaml

from ...errors import RecordingError
from ...suffixes import BAG_SUFFIXES
from ..base import visible_files

MCAP_MAGIC = b"\x89MCAP0\r\n"
SQLITE_MAGIC = b"SQLite format 3\0"
ROS1_MAGIC = b"#ROSBAG V2.0\n"
ZSTD_MAGIC = b"\x28\xb5\x2f\xfd"

logger = logging.getLogger(__name__)


def first_bytes(file: Path) -> bytes:
    with file.open("rb") as stream:
        return stream.read(len(SQLITE_MAGIC))


def bag_files(path: Path) -> list[Path]:
    """Return the bag files that `path` is or holds, or none if it is something else."""
    if not path.is_dir():
        if path.exists() and not path.is_file():
            raise RecordingError(f"{path}: a recording must be a file or a folder, since it is read more than once")
        is_bag = first_bytes(path).startswith((MCAP_MAGIC, SQLITE_MAGIC, ROS1_MAGIC, ZSTD_MAGIC))
        return [path] if is_bag or path.name.endswith(BAG_SUFFIXES) else []
    found = {file.name: file for file in visible_files(path) if file.name.endswith(BAG_SUFFIXES)}
    listed = _listed_names(path / "metadata.yaml")
    if listed and all(name in found for name in listed):
        return [found[name] for name in listed]
    # `ros2 bag play` leaves an unpacked copy beside each compressed file.
    files = [file for name, file in found.items() if f"{name}.zstd" not in found]
    if listed and not files:
        raise RecordingError(f"{path}: {listed[0]}, which metadata.yaml names, is missing")
    if len(files) < len(listed):
        logger.warning("%s: only %d of the %d files that metadata.yaml names are there", path, len(files), len(listed))
    return files


def _listed_names(metadata: Path) -> list[str]:
    """A recorder that was killed writes no metadata, or half of it, and the bag is none the worse."""
    try:
        listed = yaml.safe_load(metadata.read_bytes())["rosbag2_bagfile_information"]["relative_file_paths"]
        return list(dict.fromkeys(Path(name).name for name in listed))
    except (FileNotFoundError, yaml.YAMLError, KeyError, TypeError):
        return []
