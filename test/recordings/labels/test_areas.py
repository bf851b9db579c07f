import cv2
import numpy as np
import pytest

from scene_place_recognition.errors import LabelError
from scene_place_recognition.recordings.labels.areas import read_areas
from scene_place_recognition.recordings.poses import Track

SQUARE = "[[0, 0], [4, 0], [4, 4], [0, 4]]"


def places(tmp_path, text, points=((1, 1), (3, 3), (9, 9))):
    (tmp_path / "rooms.yaml").write_text(text, encoding="utf-8")
    track = Track.of([(time_s, x, y, 0) for time_s, (x, y) in enumerate(points)], "map", "/amcl_pose")
    areas = read_areas(tmp_path / "rooms.yaml", track)
    return [[*areas.places, None][index] for index in areas.indices_at(track.times_s)]


@pytest.mark.parametrize(
    "text",
    [
        f"no: {SQUARE}",
        f"\ufeff---\r\nplaces:  # ground floor\r\n  'no': {SQUARE}\r\n",
        "no:\n  - [0, 0]\n  - [0, 4.0]\n  - ['4', 4e0]\n  - [4, 0]\n  - [0, 0]\n",
        "no: [[0, 0], [2, 0], [2, 2], [0, 2]]\nno: [[2, 2], [4, 2], [4, 4], [2, 4]]\n",
    ],
)
def test_as_people_write_it(tmp_path, text):
    assert places(tmp_path, text) == ["no", "no", None]


def test_a_place_inside_another_wins(tmp_path):
    assert places(tmp_path, f"007: [[0, 0], [2.5, 0], [0, 2.5]]\nhall: {SQUARE}") == ["007", "hall", None]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "a line for each place"),
        (f"a: {SQUARE}\nb: [[0, 0], [1, 1]]", "line 2: .*three or more"),
        ("a: [[0,5, 0], [4, 0], [4, 4]]", "line 1: .*decimal points"),
        ("a: [[0, 0], [4, 0], [4, nan]]", "line 1: 'nan' is not a number"),
        ("a: [[0, 0], [4, 0], [0, 3], [5, 4]]", "line 1: .*in order"),
        (f"unknown: {SQUARE}", "line 1: .*reserved"),
        ("a:\n\t- [0, 0]", "line 2: this is not valid YAML"),
        ("a: \0", "not valid YAML"),
        ("a: [[100, 100], [400, 100], [400, 400]]", "never enters.*x = 1.0 to 9.0 m"),
    ],
)
def test_faults_are_named(tmp_path, text, words):
    with pytest.raises(LabelError, match=f"rooms.yaml: .*{words}.*\\Z"):
        places(tmp_path, text)


@pytest.mark.parametrize("seed", range(5))
def test_agrees_with_opencv_on_jagged_rooms(tmp_path, seed):
    rng = np.random.default_rng(seed)
    angles = np.linspace(0, 2 * np.pi, 12, endpoint=False)
    polygon = (rng.uniform(1, 5, (12, 1)) * np.column_stack([np.cos(angles), np.sin(angles)])).astype(np.float32)
    points = rng.uniform(-5, 5, (300, 2)).tolist()
    expected = ["a" if cv2.pointPolygonTest(polygon, point, False) > 0 else None for point in points]
    assert places(tmp_path, f"a: {polygon.tolist()}", points) == expected
