#!/usr/bin/env python3
"""Follow the robot's place, and fall back to `unknown` if the recogniser dies.

A killed node cannot say `unknown`. It repeats its answer once a second, so silence means that it has gone.
"""

import time
from contextlib import suppress

import rclpy
from rclpy.clock import Clock, ClockType
from rclpy.executors import ExternalShutdownException
from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile
from std_msgs.msg import String

TIMEOUT_S = 2.5


class PlaceListener(Node):
    def __init__(self) -> None:
        super().__init__("place_listener")
        self.place = "unknown"
        self._heard_s = time.monotonic()
        latched = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
        self.create_subscription(String, "place_recognizer/place", self._on_place, latched)
        self.create_timer(0.25, self._check_timeout, clock=Clock(clock_type=ClockType.STEADY_TIME))

    def _on_place(self, message: String) -> None:
        self._heard_s = time.monotonic()
        self._enter(message.data)

    def _check_timeout(self) -> None:
        if time.monotonic() - self._heard_s > TIMEOUT_S:
            self._enter("unknown")

    def _enter(self, place: str) -> None:
        if place != self.place:
            self.place = place
            self.get_logger().info(f"Now in: {place}")  # your robot's reaction goes here


if __name__ == "__main__":
    rclpy.init()
    with suppress(KeyboardInterrupt, ExternalShutdownException):
        rclpy.spin(PlaceListener())
    rclpy.try_shutdown()
