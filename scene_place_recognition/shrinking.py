"""Shrinking a picture at a cost that depends on the thumbnail's size, not on the camera's."""

import cv2

from .arrays import Array


def shrink(image: Array, size: tuple[int, int]) -> Array:
    """Resize (height, width) or (height, width, channels) to `size`, which is (width, height)."""
    width, height = size
    double = cv2.resize(image, (2 * width, 2 * height), interpolation=cv2.INTER_LINEAR)
    return cv2.resize(double, size, interpolation=cv2.INTER_AREA)
