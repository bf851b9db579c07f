import pytest
from support.bag_writing import camera, image, label, write_mcap

from scene_place_recognition.errors import RecordingError
from scene_place_recognition.images import Picture
from scene_place_recognition.recordings import open_recording

DEPTH = [("/range/image", 0, image(Picture("16UC1", bytes(32), 4, 4, 8)))]
VIDEO = [("/camera/h264", 0, image(Picture("h264", b"\0\0\0\1")))]


def choose(tmp_path, entries, topic=None):
    return open_recording(write_mcap(tmp_path / "bag.mcap", entries), topic).camera.topic


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        (camera("/rgb") + DEPTH + VIDEO, "/rgb"),
        (camera("/Color_0/image/data", 1) + camera("/Depth_0/image/data", 5, "mono16"), "/Color_0/image/data"),
        (
            camera("/depth_camera/image_raw") + camera("/depth_camera/depth/image_raw", 5, "mono16"),
            "/depth_camera/image_raw",
        ),
        (camera("/depthai/left/image", 5, "mono8") + camera("/stereo/disparity", 5, "mono8"), "/depthai/left/image"),
        (camera("/cam/image") + camera("/cam/image/compressed", encoding="jpeg"), "/cam/image"),
        (camera("/cam/image", 5) + camera("/cam/image/compressed", encoding="jpeg"), "/cam/image/compressed"),
        (camera("/cam/image") + camera("/place_recognizer/debug_image"), "/cam/image"),
        ([("/cam", -1, image(Picture("rgb8", b"", 4, 4, 12))), *camera("/cam")], "/cam"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_one_clear_candidate(tmp_path, entries, expected):
    assert choose(tmp_path, entries) == expected


@pytest.mark.parametrize("topic", ["/rear/image/compressed", "rear/image/compressed", "/rear/image"])
def test_a_topic_as_people_type_it(tmp_path, topic):
    entries = camera("/front/image") + camera("/rear/image/compressed", encoding="jpeg")
    assert choose(tmp_path, entries, topic) == "/rear/image/compressed"


@pytest.mark.parametrize(
    ("entries", "topic", "words"),
    [
        (camera("/front") + camera("/rear") + DEPTH, None, r"--topic: /front \(rgb8, 20 frames\), /rear \([^/]*$"),
        (camera("/front"), "/back", "no camera on /back.*/front"),
        (camera("/front") + DEPTH, "/range/image", "'16UC1' is depth"),
        (VIDEO, None, "'h264' is a video codec"),
        ([label(0, "hall")], None, "no camera topic.*/place_label"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_no_clear_candidate(tmp_path, entries, topic, words):
    with pytest.raises(RecordingError, match=words):
        choose(tmp_path, entries, topic)
