"""The recogniser's poses as messages, given only on the map that they were measured on."""

import numpy as np
from geometry_msgs.msg import PoseWithCovarianceStamped
from nav_msgs.msg import OccupancyGrid
from rclpy.node import Node
from std_msgs.msg import Header, String

from ..maps import map_identity
from ..recognition.answer import Answer
from ..recognition.model import Model
from ..recognition.pose import PoseEstimator, goal_poses
from .pose_messages import Goals, pose_message
from .topics import LATCHED, advertise, subscribe

DEPTH = 10
_X_Y_YAW = np.ix_([0, 1, 5], [0, 1, 5])  # ROS orders a covariance x, y, z, roll, pitch, yaw


class PoseOutput:
    """Publishes `~/pose` and `~/goals`, and watches `map` once a model has named the one that it was trained on."""

    def __init__(self, node: Node) -> None:
        self._node = node
        self._pose_publisher = advertise(node, PoseWithCovarianceStamped, "~/pose", DEPTH)
        self._goals_publisher = advertise(node, String, "~/goals", LATCHED)
        self._map_topic: str = node.resolve_topic_name("map")
        self._map_subscription = None
        self._map_id = self._map_frame = ""
        self._goals = Goals()
        self.use(None)

    def use(self, model: Model | None) -> None:
        self._model = model
        self._estimator = PoseEstimator(model) if model else None
        self._goal_poses = {place: pose.tolist() for place, pose in goal_poses(model).items()} if model else {}
        if model and model.map_id and self._map_subscription is None:
            self._map_subscription = subscribe(self._node, OccupancyGrid, "map", self._on_map, LATCHED)
        self._announce()

    def watch(self) -> None:
        """Call this several times a second, since a map server shows in the graph before its map arrives."""
        if self._problem() != self._goals.problem:
            self._announce()

    def publish(self, answer: Answer, header: Header) -> None:
        if self._estimator is None or self._goals.problem or not self._pose_publisher.get_subscription_count():
            return
        if estimate := self._estimator.estimate(answer):
            covariance = np.zeros((6, 6))
            covariance[_X_Y_YAW] = estimate.covariance
            message = PoseWithCovarianceStamped(header=Header(stamp=header.stamp, frame_id=self._goals.frame))
            message.pose.pose, message.pose.covariance = pose_message(estimate.pose.tolist()), covariance.ravel()
            self._pose_publisher.publish(message)

    def _on_map(self, grid: OccupancyGrid) -> None:
        self._map_id, self._map_frame = map_identity(grid), grid.header.frame_id.lstrip("/")
        self._announce()

    def _problem(self) -> str:
        if self._model is None:
            return "the recogniser has no model"
        if not self._goal_poses:
            return "the model was trained without poses"
        if not self._model.map_id or self._model.map_id == self._map_id:
            return ""
        if self._map_id:
            return f"the map on {self._map_topic} is not the one that the model was trained on"
        return f"no map has come on {self._map_topic} yet" if self._node.count_publishers(self._map_topic) else ""

    def _announce(self) -> None:
        model, problem = self._model, self._problem()
        poses = {place: None if problem else self._goal_poses.get(place) for place in model.places} if model else {}
        # Robots of a fleet may each have a name of their own for the frame of the same map.
        frame = "" if model is None or problem else (model.map_id and self._map_frame) or model.pose_frame
        if (goals := Goals(frame, poses, problem)) != self._goals:
            self._goals = goals
            self._goals_publisher.publish(String(data=goals.to_json()))
            if problem and self._goal_poses and self._map_id:
                self._node.get_logger().warning(f"Giving no poses: {problem}")
