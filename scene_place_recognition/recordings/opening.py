"""Finding out what kind of recording a path is."""

from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import MissingExtraError, RecordingError
from ..suffixes import VIDEO_SUFFIXES
from .bags.files import bag_files
from .base import Recording, visible_files
from .folder import IMAGE_SUFFIXES, ImageFolder
from .video import Video

if TYPE_CHECKING:
    from .bags.bag import Bag


def open_recording(path: Path | str, topic: str | None = None) -> Recording:
    """Open a bag, a video or a folder of images. `topic` picks a bag's camera, where it has several."""
    source = open_source(Path(path))
    if isinstance(source, Recording):
        return source
    from .bags.recording import BagRecording

    return BagRecording(source, topic)


def open_source(path: Path) -> "Bag | Recording":
    """Like `open_recording`, but leave a bag's camera unchosen."""
    try:
        if path.name == "metadata.yaml" and path.exists():
            path = path.parent
        if files := bag_files(path):
            return _open_bag(path, files)
        if path.is_dir():
            return _open_folder(path)
    except OSError as error:
        raise RecordingError(f"{error.filename or path}: cannot be read: {error.strerror}") from error
    if path.suffix.lower() in VIDEO_SUFFIXES:
        return Video(path)
    if path.suffix.lower() in IMAGE_SUFFIXES:
        raise RecordingError(f"{path}: this is one picture; name the folder that holds the pictures")
    raise RecordingError(f"{path}: this is not a bag (MCAP, db3 or ROS 1), a video or a folder of images")


def _open_bag(path: Path, files: list[Path]) -> "Bag":
    try:
        from .bags.bag import Bag
    except ImportError as error:
        raise MissingExtraError(
            f"{path}: reading bags needs {error.name}; install it with `pip install rosbags mcap` (see docs/install.md)"
        ) from error
    return Bag(path, files)


def _open_folder(path: Path) -> Recording:
    files = visible_files(path)
    if images := [file for file in files if file.suffix.lower() in IMAGE_SUFFIXES]:
        return ImageFolder(path, images)
    inside = [file for file in files if file.suffix.lower() in VIDEO_SUFFIXES]
    inside += sorted(child for child in path.iterdir() if child.is_dir() and not child.name.startswith("."))
    if len(inside) == 1 and inside[0].is_file():
        return Video(inside[0])
    hint = f"; name each recording in it, such as {inside[0]}" if inside else ""
    raise RecordingError(f"{path}: this folder holds no bag files and no JPEG or PNG images{hint}")
