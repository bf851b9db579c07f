"""What the recogniser has said, and whether that still holds."""

import math
import time
from collections.abc import Callable

from geometry_msgs.msg import PoseWithCovarianceStamped
from rclpy.exceptions import InvalidTopicNameException
from rclpy.node import Node
from rclpy.validate_topic_name import validate_topic_name
from std_msgs.msg import String

from ... import UNKNOWN
from ...errors import PlacesError, SettingError
from ..pose_messages import Goals
from ..topics import LATCHED, subscribe

SILENCE_S = 2.5  # it repeats the place once a second, on a steady clock


class Refusal(PlacesError):
    """A request that cannot be met now. The message says why."""


class RecognizerLink:
    """Calls `on_goals()` when the model or the map changes, and `on_place()` when the place does."""

    def __init__(self, node: Node, name: str, on_goals: Callable[[], None], on_place: Callable[[], None]) -> None:
        try:
            validate_topic_name(name)
        except InvalidTopicNameException:
            raise SettingError(f"recognizer must be a node's name, such as place_recognizer, not {name!r}") from None
        self.goals = Goals(problem="the recogniser has not listed its places yet")
        self.topic: str = node.resolve_topic_name(f"{name}/place")
        self._node = node
        self._on_goals, self._on_place = on_goals, on_place
        self._place = UNKNOWN
        self._pose: PoseWithCovarianceStamped = None
        self._heard_s = self._posed_s = -math.inf
        subscribe(node, String, f"{name}/place", self._hear_place, LATCHED)
        subscribe(node, String, f"{name}/goals", self._hear_goals, LATCHED)
        subscribe(node, PoseWithCovarianceStamped, f"{name}/pose", self._hear_pose, 1)

    @property
    def is_alive(self) -> bool:
        return time.monotonic() - self._heard_s <= SILENCE_S

    @property
    def place(self) -> str:
        return self._place if self.is_alive else UNKNOWN

    def checked_goals(self) -> Goals:
        """A dead recogniser's goals are refused too, since nobody is checking that the map is still the same."""
        if not self.is_alive:
            raise Refusal(f"the recogniser is silent on {self.topic}")
        if self.goals.problem:
            raise Refusal(self.goals.problem)
        return self.goals

    def sure_pose(self, max_age_s: float, max_deviation_m: float) -> PoseWithCovarianceStamped:
        self.checked_goals()
        if self.place == UNKNOWN:
            raise Refusal(f"the place is {UNKNOWN}")
        if time.monotonic() - self._posed_s > max_age_s:
            raise Refusal(f"the place is {self.place}, but no frame of the last {max_age_s:g} s has told where in it")
        covariance = self._pose.pose.covariance
        if (deviation_m := math.sqrt(max(covariance[0], covariance[7]))) > max_deviation_m:
            raise Refusal(f"the pose has a deviation of {deviation_m:.2f} m, which is above max_deviation_m")
        return self._pose

    def _hear_place(self, message: String) -> None:
        before = self.place
        self._place, self._heard_s = message.data, time.monotonic()
        if self.place != before:
            if self.place == UNKNOWN:  # the robot may have been carried
                self._posed_s = -math.inf
            self._on_place()

    def _hear_goals(self, message: String) -> None:
        try:
            self.goals = Goals.from_json(message.data)
        except (ValueError, TypeError):
            self.goals = Goals(problem="the recogniser's goals cannot be read; run the same release of both nodes")
        self._posed_s = -math.inf
        self._on_goals()

    def _hear_pose(self, message: PoseWithCovarianceStamped) -> None:
        self._pose, self._posed_s = message, time.monotonic()
