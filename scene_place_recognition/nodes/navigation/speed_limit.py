"""Sharing Nav2's `speed_limit`, where the last writer wins."""

import time

from nav2_msgs.msg import SpeedLimit
from rclpy.node import Node

from ..topics import advertise, flush, subscribe
from .localizer import DELIVERY_S, Localizer
from .speed_zones import SpeedZones

DEPTH = 10
MASK_PATIENCE_S = 10.0  # a filter whose mask server is down must not keep the rules from Nav2 for ever
OURS = "place_rules"  # as a frame_id, which Nav2's controller does not read


class SpeedLimiter:
    """Publishes the place's limit, or a tighter one while Nav2 has a limit of its own."""

    def __init__(self, node: Node, localizer: Localizer) -> None:
        self._node = node
        self._localizer = localizer
        self._publisher = advertise(node, SpeedLimit, "speed_limit", DEPTH)
        self._zones = SpeedZones(node, self._publisher.topic_name)
        self._percent: float | None = None
        self._theirs: SpeedLimit | None = None
        self._alone_s = time.monotonic()
        self._has_begun = False
        subscribe(node, SpeedLimit, "speed_limit", self._on_limit, DEPTH)

    def publish(self, percent: float) -> None:
        self._percent = percent
        theirs = self._theirs or self._zones.limit_at(self._localizer.position)
        if theirs is None and not self._has_begun and self._may_yet_find_a_limit():
            return
        self._has_begun = True
        limit = _tighter(percent, theirs)
        limit.header.stamp, limit.header.frame_id = self._node.get_clock().now().to_msg(), OURS
        self._publisher.publish(limit)

    def close(self) -> None:
        flush(self._publisher)

    def _may_yet_find_a_limit(self) -> bool:
        """Discovery takes any time on a busy machine, so the wait counts from when a controller shows."""
        if self._publisher.get_subscription_count() <= 1:  # one is this node's own
            self._alone_s = time.monotonic()
        return time.monotonic() - self._alone_s < (MASK_PATIENCE_S if self._zones.is_pending else DELIVERY_S)

    def _on_limit(self, message: SpeedLimit) -> None:
        if message.header.frame_id != OURS:
            self._theirs = message
            if self._percent is not None:  # theirs has just replaced ours in the controller
                self.publish(self._percent)


def _tighter(percent: float, theirs: SpeedLimit | None) -> SpeedLimit:
    if theirs is None or not theirs.speed_limit > 0:
        return SpeedLimit(percentage=True, speed_limit=percent)
    if theirs.percentage:
        return SpeedLimit(percentage=True, speed_limit=min(percent, theirs.speed_limit))
    # Only the controller knows its top speed, but a share of a lower speed is within both limits.
    return SpeedLimit(percentage=False, speed_limit=theirs.speed_limit * percent / 100)
