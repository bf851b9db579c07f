import json

from click.testing import CliRunner
from support.bag_writing import camera, label, pose, write_mcap

from scene_place_recognition.cli.main import main


def info(*arguments):
    result = CliRunner().invoke(main, ["info", *map(str, arguments)], catch_exceptions=False)
    return result.exit_code, result.output


def test_a_bags_cameras_labels_and_poses(tmp_path):
    entries = camera("/front", 30) + camera("/rear", 5, "jpeg", (48, 32)) + camera("/depth/image", 3, "mono16")
    bag = write_mcap(
        tmp_path / "a.mcap", [*entries, label(0.4, "café"), label(1, "hall"), label(2, "Café"), pose(1, 2, 3)]
    )
    summary = json.loads(info(bag, "--json")[1])
    assert summary["cameras"] == [
        {"topic": "/front", "encoding": "rgb8", "frames": 30, "width": 32, "height": 24},
        {"topic": "/rear", "encoding": "jpeg", "frames": 5, "width": 48, "height": 32},
    ]
    assert summary["labels"]["seconds"] == {"café": 1.5, "hall": 1.0}
    status, text = info(bag)
    assert status == 0
    for words in ("48x32 jpeg, 5 frames", "/depth/image: this is depth", "0.4 s unlabelled", "/amcl_pose", "--topic"):
        assert words in text


def test_a_bag_without_a_camera_is_described_all_the_same(tmp_path):
    status, text = info(write_mcap(tmp_path / "a.mcap", [label(0, "hall")]))
    assert status == 0
    assert "no camera topic" in text


def test_a_missing_file_gets_one_line(tmp_path):
    assert info(tmp_path / "a") == (1, f"Error: {tmp_path / 'a'}: cannot be read: No such file or directory\n")
