import csv
import json
import shutil

import pytest
from support.traces import NAMES, places

from scene_place_recognition.recognition.model_file import load_model
from scene_place_recognition.recordings import open_drives
from scene_place_recognition.spreadsheets import from_cell

pytest_plugins = ["support.odd_site"]


def summary_of(*arguments):
    result = places("evaluate", *arguments, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def test_the_figures_are_those_of_the_answers_that_predict_writes(odd_site, tmp_path):
    places("predict", odd_site.model, odd_site.test, "-o", tmp_path / "answers.csv")
    rows = list(csv.DictReader((tmp_path / "answers.csv").read_text("utf-8-sig").splitlines()))
    truth = open_drives([odd_site.test])[0].places_at([float(row["time"]) + 0.01 for row in rows])
    strict = sum(from_cell(row["best"]) == place for row, place in zip(rows, truth, strict=True))
    summary = summary_of(odd_site.model, odd_site.test)
    assert summary["frames"] == summary["scored_frames"] == len(rows)
    assert summary["strict"] == round(100 * strict / len(rows), 1) > 60
    assert summary["labelled"] == round(100 * sum(row["place"] != "unknown" for row in rows) / len(rows), 1)
    assert f"accuracy{summary['accuracy']:>10.1f}%" in places("evaluate", odd_site.model, odd_site.test).stdout


def test_a_training_recording_is_known_by_its_frames_and_not_by_its_name(odd_site, tmp_path):
    renamed = shutil.copytree(odd_site.train, tmp_path / "renamed")
    summary = summary_of(odd_site.model, odd_site.test, renamed)
    assert odd_site.test.name == odd_site.train.name
    assert [row["trained_on"] for row in summary["recordings"]] == [False, True]
    assert "was trained on “renamed”" in summary["warnings"][0]
    assert summary["suggested"] is None


def test_a_room_never_taught_is_reported_apart(odd_site):
    summary = summary_of(odd_site.model, odd_site.wider, "--threshold", 0)
    assert [row["place"] for row in summary["places"] if not row["taught"]] == [NAMES["library"]]
    assert NAMES["library"] in summary["warnings"][0]
    assert summary["false_names"] > 50
    assert summary["precision"] < summary["accuracy"]


def test_stretches_without_a_label_are_left_out_and_counted(odd_site, tmp_path):
    (tmp_path / "labels.csv").write_text(f"start,end,place\n0,1.9,{NAMES['corridor']}\n", "utf-8")
    summary = summary_of(odd_site.model, odd_site.test, "--labels", tmp_path / "labels.csv")
    assert summary["scored_frames"] == 6
    assert f"{summary['frames'] - 6} of the {summary['frames']} frames have no label" in summary["warnings"][0]


def test_the_sweep_refits_the_model_and_agrees_with_it_at_its_own_settings(odd_site):
    summary, own = summary_of(odd_site.model, odd_site.test, "--sweep"), load_model(odd_site.model).settings
    trials = {(row["setting"], row["value"]): row for row in summary["sweep"]}
    assert {("views_per_place", 25), ("views_per_place", 100), ("dimensions", 80), ("window", 30)} <= set(trials)
    for setting in ("views_per_place", "dimensions", "window"):
        assert trials[setting, getattr(own, setting)]["strict"] == summary["strict"]
    for changed in (("views_per_place", 10), ("dimensions", 5), ("window", 30)):
        assert trials[changed]["miscal"] != summary["miscal"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (lambda odd_site, _: ["-o", odd_site.model], "also an input"),
        (lambda odd_site, _: ["--timeline", odd_site.test / "timeline.png"], "inside the input"),
        (
            lambda odd_site, out: ["-o", odd_site.train / "metadata.yaml", "--training", odd_site.train],
            "inside the input",
        ),
        (lambda _, out: ["-o", out, "--timeline", out], "a file each"),
        (lambda odd_site, out: ["-o", out, "--training", odd_site.wider], "was not trained on these frames"),
        (lambda *_: ["--threshold", 2], "threshold must be from 0 to 1"),
    ],
)
def test_a_bad_request_gets_one_line_and_writes_nothing(odd_site, tmp_path, options, cause):
    result = places("evaluate", odd_site.model, odd_site.test, *options(odd_site, tmp_path / "report.html"))
    assert (result.exit_code, len(result.output.splitlines())) == (1, 1)
    assert cause in result.output
    assert list(tmp_path.iterdir()) == []
