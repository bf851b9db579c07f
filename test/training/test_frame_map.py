"""Frames come back from the workers whole and in order, whoever reads them."""

import cv2
import pytest
from support.encodings import scene

from scene_place_recognition.errors import ImageError
from scene_place_recognition.images import thumbnail
from scene_place_recognition.recordings import open_recording
from scene_place_recognition.training.frame_map import map_frames

FRAMES = 400
SIZE = (8, 6)


def shrink(picture):
    return thumbnail(picture, SIZE).tobytes()


def bag(folder, **options):
    pytest.importorskip("rosbags")
    from support.bag_writing import camera, write_mcap

    return write_mcap(folder / "bag.mcap", camera(frames=FRAMES), **options)


def db3(folder):
    pytest.importorskip("rosbags")
    from support.bag_writing import camera, write_ros2

    return write_ros2(folder / "bag", camera(frames=FRAMES), compression="FILE")


def pictures(folder):
    for index in range(FRAMES):
        cv2.imwrite(str(folder / f"{index}.png"), scene(index, (32, 24)))
    return folder


def video(folder):
    writer = cv2.VideoWriter(str(folder / "walk.avi"), cv2.VideoWriter_fourcc(*"MJPG"), 10, (32, 24))
    for index in range(FRAMES):
        writer.write(scene(index, (32, 24)))
    writer.release()
    return folder / "walk.avi"


@pytest.mark.parametrize("write", [bag, db3, pictures, video])
def test_the_workers_give_what_one_process_would(write, tmp_path):
    recording = open_recording(write(tmp_path))
    mapped = map_frames(recording, shrink, size=SIZE, is_wanted=lambda time_s: time_s >= 5)
    found = [(moment.time_s, moment.stamp_s, small) for moment, small in mapped]
    assert len(found) > 300
    assert found == [(f.time_s, f.stamp_s, shrink(f.picture)) for f in recording.frames() if f.time_s >= 5]


def test_damaged_messages_are_counted_once(tmp_path, caplog):
    path = bag(tmp_path, use_chunking=False)
    path.write_bytes(path.read_bytes().replace(b"rgb8", b"\xff" * 4, 3))
    results = [result for _, result in map_frames(open_recording(path), shrink)]
    assert [isinstance(result, ImageError) for result in results] == [True] * 3 + [False] * (FRAMES - 3)
    assert caplog.messages == [
        f"{path}: 3 of 400 frames cannot be decoded (the first at 0.0 s: the message is damaged)"
    ]
