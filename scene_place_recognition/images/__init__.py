"""The one decoder: frames from bags, live topics and Python callers all become thumbnails here."""

import cv2

from ..arrays import Array
from .compressed import shrink_compressed
from .picture import MAX_PIXELS, Picture, array_encoding
from .raw import shrink_pixels, shrink_raw

__all__ = ["MAX_PIXELS", "Picture", "preview", "thumbnail"]


def thumbnail(frame: Picture | Array, size: tuple[int, int]) -> Array:
    """Decode a frame at `size`, (width, height), touching as few of its pixels as that allows.

    An array is uint8 or uint16, and grey, BGR or BGRA as OpenCV gives it.
    Returns uint8 (height, width, 3) BGR, or (height, width) if the source is grey.
    """
    if not isinstance(frame, Picture):
        return shrink_pixels(frame, array_encoding(frame), size)
    return shrink_compressed(frame, size) if frame.is_compressed else shrink_raw(frame, size)


def preview(frame: Picture | Array, width: int) -> Array:
    """Return a BGR picture for people to look at, in the frame's own shape, up to four times as tall as wide."""
    full_width, full_height = frame.size if isinstance(frame, Picture) else frame.shape[1::-1]
    height = min(max(round(width * full_height / full_width), 1), 4 * width)
    small = thumbnail(frame, (width, height))
    return cv2.cvtColor(small, cv2.COLOR_GRAY2BGR) if small.ndim == 2 else small.copy()
