"""A frame as it arrived, and what can be said about it before decoding."""

import math
import re
import warnings
from dataclasses import dataclass
from functools import cached_property, lru_cache
from io import BytesIO
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from ..errors import ImageError

MAX_PIXELS = 64_000_000
"""The largest frame: twice 8K video, and more than a phone's photograph."""
IS_DEPTH = "is depth, not a camera picture; use the camera's colour or mono topic"
IS_VIDEO = (
    "is a video codec; use the camera's raw or JPEG topic, or decode it with `ros2 run image_transport republish`"
)

_DEPTH = re.compile(r"^(16uc1|16sc1|32fc1|64fc1|32sc1)\b|depth|\brvl\b")
_VIDEO = re.compile(r"26[456]|hevc|\b(avc1?|av1|vp[89]|theora|ffmpeg|mpeg\d?)\b|libvpx|libaom")
_ASPECT_TOLERANCE = 0.03
_FILE_FORMATS = ("JPEG", "PNG", "BMP", "TIFF", "WEBP", "PPM")
_GREY_MODES = ("1", "L", "LA", "I", "I;16", "I;16B")
_ORIENTATION_TAG = 0x0112
_QUARTER_TURNS = (5, 6, 7, 8)
_END_OF_JPEG = b"\xff\xd9"


class FileHeader(NamedTuple):
    """What the first bytes of a compressed picture say. The size is as shown, after any EXIF rotation."""

    width: int
    height: int
    is_grey: bool
    is_jpeg: bool


@dataclass(frozen=True)
class Picture:
    """The fields of a sensor_msgs Image, or of a CompressedImage, whose format is the `encoding` and has no width."""

    encoding: str
    data: Any
    width: int = 0
    height: int = 0
    step: int = 0
    is_bigendian: bool = False

    @classmethod
    def from_message(cls, msg: Any) -> "Picture":
        """Wrap an image message from rclpy or rosbags, without copying its data."""
        if hasattr(msg, "format"):
            return cls(msg.format, msg.data)
        return cls(msg.encoding, msg.data, msg.width, msg.height, msg.step, bool(msg.is_bigendian))

    @property
    def is_compressed(self) -> bool:
        return self.width == 0

    @property
    def size(self) -> tuple[int, int]:
        """(width, height), checked against the size limit."""
        return self.header[:2] if self.is_compressed else _checked_size(self.width, self.height)

    @cached_property
    def header(self) -> FileHeader:
        """Read a compressed picture's header. Its bytes decide the format, since format strings vary."""
        if reason := refusal(self.encoding):
            raise ImageError(reason)
        if not len(self.data):
            raise ImageError("the frame is empty")
        try:
            return _read_header(bytes(self.data))
        except Image.DecompressionBombError:
            raise ImageError(f"the frame is past the limit of {MAX_PIXELS // 10**6} megapixels") from None
        except (OSError, ValueError, SyntaxError):
            raise ImageError(f"the frame (format {self.encoding!r}) is not a readable JPEG or PNG picture") from None


@lru_cache(maxsize=64)
def refusal(encoding: str) -> str | None:
    """Say why frames in this encoding or format can never be used, and what to do instead."""
    if _DEPTH.search(encoding.strip().lower()):
        return f"{encoding!r} {IS_DEPTH}"
    if _VIDEO.search(encoding.lower()):
        return f"{encoding!r} {IS_VIDEO}"
    return None


def is_same_shape(size: tuple[int, int], other: tuple[int, int]) -> bool:
    """Another resolution does no harm, but another aspect ratio is another field of view."""
    return math.isclose(size[0] * other[1], size[1] * other[0], rel_tol=_ASPECT_TOLERANCE)


def array_encoding(image: object) -> str:
    """Check an array from a Python caller, and return the ROS name of its encoding."""
    if not isinstance(image, np.ndarray):
        raise ImageError(f"a frame must be a numpy array as OpenCV gives it, not {type(image).__name__}")
    order = {(): "mono", (1,): "mono", (3,): "bgr", (4,): "bgra"}.get(image.shape[2:])
    if image.ndim < 2 or order is None:
        raise ImageError(f"a frame must have the shape (height, width) or (height, width, 3), not {image.shape}")
    if image.dtype.kind != "u" or image.itemsize > 2:
        raise ImageError(f"a frame must be uint8, from 0 to 255, not {image.dtype}")
    _checked_size(image.shape[1], image.shape[0])
    return f"{order}{8 * image.itemsize}"


def _checked_size(width: int, height: int) -> tuple[int, int]:
    if width <= 0 or height <= 0:
        raise ImageError(f"the frame is empty ({width}x{height})")
    if width * height > MAX_PIXELS:
        raise ImageError(f"the frame is {width}x{height}, past the limit of {MAX_PIXELS // 10**6} megapixels")
    return width, height


def _read_header(data: bytes) -> FileHeader:
    stream = BytesIO(data)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Pillow warns of sizes that are refused below, and of odd EXIF data
        image = Image.open(stream, formats=_FILE_FORMATS)
        width, height = _checked_size(*image.size)
        if "exif" in image.info and image.getexif().get(_ORIENTATION_TAG) in _QUARTER_TURNS:
            width, height = height, width
    is_jpeg = image.format in ("JPEG", "MPO")
    if is_jpeg and data.rfind(_END_OF_JPEG, stream.tell()) < 0:  # OpenCV 4 would fill the rest with rubbish
        raise ImageError("the JPEG frame is cut short")
    return FileHeader(width, height, image.mode in _GREY_MODES, is_jpeg)
