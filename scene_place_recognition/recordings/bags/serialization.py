"""Bytes to messages. Every type that we read is standard, so a bag's own definitions are never needed."""

from functools import cache
from typing import Any

from rosbags.typesys import Stores, get_types_from_msg, get_typestore
from rosbags.typesys.store import Typestore

from .compression import Unpacking
from .files import ZSTD_MAGIC
from .storage import Channel

ENCODINGS = ("cdr", "ros1")


def deserialize(channel: Channel, data: bytes) -> Any:
    """Arrays in the message are views of `data`."""
    kind = channel.kind.replace("/", "/msg/")
    if channel.encoding == "ros1":
        return _ros1_types().deserialize_ros1(memoryview(data), kind)
    if data.startswith(ZSTD_MAGIC):  # rosbag2's per-message compression; CDR starts with a zero
        data = Unpacking(data).read()
    return _ros2_types().deserialize_cdr(memoryview(data), kind)


@cache
def _ros2_types() -> Typestore:
    return get_typestore(Stores.ROS2_HUMBLE)


@cache
def _ros1_types() -> Typestore:
    store = get_typestore(Stores.ROS1_NOETIC)
    for kind in ("tf2_msgs/msg/TFMessage", "tf/msg/tfMessage"):
        store.register(get_types_from_msg("geometry_msgs/TransformStamped[] transforms", kind))
    return store
