"""The places' names and goals, for RViz."""

from geometry_msgs.msg import Vector3
from rclpy.node import Node
from std_msgs.msg import ColorRGBA, Header
from visualization_msgs.msg import Marker, MarkerArray

from ..pose_messages import Goals, pose_message
from ..topics import LATCHED, advertise

_COLOUR = ColorRGBA(r=0.9, g=0.35, b=0.0, a=1.0)  # shows on a white map and on RViz's dark ground
_TEXT_HEIGHT_M = 0.4
_TEXT_ABOVE_FLOOR_M = 0.6
_ARROW_M = Vector3(x=0.5, y=0.08, z=0.08)


class Markers:
    """Publishes `~/markers`."""

    def __init__(self, node: Node) -> None:
        self._publisher = advertise(node, MarkerArray, "~/markers", LATCHED)
        self._message = MarkerArray()
        self._viewers = 0

    def show(self, goals: Goals) -> None:
        header = Header(frame_id=goals.frame)  # a stamp of 0 takes the latest transform
        markers = [Marker(header=header, action=Marker.DELETEALL)]
        for number, (place, pose) in enumerate(goals.poses.items()):
            if pose is not None:
                both = {"header": header, "id": number, "color": _COLOUR}
                arrow = Marker(ns="goals", type=Marker.ARROW, pose=pose_message(pose), scale=_ARROW_M, **both)
                name = Marker(ns="names", type=Marker.TEXT_VIEW_FACING, pose=pose_message(pose), text=place, **both)
                name.pose.position.z, name.scale.z = _TEXT_ABOVE_FLOOR_M, _TEXT_HEIGHT_M
                markers += [arrow, name]
        self._message = MarkerArray(markers=markers)
        self._publisher.publish(self._message)

    def greet_viewers(self) -> None:
        """RViz subscribes as volatile unless told otherwise, and so misses a latched message."""
        before, self._viewers = self._viewers, self._publisher.get_subscription_count()
        if self._viewers > before:
            self._publisher.publish(self._message)
