"""Telling one occupancy map from another, since a pose means nothing on a map that it was not measured on."""

import hashlib
import math
from typing import Any

import numpy as np

_OCCUPIED_PERCENT = 65


def map_identity(grid: Any) -> str:
    """Return a short fingerprint of a nav_msgs/OccupancyGrid from rclpy or rosbags.

    It covers only what survives Nav2's map saver: which cells are occupied, and three digits of each measure.
    """
    info = grid.info
    measures = (info.resolution, info.origin.position.x, info.origin.position.y, yaw_of(info.origin.orientation))
    layout = [info.width, info.height, *(f"{round(measure, 6) + 0.0:.3g}" for measure in measures)]
    occupied = np.packbits(np.asarray(grid.data, np.int8) >= _OCCUPIED_PERCENT)
    return hashlib.sha256(" ".join(map(str, layout)).encode() + occupied.tobytes()).hexdigest()[:12]


def yaw_of(rotation: Any) -> float:
    """The heading of a geometry_msgs/Quaternion, in radians."""
    x, y, z, w = rotation.x, rotation.y, rotation.z, rotation.w
    return math.atan2(2 * (w * z + x * y), w * w + x * x - y * y - z * z)
