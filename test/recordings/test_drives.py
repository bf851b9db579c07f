"""The ways to label, alone and mixed in one run."""

from pathlib import Path

import cv2
import numpy as np
import pytest
from support.bag_writing import START_S, camera, label, pose, write_mcap
from support.encodings import scene

from scene_place_recognition.errors import LabelError
from scene_place_recognition.recordings import open_drives, split_argument

SQUARES = "west: [[-1, -1], [1, -1], [1, 1], [-1, 1]]\neast: [[1, -1], [3, -1], [3, 1], [1, 1]]\n"


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_mcap(Path("keyed.mcap"), [*camera(), label(0, "Kitchen"), label(1, "hall")])
    write_mcap(Path("posed.mcap"), [*camera(), pose(0, 0.0, 0.0), pose(1.9, 1.9, 0.0)])
    for name in ("monday", "tuesday"):
        write_mcap(Path(f"{name}.mcap"), camera())
    Path("photos").mkdir()
    cv2.imwrite("photos/1.png", scene())
    Path("one.csv").write_text("0,1,kitchen \n1,2,lab\n")
    Path("tuesday_labels.csv").write_text("0,2,store\n")
    Path("rooms.yaml").write_text(SQUARES)


def places(recordings, *labels, times_s=(0.1, 1.5)):
    return [drive.places_at(np.array(times_s)) for drive in open_drives(recordings, list(map(Path, labels)))]


def test_all_ways_in_one_run():
    recordings = ["keyed.mcap", "monday.mcap", "HALL=photos", "posed.mcap", "tuesday.mcap"]
    assert places(recordings, "tuesday_labels.csv", "one.csv", "rooms.yaml") == [
        ["Kitchen", "hall"],
        ["Kitchen", "lab"],
        ["hall", "hall"],
        ["west", "east"],
        ["store", "store"],
    ]


def test_polygons_serve_every_recording_without_labels():
    assert places(["posed.mcap", "keyed.mcap", "posed.mcap"], "rooms.yaml") == [
        ["west", "east"],
        ["Kitchen", "hall"],
        ["west", "east"],
    ]


def test_polygons_and_a_file_in_either_order():
    assert places(["posed.mcap", "monday.mcap"], "one.csv", "rooms.yaml") == [["west", "east"], ["kitchen", "lab"]]


def test_a_file_overrides_the_bag_and_says_so(caplog):
    assert places(["keyed.mcap"], "one.csv") == [["kitchen", "lab"]]
    assert "instead of the labels in the bag" in caplog.text


def test_stamps_from_a_bag_viewer():
    Path("one.csv").write_text(f"{START_S}.0,{START_S}.7,lab\n{START_S}700000000,{START_S + 2}000000000,hall\n")
    assert places(["monday.mcap"], "one.csv", times_s=(0, 0.6, 0.7, 1.9)) == [["lab", "lab", "hall", "hall"]]


def test_a_label_holds_until_the_next_and_may_be_none():
    said = [(0.2, "lab"), (0.4, "lab"), (0.5, ""), (0.8, "unknown"), (1.2, "会议室")]
    others = [label(0, "elsewhere", "/other/place_label")]
    write_mcap(Path("a.mcap"), camera("/r1/image") + others + [label(*entry, "/r1/place_label") for entry in said])
    assert places(["a.mcap"], times_s=(0, 0.2, 0.4, 0.5, 1, 1.2, 1.9)) == [
        [None, "lab", "lab", None, None, "会议室", "会议室"]
    ]


@pytest.mark.parametrize(
    ("recordings", "labels", "words"),
    [
        (["keyed.mcap", "monday.mcap"], [], "monday.mcap: no labels"),
        (["monday.mcap", "tuesday.mcap"], ["one.csv"], "cannot tell which labels"),
        (["hall=photos"], ["one.csv"], "no recording is left"),
        (["monday.mcap"], ["rooms.yaml"], "no poses on the map"),
        (["monday.mcap"], ["missing.csv"], "missing.csv: cannot be read"),
        (["Unknown=photos"], [], "reserved"),
    ],
)
def test_labels_that_do_not_fit(recordings, labels, words):
    with pytest.raises(LabelError, match=words):
        places(recordings, *labels)


def test_an_equals_sign_in_a_name_or_a_path():
    Path("speed=1").mkdir()
    assert split_argument("speed=1") == (None, Path("speed=1"))
    assert split_argument("lab=speed=1") == ("lab", Path("speed=1"))
    assert split_argument("=1+1=photos") == ("=1+1", Path("photos"))
