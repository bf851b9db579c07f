from itertools import islice

import cv2
import numpy as np
import pytest
from rosbags.rosbag2 import Reader

from scene_place_recognition.images import thumbnail
from scene_place_recognition.recordings import open_drives
from scene_place_recognition.simulation.bags import write_bag
from scene_place_recognition.simulation.building import Building
from scene_place_recognition.simulation.drives import drive

TOUR = drive(Building(0), fps=1)


@pytest.mark.parametrize("jpeg", [False, True])
def test_a_bag_reads_back_as_the_tour(tmp_path, jpeg):
    (recorded,) = open_drives([str(write_bag(tmp_path / "bag", TOUR, jpeg=jpeg))])
    frames = list(recorded.recording.frames())
    assert [frame.time_s for frame in frames] == pytest.approx(TOUR.times_s)
    assert recorded.places_at(TOUR.times_s) == list(TOUR.places)
    assert recorded.poses_at(TOUR.times_s) == pytest.approx(TOUR.poses)
    assert recorded.map_id
    assert cv2.absdiff(*(thumbnail(frame, (40, 30)) for frame in (frames[9].picture, TOUR.frame(9)))).mean() < 6


def test_a_bag_can_hold_only_a_camera_and_end_early(tmp_path):
    frames = islice((np.ascontiguousarray(frame[..., 1]) for frame in TOUR.frames()), 5)
    with Reader(write_bag(tmp_path / "bag", TOUR, frames=frames, labels=False, poses=False, with_map=False)) as bag:
        assert {topic: entry.msgcount for topic, entry in bag.topics.items()} == {"/camera/image_raw": 5}
