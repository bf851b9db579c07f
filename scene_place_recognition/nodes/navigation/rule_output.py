"""The rule of the present place, on Nav2's topics."""

from collections.abc import Collection
from importlib.util import find_spec

from rclpy.node import Node
from std_msgs.msg import String

from ... import UNKNOWN
from ...errors import MissingExtraError
from ..topics import LATCHED, advertise, flush
from .localizer import Localizer
from .rules import DEFAULT, Rules


class RuleOutput:
    """Publishes `speed_limit`, `controller_selector` and `planner_selector`, each only if the table has its column."""

    def __init__(self, node: Node, rules: Rules, localizer: Localizer) -> None:
        self._node = node
        self._rules = rules
        self._trust_default = False
        self._selected: dict[str, str] = {}
        self._selectors = {
            column: advertise(node, String, f"{column}_selector", LATCHED)
            for column in ("controller", "planner")
            if getattr(rules.rule_at(UNKNOWN), column)
        }
        self._limiter = None
        if rules.cautious_speed:
            if find_spec("nav2_msgs") is None:
                raise MissingExtraError("speed limits need the ROS package nav2_msgs; `rosdep install` brings it")
            from .speed_limit import SpeedLimiter

            self._limiter = SpeedLimiter(node, localizer)

    def use(self, places: Collection[str]) -> None:
        """Compare the table with the places of the recogniser's model."""
        strays = self._rules.strays(places)
        self._trust_default = bool(places) and not strays
        if places and strays:
            self._node.get_logger().warning(
                f"The rules name {', '.join(strays)}, but the model's places are {', '.join(places)}. Until they "
                f"agree, a place with no speed limit of its own takes the lowest, not that of `{DEFAULT}`."
            )

    def publish(self, place: str) -> None:
        rule = self._rules.rule_at(place, self._trust_default)
        if self._limiter and rule.speed_limit:
            self._limiter.publish(rule.speed_limit)
        for column, publisher in self._selectors.items():
            if (name := getattr(rule, column)) != self._selected.get(column):
                self._selected[column] = name
                publisher.publish(String(data=name))

    def close(self) -> None:
        """Nav2 keeps what it heard last, wherever the robot goes next."""
        self.publish(UNKNOWN)
        if self._limiter:
            self._limiter.close()
        for publisher in self._selectors.values():
            flush(publisher)
