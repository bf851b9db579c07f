"""The robot's own localiser, such as AMCL."""

import time

from geometry_msgs.msg import Point, PoseWithCovarianceStamped
from rclpy.node import Node

from ..topics import LATCHED, advertise, subscribe
from .recognizer_link import Refusal

DELIVERY_S = 2.0  # a latched message comes well within this time of its publisher showing in the graph


class Localizer:
    """Hears its `amcl_pose`, and can send it an `initialpose`."""

    def __init__(self, node: Node) -> None:
        self.position: Point | None = None
        self._node = node
        self._publisher = advertise(node, PoseWithCovarianceStamped, "initialpose", 1)
        self.topic: str = node.resolve_topic_name("amcl_pose")
        self._absent_s = time.monotonic()
        subscribe(node, PoseWithCovarianceStamped, "amcl_pose", self._on_pose, LATCHED)

    def is_waiting_for_a_pose(self) -> bool:
        """Call this several times a second. Silence shows that it has no pose only if it latches them."""
        publishers = self._node.get_publishers_info_by_topic(self.topic)
        if not any(publisher.qos_profile.durability == LATCHED.durability for publisher in publishers):
            self._absent_s = time.monotonic()
        return self.position is None and time.monotonic() - self._absent_s > DELIVERY_S

    def move_to(self, pose: PoseWithCovarianceStamped) -> None:
        """The pose keeps its frame's stamp, because AMCL adds the odometry since then."""
        if not self._publisher.get_subscription_count():
            raise Refusal(f"no localiser listens on {self._publisher.topic_name}")
        self._publisher.publish(pose)

    def _on_pose(self, message: PoseWithCovarianceStamped) -> None:
        self.position = message.pose.pose.position
