"""Plays a recording's camera and a clock. Nothing else: a bag's /cmd_vel and /tf must not reach a live robot."""

import time
from collections.abc import Iterable
from typing import Any

from rclpy.exceptions import InvalidTopicNameException
from rclpy.node import Node
from rclpy.time import Time
from rclpy.validate_topic_name import validate_topic_name
from rosgraph_msgs.msg import Clock
from std_msgs.msg import Header

from ..errors import SettingError
from ..recordings import Frame
from .image_messages import image_message
from .topics import advertise, flush

CLOCK_PERIOD_S = 0.05
DEPTH = 10
SETTLE_S = 0.3  # a subscriber may find this node a little after it has been found


class PlayerNode(Node):
    """`rate` is the multiple of real time. The first frame waits up to `wait_s` for a subscriber."""

    def __init__(self, topic: str, rate: float, wait_s: float) -> None:
        try:
            validate_topic_name(topic)
        except InvalidTopicNameException as error:
            raise SettingError(f"{topic!r} is not a ROS 2 topic name; choose another with --to") from error
        super().__init__("place_player", start_parameter_services=False)
        self._topic, self._rate, self._wait_s = topic, rate, wait_s
        self._camera: Any = None
        self._ticker = advertise(self, Clock, "/clock", 1)

    def play(self, frames: Iterable[Frame], start_s: float) -> None:
        """Publish each frame at its time, with its own stamp. `start_s` is the clock time at which `time_s` is 0."""
        origin_s = None  # the steady time at which `time_s` is 0
        for frame in frames:
            message = image_message(frame.picture, Header(stamp=_stamp(frame.stamp_s), frame_id="camera"))
            if self._camera is None:
                self._connect(type(message))
            if origin_s is None:
                origin_s = time.monotonic() - frame.time_s / self._rate
            while (early_s := frame.time_s / self._rate - (time.monotonic() - origin_s)) > CLOCK_PERIOD_S:
                time.sleep(CLOCK_PERIOD_S)
                self._tick(start_s + min(frame.time_s, (time.monotonic() - origin_s) * self._rate))
            time.sleep(max(0.0, early_s))
            self._tick(start_s + frame.time_s)
            self._camera.publish(message)
        if self._camera is not None:
            flush(self._camera)

    def _connect(self, kind: type) -> None:
        self._camera = advertise(self, kind, self._topic, DEPTH)
        deadline_s = time.monotonic() + self._wait_s
        while not self._camera.get_subscription_count() and time.monotonic() < deadline_s:
            time.sleep(CLOCK_PERIOD_S)
        time.sleep(SETTLE_S)

    def _tick(self, clock_s: float) -> None:
        self._ticker.publish(Clock(clock=_stamp(clock_s)))


def _stamp(time_s: float) -> Any:
    whole_s, fraction_s = divmod(max(0.0, time_s), 1)
    return Time(seconds=int(whole_s), nanoseconds=round(fraction_s * 1e9)).to_msg()
