import math

import numpy as np
import pytest

from scene_place_recognition.recordings.poses import Track


def poses_at(rows, *times_s):
    return Track.of(rows, "map", "/amcl_pose").poses_at(np.array(times_s, float))


def test_headings_turn_the_short_way():
    ((x, y, yaw),) = poses_at([(0, 0, 0, 3.0), (1, 1, 2, -3.0)], 0.5)
    assert (x, y, abs(yaw)) == pytest.approx((0.5, 1, math.pi))


def test_a_robot_that_stands_still_keeps_its_pose():
    assert poses_at([(0, 1, 1, 0), (60, 1.25, 1, 0)], 30)[0].tolist() == [1, 1, 0]


def test_nothing_is_made_up_across_a_silence_or_beyond_the_ends():
    x = poses_at([(10, 0, 0, 0), (40, 9, 0, 0)], 0, 10.2, 25, 40, 50)[:, 0]
    np.testing.assert_array_equal(x, [np.nan, 0, np.nan, 9, np.nan])


def test_a_relocalisation_is_not_a_drive_through_walls():
    assert poses_at([(0, 0, 0, 0), (0.4, 20, 0, 0)], 0.2)[0, 0] == 0
