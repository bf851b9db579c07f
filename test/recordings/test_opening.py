"""Videos, image folders, and paths that are neither."""

import struct

import cv2
import numpy as np
import pytest
from support.encodings import scene

from scene_place_recognition.errors import RecordingError
from scene_place_recognition.images import thumbnail
from scene_place_recognition.recordings import open_recording


def write_video(path, codec, frames=40):
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter_fourcc(*codec), 10, (96, 64))
    for index in range(frames):
        writer.write(scene(index, (96, 64)))
    writer.release()
    return path


def shows(frame, image):
    return np.abs(thumbnail(frame.picture, (16, 16)).astype(int) - thumbnail(image, (16, 16))).mean() < 8


@pytest.mark.parametrize(("name", "codec"), [("walk.MP4", "mp4v"), ("walk.avi", "MJPG")])
def test_a_video_gives_timed_frames(tmp_path, caplog, name, codec):
    recording = open_recording(write_video(tmp_path / name, codec).rename(tmp_path / f"50%d é {name}"))
    frames = list(recording.frames())
    assert [frame.time_s for frame in frames] == pytest.approx(np.arange(40) / 10)
    assert (recording.frame_count, recording.duration_s) == (40, 4)
    assert shows(frames[7], scene(7, (96, 64)))
    (seventh,) = recording.frames(lambda time_s: time_s == frames[7].time_s)
    assert np.array_equal(seventh.picture, frames[7].picture)
    assert not caplog.messages


def test_a_phone_held_upright(tmp_path):
    """The track header's matrix says to turn the picture a quarter clockwise."""
    data = bytearray(write_video(tmp_path / "walk.mp4", "mp4v").read_bytes())
    struct.pack_into(">9i", data, data.rindex(b"tkhd") + 44, 0, 1 << 16, 0, -(1 << 16), 0, 0, 0, 0, 1 << 30)
    (tmp_path / "walk.mp4").write_bytes(data)
    recording = open_recording(tmp_path / "walk.mp4")
    assert (recording.camera.width, recording.camera.height) == (64, 96)
    assert shows(next(recording.frames()), np.rot90(scene(0, (96, 64)), -1))


def test_a_cut_off_video_says_how_much_is_there(tmp_path, caplog):
    path = write_video(tmp_path / "walk.avi", "MJPG")
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    assert 10 < len(list(open_recording(path).frames())) < 25
    assert "of 4.0 s" in caplog.text


def test_a_folder_is_read_in_natural_order_at_the_nominal_rate(tmp_path):
    names = ["img1.png", "IMG2.JPG", "img10.jpeg", "img100.png"]
    for index, name in enumerate(names):
        cv2.imwrite(str(tmp_path / name), scene(index))
    for clutter in ("._img1.png", "notes.txt", "Thumbs.db"):
        (tmp_path / clutter).write_text("not a picture")
    frames = list(open_recording(tmp_path).frames())
    assert [frame.time_s for frame in frames] == [0, 0.2, 0.4, 0.6]
    assert all(shows(frame, scene(index)) for index, frame in enumerate(frames))


@pytest.mark.parametrize(
    ("file", "argument", "words"),
    [
        ("a.txt", "missing", "No such file"),
        ("a.txt", "a.txt", "not a bag"),
        ("a.txt", ".", "no bag files and no JPEG"),
        ("a.jpg", "a.jpg", "name the folder"),
        ("a.jpg", ".", "not a readable JPEG"),
        ("a.mp4", "a.mp4", "no frame can be decoded"),
        ("a.mcap", "a.mcap", "not a readable bag"),
        ("a.db3", ".", "not a readable bag"),
    ],
)
def test_what_is_not_a_recording(tmp_path, file, argument, words):
    (tmp_path / file).write_text("something else")
    with pytest.raises(RecordingError, match=words):
        open_recording(tmp_path / argument)
