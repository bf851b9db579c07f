"""Shrinking a picture at a cost that depends on the thumbnail's size, not on the camera's."""

import cv2

from .arrays import Array


def shrink(image: Array, size: tuple[int, int]) -> Array:
    """Resize (height, width) or (height, width, channels) to `size`, which is (width, height).

    Each pixel of the result is the mean of 16 of the image's, spread over the area that it stands for. That is close
    to the mean of the whole area, and reads only a few rows of a large frame.
    """
    width, height = size
    if image.shape[:2] == (height, width):
        return image
    double = cv2.resize(image, (2 * width, 2 * height), interpolation=cv2.INTER_LINEAR)
    return cv2.resize(double, size, interpolation=cv2.INTER_AREA)
