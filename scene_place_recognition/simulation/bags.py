"""A tour as a ROS 2 bag, as a robot with a camera, a localiser and someone naming the rooms would record it."""

import math
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from rosbags.rosbag2 import StoragePlugin, Writer
from rosbags.typesys import Stores, get_typestore

from ..arrays import Array
from .building import SIZE, Building
from .drives import Tour

START_NS = 1_700_000_000 * 10**9
MAP_RESOLUTION_M = 0.1
_TYPES = get_typestore(Stores.ROS2_JAZZY)


def write_bag(
    path: Path,
    tour: Tour,
    *,
    size: tuple[int, int] = SIZE,
    frames: Iterable[Array] | None = None,
    jpeg: bool = False,
    labels: bool = True,
    poses: bool = True,
    with_map: bool = True,
) -> Path:
    """Write a new MCAP bag folder and return its path.

    The camera is /camera/image_raw, or /camera/image_raw/compressed with `jpeg`. It gives the tour's own frames at
    `size`, or else `frames` (BGR or grey), and the bag ends when those do. The other topics are /place_label,
    /amcl_pose and /map.
    """
    wanted = {"/place_label": labels, "/amcl_pose": poses, "/map": with_map}
    connections = {}
    with Writer(path, version=8, storage_plugin=StoragePlugin.MCAP) as writer:
        for time_ns, topic, message in _record(tour, tour.frames(size) if frames is None else frames, jpeg):
            if not wanted.get(topic, True):
                continue
            if topic not in connections:
                connections[topic] = writer.add_connection(topic, message.__msgtype__, typestore=_TYPES)
            writer.write(connections[topic], time_ns, _TYPES.serialize_cdr(message, message.__msgtype__))
    return path


def _record(tour: Tour, frames: Iterable[Array], jpeg: bool) -> Iterator[tuple[int, str, Any]]:
    yield START_NS, "/map", _map(tour.building)
    label = None
    for time_s, pose, place, frame in zip(tour.times_s, tour.poses, tour.places, frames, strict=False):
        time_ns = START_NS + round(time_s * 1e9)
        if place != label:
            label = place
            yield time_ns, "/place_label", _message("std_msgs/String", place)
        yield time_ns, "/amcl_pose", _localisation(_header(time_ns, "map"), pose)
        yield time_ns, *_camera(_header(time_ns, "camera"), frame, jpeg)


def _camera(header: Any, frame: Array, jpeg: bool) -> tuple[str, Any]:
    if jpeg:
        data = cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, 90])[1].ravel()
        return "/camera/image_raw/compressed", _message("sensor_msgs/CompressedImage", header, "jpeg", data)
    encoding = "bgr8" if frame.ndim == 3 else "mono8"
    image = _message("sensor_msgs/Image", header, *frame.shape[:2], encoding, 0, frame[0].size, frame.ravel())
    return "/camera/image_raw", image


def _localisation(header: Any, pose: Array) -> Any:
    estimate = _message("geometry_msgs/PoseWithCovariance", _pose(*pose), np.zeros(36))
    return _message("geometry_msgs/PoseWithCovarianceStamped", header, estimate)


def _map(building: Building) -> Any:
    header, grid = _header(START_NS, "map"), building.occupancy(MAP_RESOLUTION_M)
    origin = _pose(building.origin[0], building.origin[1], 0.0)
    info = _message("nav_msgs/MapMetaData", header.stamp, MAP_RESOLUTION_M, *grid.shape[::-1], origin)
    return _message("nav_msgs/OccupancyGrid", header, info, grid.ravel())


def _pose(x: float, y: float, yaw: float) -> Any:
    orientation = _message("geometry_msgs/Quaternion", 0.0, 0.0, math.sin(yaw / 2), math.cos(yaw / 2))
    return _message("geometry_msgs/Pose", _message("geometry_msgs/Point", x, y, 0.0), orientation)


def _header(time_ns: int, frame_id: str) -> Any:
    return _message("std_msgs/Header", _message("builtin_interfaces/Time", *divmod(time_ns, 10**9)), frame_id)


def _message(kind: str, *fields: Any) -> Any:
    return _TYPES.types[kind.replace("/", "/msg/")](*fields)
