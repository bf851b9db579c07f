"""The navigation node between a recogniser and a stand-in for Nav2, with the topics and QoS of Nav2's source."""

import json
import math
import signal
import time
from array import array
from dataclasses import asdict
from pathlib import Path

import numpy as np
import pytest
import rclpy
import yaml
from geometry_msgs.msg import PoseStamped, PoseWithCovarianceStamped
from nav2_msgs.msg import CostmapFilterInfo, SpeedLimit
from nav_msgs.msg import OccupancyGrid
from rclpy.qos import DurabilityPolicy, QoSProfile, qos_profile_system_default
from std_msgs.msg import String
from std_srvs.srv import Trigger
from support.dds import Camera, LiveRecognizer, pause, stamp
from visualization_msgs.msg import Marker, MarkerArray

from scene_place_recognition.maps import yaw_of
from scene_place_recognition.nodes.navigation.localizer import DELIVERY_S
from scene_place_recognition.nodes.navigation.options import NavigationOptions
from scene_place_recognition.simulation.bags import MAP_RESOLUTION_M

CONFIG = Path(__file__).parents[2] / "config"
LATCHED = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
RULES = """
default: {speed_limit: 70%, controller: FollowPath, planner: GridBased}
Kitchen: {speed_limit: 30%, controller: Careful}
hall: {speed_limit: 100%, planner: Straight}
"""


def grid(cells, resolution_m, origin=(0.0, 0.0), frame="map"):
    message = OccupancyGrid(data=array("b", np.asarray(cells, np.int8).tobytes()))
    message.header.frame_id, message.info.resolution = frame, resolution_m
    message.info.height, message.info.width = np.shape(cells)
    message.info.origin.position.x, message.info.origin.position.y = map(float, origin)
    return message


def pose_at(x, y, deviation_m=0.3):
    message = PoseWithCovarianceStamped()
    message.header.frame_id, message.header.stamp = "map", stamp(7.5)
    message.pose.pose.position.x, message.pose.pose.position.y = float(x), float(y)
    message.pose.covariance[[0, 7]] = deviation_m**2
    return message


def latch(node, topic, message):
    publisher = node.create_publisher(type(message), topic, LATCHED)
    publisher.publish(message)
    return publisher


class FakeRecognizer:
    """Repeats `place` and `pose`, unless they are None."""

    def __init__(self, ros, namespace="", place="unknown", pose=None):
        self.place, self.pose = place, pose
        name = f"{namespace}/place_recognizer"
        self._place = ros.node.create_publisher(String, f"{name}/place", LATCHED)
        self._pose = ros.node.create_publisher(PoseWithCovarianceStamped, f"{name}/pose", 10)
        self._goals = ros.node.create_publisher(String, f"{name}/goals", LATCHED)
        self.load(kitchen=[1, 2, 0.5], hall=[5, 6, -1], lab=None)
        ros.node.create_timer(0.05, self._repeat)

    def load(self, **poses):
        self._goals.publish(String(data=json.dumps({"frame": "map", "poses": poses, "problem": ""})))

    def _repeat(self):
        if self.place is not None:
            self._place.publish(String(data=self.place))
        if self.pose is not None:
            self._pose.publish(self.pose)


class Navigation:
    """A `navigation_node` process, and what Nav2's controller and behaviour tree hear from it."""

    def __init__(self, ros, namespace="", **parameters):
        self.ros, self.namespace, self.name = ros, namespace, f"{namespace}/place_navigation"
        self.limits = ros.listen(SpeedLimit, f"{namespace}/speed_limit", 10)
        self.controllers = ros.listen(String, f"{namespace}/controller_selector", LATCHED)
        self.planners = ros.listen(String, f"{namespace}/planner_selector", LATCHED)
        self._results = ros.listen(String, f"{self.name}/go_to_result")
        self._go_to = ros.node.create_publisher(String, f"{self.name}/go_to", 10)
        self.program = ros.run_node("navigation_node", parameters, {"__ns": namespace or "/"})

    def start_amcl(self):
        return self.ros.listen(PoseWithCovarianceStamped, f"{self.namespace}/initialpose", qos_profile_system_default)

    def start_navigator(self):
        return self.ros.listen(PoseStamped, f"{self.namespace}/goal_pose", qos_profile_system_default)

    def where_am_i(self, expected):
        """Ask until the reply holds `expected`, since it depends on topics that are still on their way."""

        def reply():
            response = self.ros.call(Trigger, f"{self.name}/where_am_i")
            assert response.success != response.message.startswith("Refused")
            return expected in response.message and response

        return self.ros.wait(reply)

    def go_to(self, name, expected):
        def reply():
            self._results.clear()
            self._go_to.publish(String(data=name))
            deadline_s = time.monotonic() + 1
            self.ros.wait(lambda: self._results or time.monotonic() > deadline_s)
            return self._results and expected in self._results[-1].data

        self.ros.wait(self._go_to.get_subscription_count)
        self.ros.wait(reply)

    def wait_for_limit(self, limit, percentage=True):
        heard = len(self.limits)
        self.ros.wait(lambda: len(self.limits) > heard and self.limit == (pytest.approx(limit), percentage))

    def wait_for_plugins(self, controller, planner):
        selectors = self.controllers, self.planners
        self.ros.wait(lambda: [heard[-1].data for heard in selectors if heard] == [controller, planner])

    @property
    def limit(self):
        return self.limits[-1].speed_limit, self.limits[-1].percentage


@pytest.fixture
def rules(tmp_path):
    (tmp_path / "rules.yaml").write_text(RULES)
    return tmp_path / "rules.yaml"


def test_from_camera_to_nav2_and_only_on_the_trained_map(ros, robot_model, robot_tour, walks):
    building = robot_tour.building
    cells = building.occupancy(MAP_RESOLUTION_M)
    map_server = ros.node.create_publisher(OccupancyGrid, "/r1/map", LATCHED)
    navigation = Navigation(ros, "/r1", rules=CONFIG / "navigation_rules.yaml", max_pose_age_s=60, use_sim_time=True)
    initial, goals = navigation.start_amcl(), navigation.start_navigator()
    camera, recognizer = Camera(ros), LiveRecognizer(ros, robot_model, "/r1", timeout_s=60)
    poses = ros.listen(PoseWithCovarianceStamped, "/r1/place_recognizer/pose")
    navigation.where_am_i("no map has come on /r1/map yet")
    map_server.publish(grid(cells, MAP_RESOLUTION_M, building.origin, "r1/map"))
    navigation.go_to("  Library ", "Going to library")
    goal = ros.wait(lambda: goals)[-1]
    assert goal.header.frame_id == "r1/map"
    assert building.place_at(goal.pose.position.x, goal.pose.position.y) == "library"
    navigation.where_am_i("the place is unknown")

    indices = [index for index, place in enumerate(robot_tour.places) if place == "kitchen"][20:35]
    frames = [robot_tour.frame(index) for index in indices]
    recognizer.connect(camera, frames[0])
    recognizer.show(camera, frames)
    ros.wait(lambda: poses and poses[-1].header.stamp == stamp(camera.time_s))
    navigation.wait_for_limit(30)
    assert not initial
    navigation.where_am_i("In kitchen")
    sent = ros.wait(lambda: initial)[-1]
    assert sent == poses[-1] and sent.header.frame_id == "r1/map"
    (x, y, yaw), pose, covariance = robot_tour.poses[indices[-1]], sent.pose.pose, sent.pose.covariance.reshape(6, 6)
    error = np.array([pose.position.x - x, pose.position.y - y])
    assert np.linalg.norm(error) < 0.5 and error @ np.linalg.solve(covariance[:2, :2], error) < 5.99
    assert abs(math.remainder(yaw_of(pose.orientation) - yaw, math.tau)) < 2 * math.sqrt(covariance[5, 5]) < 1

    map_server.publish(grid(cells[::-1], MAP_RESOLUTION_M, building.origin))
    navigation.go_to("library", "the map on /r1/map is not the one")
    navigation.where_am_i("the map on /r1/map is not the one")
    heard = len(poses)
    recognizer.show(camera, frames)
    pause(ros, 0.2)
    assert len(poses) == heard and recognizer.place == "kitchen"

    map_server.publish(grid(cells, MAP_RESOLUTION_M, building.origin))
    navigation.go_to("library", "Going to library")
    assert recognizer.set("model", str(walks.model)).successful
    navigation.go_to("kitchen", "the model was trained without poses")
    assert recognizer.transition("deactivate") and recognizer.transition("cleanup")
    navigation.go_to("library", "the recogniser has no model")


def test_requests_are_refused_with_the_reason(ros):
    navigation = Navigation(ros, max_pose_age_s=0.3)
    navigation.where_am_i("the recogniser is silent on /place_recognizer/place")
    navigation.go_to("kitchen", "the recogniser is silent")
    recognizer = FakeRecognizer(ros, place="hall", pose=pose_at(3, 4))
    navigation.where_am_i("no localiser listens on /initialpose")
    navigation.go_to("kitchen", "no navigator listens on /goal_pose")

    recognizer.pose = pose_at(3, 4, deviation_m=0.8)
    navigation.where_am_i("a deviation of 0.80 m")
    initial, goals = navigation.start_amcl(), navigation.start_navigator()
    recognizer.pose = None
    navigation.where_am_i("no frame of the last 0.3 s")
    recognizer.place = "unknown"
    navigation.where_am_i("the place is unknown")
    recognizer.pose = pose_at(3, 4)
    navigation.go_to("attic", "no place called 'attic'; the places are kitchen, hall, lab")
    navigation.go_to("lab", "lab was trained without poses")
    pause(ros, 0.2)
    navigation.where_am_i("the place is unknown")
    assert not initial and not goals and not navigation.limits and not navigation.controllers

    viewer = ros.listen(MarkerArray, "/place_navigation/markers", 10)  # late and volatile, as RViz is
    clear, *shown = ros.wait(lambda: viewer)[-1].markers
    names = {m.text: (m.pose.position.x, m.pose.position.y, m.header.frame_id) for m in shown if m.ns == "names"}
    assert clear.action == Marker.DELETEALL and names == {"kitchen": (1, 2, "map"), "hall": (5, 6, "map")}
    recognizer.load(attic=[8, 9, 3])
    ros.wait(lambda: [marker.text for marker in viewer[-1].markers if marker.text] == ["attic"])
    navigation.go_to("attic", "Going to attic")
    goal = ros.wait(lambda: goals)[-1].pose
    assert (goal.position.x, goal.position.y, yaw_of(goal.orientation)) == pytest.approx((8, 9, 3))


def test_the_initial_pose_goes_once_and_only_to_a_localiser_that_has_none(ros):
    nodes = [Navigation(ros, name, localize_at_start=name != "/unasked") for name in ("/running", "/unasked", "/lost")]
    running, unasked, lost = (node.start_amcl() for node in nodes)
    latch(ros.node, "/running/amcl_pose", pose_at(0, 0))
    ros.node.create_publisher(PoseWithCovarianceStamped, "/unasked/amcl_pose", LATCHED)
    for node in nodes:
        FakeRecognizer(ros, node.namespace, "hall", pose_at(3, 4))
    ros.wait(lambda: "has a pose already" in nodes[0].program.log and "waiting for a localiser" in nodes[2].program.log)
    ros.node.create_publisher(PoseWithCovarianceStamped, "/lost/amcl_pose", LATCHED)
    ros.wait(lambda: lost)
    pause(ros, 0.6)
    assert (running, unasked, lost) == ([], [], [pose_at(3, 4)])


def test_rules_follow_the_place_and_fall_back_to_the_most_cautious(ros, rules):
    navigation = Navigation(ros, rules=rules, use_sim_time=True)  # with no /clock
    navigation.wait_for_limit(30)
    navigation.wait_for_plugins("FollowPath", "GridBased")
    recognizer = FakeRecognizer(ros)
    for place, limit, *plugins in [
        ("hall", 100, "FollowPath", "Straight"),
        ("kitchen", 30, "Careful", "GridBased"),
        ("lab", 70, "FollowPath", "GridBased"),
        ("unknown", 30, "FollowPath", "GridBased"),
        ("lab", 70, "FollowPath", "GridBased"),
    ]:
        recognizer.place = place
        navigation.wait_for_limit(limit)
        navigation.wait_for_plugins(*plugins)

    recognizer.load(galley=None, hall=None, lab=None)  # the kitchen has been renamed, and must not become fast
    navigation.wait_for_limit(30)
    assert "The rules name kitchen, but the model's places are galley, hall, lab" in navigation.program.log

    recognizer.place = "hall"
    navigation.wait_for_limit(100)
    recognizer.place, heard = None, len(navigation.limits)
    navigation.wait_for_limit(30)
    assert 5 < len(navigation.limits) - heard < 20  # 2.5 s at 5 Hz

    recognizer.place = "hall"
    navigation.wait_for_limit(100)
    navigation.program.send_signal(signal.SIGTERM)
    ros.wait(lambda: navigation.program.poll() == 0)
    ros.wait(lambda: navigation.limit == (30, True))
    navigation.wait_for_plugins("FollowPath", "GridBased")
    assert all(limit.speed_limit >= 30 for limit in navigation.limits)


def test_never_looser_than_a_speed_filter_even_one_that_spoke_before_the_start(ros, rules, request):
    costmap = rclpy.create_node("global_costmap", namespace="/global_costmap", context=ros.node.context)
    request.addfinalizer(costmap.destroy_node)
    speed_filter = costmap.create_publisher(SpeedLimit, "/speed_limit", 10)
    for topic, kind in (("/keepout", 0), ("/zones", 1)):
        costmap.create_subscription(CostmapFilterInfo, f"{topic}_info", lambda _: None, LATCHED)
        info = CostmapFilterInfo(type=kind, filter_mask_topic=topic, base=100.0, multiplier=-1.0)
        latch(ros.node, f"{topic}_info", info)
    latch(ros.node, "/keepout", grid([[100, 100, 100]], 2.0, origin=(-1, -1)))
    amcl = ros.node.create_publisher(PoseWithCovarianceStamped, "/amcl_pose", LATCHED)
    recognizer, navigation = FakeRecognizer(ros, place="lab"), Navigation(ros, rules=rules)

    ros.wait(lambda: ros.node.count_subscribers("/zones"))
    pause(ros, DELIVERY_S)  # the mask is late, as on a busy machine
    latch(ros.node, "/zones", grid([[90, 80, 0]], 2.0, origin=(-1, -1)))
    navigation.wait_for_limit(10)  # with no pose, the slowest zone
    assert {limit.speed_limit for limit in navigation.limits} == {10}
    for x, limit in ((2, 20), (4, 70), (9, 10)):  # in a zone, in none, and off the mask
        amcl.publish(pose_at(x, 0))
        navigation.wait_for_limit(limit)

    for theirs, percentage, ours in ((90.0, True, (70, True)), (0.5, False, (0.35, False)), (0.0, True, (70, True))):
        speed_filter.publish(SpeedLimit(percentage=percentage, speed_limit=theirs))
        navigation.wait_for_limit(*ours)
    speed_filter.publish(SpeedLimit(percentage=True, speed_limit=15.0))
    navigation.wait_for_limit(15)
    navigation.wait_for_limit(15)
    recognizer.place, heard = "hall", len(navigation.limits)
    navigation.wait_for_plugins("FollowPath", "Straight")
    navigation.wait_for_limit(15)
    assert {limit.speed_limit for limit in navigation.limits[heard:]} == {15}


def test_bad_rules_or_names_end_it_with_one_line(ros, rules):
    rules.write_text("kitchen: 0\n")
    cases = {"rules": rules}, {"recognizer": "my robot"}, {"rules": "~rules.yaml"}
    programs = [ros.run_node("navigation_node", given) for given in cases]
    assert [program.wait() for program in programs] == [1, 1, 1]
    assert f"Error: {rules}: line 1: to Nav2 a speed limit of 0 means no limit" in programs[0].log
    assert "Error: recognizer must be a node's name" in programs[1].log
    assert "Error: ~rules.yaml: " in programs[2].log


def test_the_shipped_config_holds_the_defaults():
    values = yaml.safe_load((CONFIG / "navigation.yaml").read_text())["/**"]["ros__parameters"]
    assert {**values, "rules": ""} == asdict(NavigationOptions())
