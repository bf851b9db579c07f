"""JPEG, PNG and other picture files, decoded no larger than the thumbnail needs."""

import cv2
import numpy as np

from ..arrays import Array
from ..errors import ImageError
from .picture import FileHeader, Picture, array_encoding
from .raw import shrink_pixels

_REDUCTIONS = {8: cv2.IMREAD_REDUCED_GRAYSCALE_8, 4: cv2.IMREAD_REDUCED_GRAYSCALE_4, 2: cv2.IMREAD_REDUCED_GRAYSCALE_2}


def shrink_compressed(picture: Picture, size: tuple[int, int]) -> Array:
    """image_transport writes the format as `CAMERA_ENCODING; CODEC compressed STORED_ENCODING`."""
    header = picture.header
    camera_encoding, _, stored = picture.encoding.lower().partition(";")
    is_mosaic = header.is_grey and camera_encoding.startswith("bayer_")
    flags = cv2.IMREAD_GRAYSCALE if header.is_grey else cv2.IMREAD_COLOR
    if not header.is_jpeg:
        flags |= cv2.IMREAD_ANYDEPTH
    elif not is_mosaic:
        flags |= _reduction(header, size)
    pixels = _decode(picture, flags)
    encoding = array_encoding(pixels)
    if is_mosaic:
        encoding = camera_encoding.strip()
    elif "compressed rgb" in stored:
        encoding = encoding.replace("bgr", "rgb")
    return shrink_pixels(pixels, encoding, size)


def _reduction(header: FileHeader, size: tuple[int, int]) -> int:
    """The flag for the smallest scale, of those that JPEG decodes directly, that still covers `size`."""
    spare = min(header.width / size[0], header.height / size[1])
    return next((flag for factor, flag in _REDUCTIONS.items() if factor <= spare), 0)


def _decode(picture: Picture, flags: int) -> Array:
    try:
        pixels = cv2.imdecode(np.frombuffer(picture.data, np.uint8), flags)
    except cv2.error:
        pixels = None
    if pixels is None:
        raise ImageError(f"the frame (format {picture.encoding!r}) is damaged and cannot be decoded")
    return pixels
