import math

import numpy as np
import pytest
from support.bag_writing import camera, grid, label, pose, transform, write_mcap

from scene_place_recognition.maps import map_identity
from scene_place_recognition.recordings import open_drives, open_recording

ODOMETRY = [transform(t / 10, "odom", "base_footprint", t / 10, 0.0) for t in range(20)]
CORRECTION = [transform(t, "/map", "odom", 10.0, 5.0, math.pi / 2) for t in (0, 1)]
BODY = [transform(1.5, "base_footprint", "base_link", 0.25, 0.0, topic="/tf_static")]


def open_drive(tmp_path, entries, topic="/camera/image", **options):
    return open_drives([f"hall={write_mcap(tmp_path / 'bag.mcap', camera(topic) + entries, **options)}"])[0]


def pose_after_a_second(drive):
    return drive.poses_at(np.array([1.0]))[0].tolist()


@pytest.mark.parametrize("ros1", [False, True])
def test_the_chain_from_map_to_base_link(tmp_path, ros1):
    drive = open_drive(tmp_path, ODOMETRY + CORRECTION + BODY, ros1=ros1)
    assert pose_after_a_second(drive) == pytest.approx([10, 6.25, math.pi / 2])
    assert drive.pose_frame == "map"


def test_without_tf_static_the_footprint_serves(tmp_path):
    assert pose_after_a_second(open_drive(tmp_path, ODOMETRY + CORRECTION)) == pytest.approx([10, 6, math.pi / 2])


@pytest.mark.parametrize(
    "entries",
    [
        ODOMETRY + BODY,
        [pose(1, 1.0, 2.0, topic="/pose", frame="odom")],
        [pose(1, 1.0, 2.0, topic="/initialpose"), pose(1, 1.0, 2.0, topic="/move_base_simple/goal")],
        [pose(1, 1.0, 2.0, topic="/place_recognizer/pose")],
        [pose(1, 1.0, 2.0, topic="/a/amcl_pose"), pose(1, 3.0, 4.0, topic="/b/amcl_pose")],
        [pose(1, math.nan, 2.0)],
        [transform(1, "odom", "base_link", 1.0, 0.0), transform(1, "base_link", "odom", 1.0, 0.0)],
        [transform(0, "map", "odom", 0.0, 0.0, topic="/tf_static"), *ODOMETRY],
    ],
    ids=["TF odometry", "odometry frame", "commands", "own guess", "two robots", "NaN", "a loop", "no localiser"],
)
def test_what_is_not_the_robot_on_the_map(tmp_path, entries):
    drive = open_drive(tmp_path, entries)
    assert np.isnan(pose_after_a_second(drive)).all()
    assert drive.pose_frame == ""


def test_each_camera_gets_its_own_robots_poses(tmp_path):
    entries = [pose(1, 1.0, 2.0, topic="/a/amcl_pose"), pose(1, 3.0, 4.0, topic="/b/amcl_pose")]
    assert pose_after_a_second(open_drive(tmp_path, entries, "/b/camera/image")) == [3, 4, 0]


def test_a_robot_with_no_poses_or_labels_does_not_get_another_robots(tmp_path):
    of_b = [pose(1, 3.0, 4.0, topic="/b/amcl_pose"), transform(1, "map", "b/base_link", 3.0, 4.0)]
    of_b += [label(0, "hall", "/b/place_label"), *camera("/b/camera/image")]
    bag = write_mcap(tmp_path / "bag.mcap", camera("/a/camera/image") + of_b)
    a, b = (open_recording(bag, f"/{robot}/camera/image") for robot in "ab")
    assert (a.track, a.labels) == (None, None)
    assert (b.track.source, b.labels.places) == ("/b/amcl_pose", ["hall"])


def test_any_other_pose_on_the_map_will_do(tmp_path):
    assert pose_after_a_second(open_drive(tmp_path, [pose(1, 1.0, 2.0, topic="/pose")])) == [1, 2, 0]


def test_the_map_is_the_last_one_and_never_a_costmap(tmp_path):
    early, final, costs = grid([[0, -1]]), grid([[0, 100]]), grid([[100, 100]])
    drive = open_drive(tmp_path, [("/map", 0, early), ("/map", 1, final), ("/global_costmap/costmap", 2, costs)])
    assert drive.map_id == map_identity(final) != map_identity(early)


def test_a_map_keeps_its_identity_through_the_map_saver():
    live, saved = grid([[3, 97], [40, -1]], (-12.3456, -0.0)), grid([[0, 100], [-1, -1]], (-12.3, 0.0))
    assert map_identity(live) == map_identity(saved) != map_identity(grid([[0, 100], [-1, -1]], (-11.3, 0.0)))
