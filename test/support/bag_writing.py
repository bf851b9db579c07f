"""Small bags in every container, written by rosbags and mcap. An entry is (topic, seconds, message)."""

import math

import numpy as np
import zstandard
from mcap.writer import Writer as McapWriter
from rosbags import rosbag1, rosbag2
from rosbags.typesys import Stores, get_typestore

from .encodings import compressed_picture, raw_picture, scene

START_S = 1_700_000_000
TYPES = get_typestore(Stores.ROS2_HUMBLE)


def message(kind, *fields):
    return TYPES.types[kind.replace("/", "/msg/")](*fields)


def header(frame="camera", stamp_s=0.0):
    return message("std_msgs/Header", message("builtin_interfaces/Time", *divmod(round(stamp_s * 1e9), 10**9)), frame)


def image(picture, stamp_s=0.0):
    data, head = np.frombuffer(picture.data, np.uint8), header(stamp_s=stamp_s)
    if picture.is_compressed:
        return message("sensor_msgs/CompressedImage", head, picture.encoding, data)
    return message("sensor_msgs/Image", head, picture.height, picture.width, picture.encoding, 0, picture.step, data)


def camera(topic="/camera/image_raw", frames=20, encoding="rgb8", size=(32, 24)):
    """Ten frames a second; frame i shows `scene(i)` and is stamped 100 s after its record time."""
    scenes = (scene(index, size) for index in range(frames))
    pictures = (compressed_picture(bgr) if encoding == "jpeg" else raw_picture(bgr, encoding) for bgr in scenes)
    return [(topic, index / 10, image(picture, 100 + index / 10)) for index, picture in enumerate(pictures)]


def label(time_s, place, topic="/place_label"):
    return topic, time_s, message("std_msgs/String", place)


def quaternion(yaw):
    return message("geometry_msgs/Quaternion", 0.0, 0.0, math.sin(yaw / 2), math.cos(yaw / 2))


def bare_pose(x, y, yaw=0.0):
    return message("geometry_msgs/Pose", message("geometry_msgs/Point", x, y, 0.0), quaternion(yaw))


def pose(time_s, x, y, yaw=0.0, topic="/amcl_pose", frame="map"):
    estimate = message("geometry_msgs/PoseWithCovariance", bare_pose(x, y, yaw), np.zeros(36))
    return topic, time_s, message("geometry_msgs/PoseWithCovarianceStamped", header(frame), estimate)


def transform(time_s, parent, child, x, y, yaw=0.0, topic="/tf"):
    motion = message("geometry_msgs/Transform", message("geometry_msgs/Vector3", x, y, 0.0), quaternion(yaw))
    stamped = message("geometry_msgs/TransformStamped", header(parent), child, motion)
    return topic, time_s, message("tf2_msgs/TFMessage", [stamped])


def grid(cells, origin=(0.0, 0.0)):
    cells = np.array(cells, np.int8)
    info = message("nav_msgs/MapMetaData", header().stamp, 0.05, *cells.shape[::-1], bare_pose(*origin))
    return message("nav_msgs/OccupancyGrid", header("map"), info, cells.ravel())


def serialised(entries, ros1=False):
    """Yield (topic, type, nanoseconds, bytes) in order of time."""
    for topic, time_s, msg in sorted(entries, key=lambda entry: entry[1]):
        data = TYPES.serialize_cdr(msg, msg.__msgtype__)
        data = TYPES.cdr_to_ros1(data, msg.__msgtype__) if ros1 else data
        yield topic, msg.__msgtype__, START_S * 10**9 + round(time_s * 1e9), bytes(data)


def write_mcap(path, entries, *, ros1=False, short_types=False, zstd_messages=False, foreign_topic=False, **options):
    """One bare file. `options` are those of mcap's Writer."""
    with path.open("wb") as file:
        writer, channels = McapWriter(file, **{"chunk_size": 8000, **options}), {}
        writer.start("ros1" if ros1 else "ros2")
        if foreign_topic:
            channel = writer.register_channel("/vendor", "protobuf", writer.register_schema("a.B", "protobuf", b"\1"))
            writer.add_message(channel, START_S * 10**9, b"\xff", 0)
        for topic, kind, time_ns, data in serialised(entries, ros1):
            if topic not in channels:
                name = kind.replace("/msg/", "/") if ros1 or short_types else kind
                schema = writer.register_schema(name, "ros1msg" if ros1 else "ros2msg", b"")
                channels[topic] = writer.register_channel(topic, "ros1" if ros1 else "cdr", schema)
            writer.add_message(channels[topic], time_ns, zstandard.compress(data) if zstd_messages else data, time_ns)
        writer.finish()
    return path


def write_ros2(path, entries, storage="SQLITE3", compression=None):
    """A folder with metadata.yaml. `compression` is FILE or MESSAGE."""
    writer = rosbag2.Writer(path, version=8, storage_plugin=rosbag2.StoragePlugin[storage])
    if compression:
        writer.set_compression(rosbag2.CompressionMode[compression], rosbag2.CompressionFormat.ZSTD)
    _write(writer, serialised(entries))
    return path


def write_ros1(path, entries, compression=None):
    writer = rosbag1.Writer(path)
    writer.chunk_threshold = 8000
    if compression:
        writer.set_compression(writer.CompressionFormat[compression])
    _write(writer, serialised(entries, ros1=True))
    return path


def _write(writer, messages):
    connections = {}
    with writer:
        for topic, kind, time_ns, data in messages:
            if topic not in connections:
                connections[topic] = writer.add_connection(topic, kind, typestore=TYPES)
            writer.write(connections[topic], time_ns, data)
