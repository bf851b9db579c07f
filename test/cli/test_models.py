"""The verbs that make and use a model: train, add, edit, predict, speed and info."""

import csv
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from support.traces import places
from support.walks import write_pictures

from scene_place_recognition.cli.main import main
from scene_place_recognition.recognition.model_file import load_model
from scene_place_recognition.spreadsheets import from_cell


def run(*arguments):
    result = places(*arguments)
    assert result.exit_code == 0, result.output
    return result.stdout


def predict(model, recording, *options):
    run("predict", model, recording, "-o", "answers.csv", *options)
    return list(csv.DictReader(Path("answers.csv").read_text("utf-8").splitlines()))


@pytest.fixture(scope="module")
def samples(walks, tmp_path_factory):
    folder = tmp_path_factory.mktemp("samples")
    for room in ("kitchen", "office"):
        write_pictures(folder / room, walks.monday.inside(room)[10:40])
        write_pictures(folder / f"one_{room}", walks.monday.inside(room)[20:21])
    write_pictures(folder / "black", np.zeros((3, 48, 64), np.uint8))
    shutil.copytree(folder / "kitchen", folder / "torn")
    (folder / "torn" / "7.bmp").write_bytes(b"BM")
    shutil.copy(walks.model, folder / "model.npz")
    (folder / "cut.npz").write_bytes(walks.model.read_bytes()[:9999])
    (folder / "junk.mcap").write_bytes(b"junk")
    (folder / "old.npz").write_bytes(b"old")
    return folder


@pytest.fixture(autouse=True)
def among_samples(samples, monkeypatch):
    monkeypatch.chdir(samples)


def test_train_takes_a_preset_and_flags_and_info_shows_them(walks):
    flags = "--preset", "paper", "--threshold", 0.5, "--descriptors", "tone, colour", "--views-per-place", 30
    printed = run("train", walks.monday.folder, "--labels", walks.monday.labels, "-o", "new.npz", *flags)
    assert printed.startswith("3 places in 90 views") and printed.endswith("Wrote new.npz\n")
    summary = json.loads(run("info", "new.npz", "--json"))
    assert summary["views"] == {"corridor": 30, "kitchen": 30, "office": 30}
    assert [summary["settings"][name] for name in ("method", "threshold")] == ["parzen", 0.5]
    assert "descriptors: tone, colour" in run("info", "new.npz")


def test_predict_writes_what_python_answers(walks):
    rows = predict("model.npz", walks.tuesday.folder)
    answers = walks.tuesday.answers("model.npz")
    assert list(rows[0]) == ["time", "place", "best", "confidence"]
    assert [(row["place"], row["best"]) for row in rows] == [(answer.place, answer.best) for answer in answers]
    assert [float(row["confidence"]) for row in rows] == pytest.approx([a.confidence for a in answers], abs=1e-5)
    assert [float(row["time"]) for row in rows] == pytest.approx(walks.tuesday.tour.times_s)


@pytest.mark.parametrize("names", [("café", "会议室"), ('a,"b"', "=1+1")])
def test_odd_names_stay_text(names):
    assert ", ".join(names) in run("train", f"{names[0]}=kitchen", f"{names[1]}=office", "-o", "new.npz")
    for name, room in zip(names, ("kitchen", "office"), strict=True):
        cell = predict("new.npz", room)[-1]["best"]
        assert from_cell(cell) == name and not cell.startswith("=")


def test_a_name_that_the_terminal_cannot_show_is_escaped():
    result = CliRunner(charset="latin-1").invoke(main, ["train", "会=one_kitchen", "é=one_office", "-o", "new.npz"])
    assert result.exit_code == 0 and "\\u4f1a, é" in result.output


@pytest.mark.parametrize("preset", ["default", "paper"])
def test_fewer_frames_than_dimensions_give_a_model_and_a_warning(preset):
    assert "Too few views: a, b" in run("train", "a=one_kitchen", "b=one_office", "-o", "new.npz", "--preset", preset)
    assert predict("new.npz", "one_office")[0]["best"] == "b"


def test_a_frame_that_cannot_be_decoded_is_skipped_and_counted(caplog):
    run("train", "a=torn", "b=office", "-o", "new.npz")
    assert "torn: 1 of 30 frames cannot be decoded" in caplog.text
    rows = predict("new.npz", "torn", "--threshold", 0)
    assert [row["place"] for row in rows[6:9]] == ["a", "unknown", "a"]


def test_renaming_changes_only_the_names():
    run("edit", "model.npz", "-o", "new.npz", "--rename", "KITCHEN", "galley")
    before, after = predict("model.npz", "kitchen"), predict("new.npz", "kitchen")
    assert [row["confidence"] for row in before] == [row["confidence"] for row in after]
    assert (before[-1]["best"], after[-1]["best"]) == ("kitchen", "galley")


def test_add_and_edit_can_follow_each_other():
    assert "New places: hall." in run("add", "model.npz", "hall=one_kitchen", "-o", "new.npz")
    edits = "--rename", "office", "rooms", "--merge", "kitchen", "office", "--remove", "hall", "--window", 4
    run("edit", "new.npz", "-o", "newer.npz", *edits)
    model = load_model(Path("newer.npz"))
    assert (model.places, model.drives, model.settings.window) == (("corridor", "rooms"), ("monday",), 4)
    assert predict("newer.npz", "kitchen")[-1]["best"] == "rooms"


def test_speed_times_every_frame_that_can_be_decoded():
    first, _, last = run("speed", "model.npz", "torn").splitlines()
    assert first.startswith("29 frames of 160x120") and "of one core at 30 Hz" in last


@pytest.mark.parametrize(
    ("command", "line"),
    [
        ("train missing -o old.npz", "missing: cannot be read"),
        ("train junk.mcap -o old.npz", "junk.mcap: "),
        ("train kitchen -o old.npz", "kitchen: no labels"),
        ("train a=kitchen A=office -o old.npz", "kitchen, office: a model needs at least two places"),
        ("train a=kitchen b=black -o old.npz", "black: no frame shows anything"),
        ("train a=kitchen unknown=office -o old.npz", "unknown=office: the name 'unknown' is reserved"),
        ("train a=kitchen b=office -o old.npz --window 0", "window must be from 1"),
        ("train a=kitchen b=office -o old.npz --descriptors sift", "there is no descriptor named 'sift'"),
        ("train a=kitchen b=office -o office/new.npz", "office/new.npz: this is inside the input"),
        ("train kitchen --labels old.npz -o old.npz", "old.npz: this is also an input"),
        ("train -o junk.mcap a=kitchen b=office", "junk.mcap: this is a recording"),
        ("add model.npz a=kitchen -o model.npz", "model.npz: this is also an input"),
        ("add cut.npz a=kitchen -o old.npz", "cut.npz: damaged"),
        ("edit model.npz -o ./model.npz", "model.npz: this is also an input"),
        ("edit model.npz -o old.npz --remove attic", "model.npz: there is no place called 'attic'; the places are"),
        ("edit model.npz -o old.npz --remove office --merge kitchen corridor", "model.npz: a model needs at least two"),
        ("predict missing.npz kitchen -o old.npz", "missing.npz: the model cannot be opened"),
        ("predict kitchen model.npz -o old.npz", "kitchen: the model cannot be opened"),
        ("predict model.npz junk.mcap -o old.npz", "junk.mcap: "),
        ("predict model.npz kitchen -o model.npz", "model.npz: this is also an input"),
        ("predict model.npz kitchen -o old.npz --threshold 80", "threshold must be from 0 to 1"),
        ("predict model.npz kitchen -o /dev/full", "/dev/full: cannot be written: No space left"),
        ("speed cut.npz kitchen", "cut.npz: damaged"),
        ("info cut.npz", "cut.npz: damaged"),
    ],
)
def test_bad_input_gets_one_line_and_changes_nothing(command, line):
    def files():
        return {path: path.stat().st_mtime_ns for path in Path().rglob("*")}

    before, result = files(), places(*command.split())
    assert (result.exit_code, len(result.output.splitlines())) == (1, 1)
    assert result.output.startswith(f"Error: {line}")
    assert files() == before


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_run_that_is_stopped_leaves_the_old_output_and_no_draft(tmp_path, stop):
    (tmp_path / "long").mkdir()
    for number in range(3000):
        (tmp_path / "long" / f"{number}.bmp").symlink_to(Path(f"kitchen/{number % 30}.bmp").resolve())
    (output := tmp_path / "answers.csv").write_text("old")
    code = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"  # background jobs start without it
        "from scene_place_recognition.cli.main import main; main()"
    )
    command = [sys.executable, "-c", code, "predict", "model.npz", tmp_path / "long", "-o", output]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True) as process:
        while process.poll() is None and not any(draft.stat().st_size for draft in tmp_path.glob(".*.part")):
            time.sleep(0.005)
        os.killpg(process.pid, stop)  # as a terminal and `timeout` do
        assert "Traceback" not in process.communicate(timeout=60)[1]
    assert process.returncode != 0
    assert output.read_text() == "old" and {path.name for path in tmp_path.iterdir()} == {"long", "answers.csv"}


def test_training_that_is_stopped_leaves_no_copy_of_the_bag(tmp_path):
    pytest.importorskip("rosbags")
    from support.bag_writing import camera, write_ros2

    bag = write_ros2(tmp_path / "bag", camera(frames=10), compression="FILE")
    (scratch := tmp_path / "scratch").mkdir()
    os.mkfifo(labels := tmp_path / "labels.csv")
    code = "from scene_place_recognition.cli.main import main; main()"
    command = [sys.executable, "-c", code, "train", bag, "--labels", labels, "-o", tmp_path / "new.npz"]
    # The labels are read once the bag is open, and the pipe holds the command there.
    with subprocess.Popen(command, env={**os.environ, "TMPDIR": str(scratch)}) as process:
        with labels.open("w"):  # closed before the wait: a signal just before a read is handled only after it
            assert list(scratch.iterdir())
            process.terminate()
        assert process.wait(60) != 0
    assert not list(scratch.iterdir())
