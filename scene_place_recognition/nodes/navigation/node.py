"""The node, which wires the parts together."""

from contextlib import closing

from geometry_msgs.msg import PoseStamped
from rclpy.node import Node
from std_msgs.msg import Header, String
from std_srvs.srv import Trigger

from ...names import place_key
from ..parameters import Parameters, to_path
from ..pose_messages import pose_message
from ..running import spin, started, steady_timer
from ..topics import advertise, subscribe
from .localizer import Localizer
from .markers import Markers
from .options import NavigationOptions
from .recognizer_link import RecognizerLink, Refusal
from .rule_output import RuleOutput
from .rules import Rules
from .rules_file import read_rules

PERIOD_S = 0.2  # Humble's MPPI controller forgets a speed limit whenever it has been idle
REMINDER_S = 10.0
DEPTH = 10


class NavigationNode(Node):
    def __init__(self) -> None:
        super().__init__("place_navigation")
        options = self._options = Parameters(self, NavigationOptions()).values
        rules = read_rules(to_path(options.rules)) if options.rules else Rules({})
        self._recognizer = RecognizerLink(self, options.recognizer, self._on_goals, self._apply_rules)
        self._localizer = Localizer(self)
        self._rules = RuleOutput(self, rules, self._localizer)
        self._markers = Markers(self)
        self._goal = advertise(self, PoseStamped, "goal_pose", 1)
        self._result = advertise(self, String, "~/go_to_result", DEPTH)
        self._owes_first_pose = options.localize_at_start
        subscribe(self, String, "~/go_to", self._on_go_to, DEPTH)
        self.create_service(Trigger, "~/where_am_i", self._on_where_am_i)
        steady_timer(self, PERIOD_S, self._tick)
        steady_timer(self, REMINDER_S, self._remind)

    def close(self) -> None:
        self._rules.close()

    def _tick(self) -> None:
        self._apply_rules()
        self._markers.greet_viewers()
        if self._owes_first_pose:
            self._offer_first_pose()

    def _offer_first_pose(self) -> None:
        """This node may have been restarted beside a localiser that is running well."""
        if self._localizer.position is not None:
            self._owes_first_pose = False
            self._report("The localiser has a pose already, so it gets no initial one")
            return
        try:
            if not self._localizer.is_waiting_for_a_pose():
                raise Refusal(f"waiting for a localiser that latches {self._localizer.topic}")
            self._localize()
        except Refusal as refusal:
            self.get_logger().info(f"No initial pose yet: {refusal}", throttle_duration_sec=REMINDER_S)

    def _remind(self) -> None:
        if not self._recognizer.is_alive:
            self.get_logger().warning(f"Waiting for the recogniser on {self._recognizer.topic}")

    def _apply_rules(self) -> None:
        self._rules.publish(self._recognizer.place)

    def _on_goals(self) -> None:
        self._rules.use(self._recognizer.goals.poses)
        self._markers.show(self._recognizer.goals)

    def _on_where_am_i(self, _request: Trigger.Request, response: Trigger.Response) -> Trigger.Response:
        try:
            response.success, response.message = True, self._localize()
        except Refusal as refusal:
            response.success, response.message = False, self._refuse(refusal)
        return response

    def _on_go_to(self, name: String) -> None:
        try:
            result = self._go_to(name.data)
        except Refusal as refusal:
            result = self._refuse(refusal)
        self._result.publish(String(data=result))

    def _localize(self) -> str:
        estimate = self._recognizer.sure_pose(self._options.max_pose_age_s, self._options.max_deviation_m)
        self._localizer.move_to(estimate)
        self._owes_first_pose = False
        at = estimate.pose.pose.position
        return self._report(f"In {self._recognizer.place}, at x = {at.x:.2f} m, y = {at.y:.2f} m")

    def _go_to(self, name: str) -> str:
        goals = self._recognizer.checked_goals()
        place = {place_key(place): place for place in goals.poses}.get(place_key(name))
        if place is None:
            raise Refusal(f"there is no place called {name[:80]!r}; the places are {', '.join(goals.poses)}")
        if (pose := goals.poses[place]) is None:
            raise Refusal(f"{place} was trained without poses")
        if not self._goal.get_subscription_count():
            raise Refusal(f"no navigator listens on {self._goal.topic_name}")
        # A stamp of 0 takes the latest transform, which a planner still has when it replans minutes later.
        self._goal.publish(PoseStamped(header=Header(frame_id=goals.frame), pose=pose_message(pose)))
        return self._report(f"Going to {place}")

    def _report(self, text: str) -> str:
        self.get_logger().info(text)
        return text

    def _refuse(self, refusal: Refusal) -> str:
        self.get_logger().warning(text := f"Refused: {refusal}")
        return text


def main() -> None:
    with started(NavigationNode) as node, closing(node):
        spin(node)
