"""A model that a release wrote works in every later one. See "Stored models" in docs/contributing.md."""

import json
from pathlib import Path

import numpy as np
import pytest
from support.store_model import STORED_PRESETS, behaviour, stored_frames
from support.walks import write_pictures

from scene_place_recognition import Recognizer
from scene_place_recognition.images import thumbnail
from scene_place_recognition.recognition.model_file import load_model, load_table
from scene_place_recognition.recognition.summary import summarise_model
from scene_place_recognition.training.build import grow_model

FOLDER = Path(__file__).with_name("format_1")


@pytest.fixture(params=STORED_PRESETS)
def model(request):
    return FOLDER / f"{request.param}.npz"


def test_it_opens_whole(model):
    summary, table = summarise_model(model), load_table(model)
    assert (summary["places"], summary["camera_size"], summary["pose_frame"]) == (
        ["kitchen", "office"],
        [80, 60],
        "map",
    )
    assert table.views.place.tolist() == [0] * 10 + [1] * 10 and np.isfinite(table.views.pose).all()


def test_the_descriptors_still_give_the_numbers_in_its_table(model):
    describe, table = load_model(model).describer, load_table(model)
    described = [describe(thumbnail(frame, table.settings.thumbnail_size)) for frame in stored_frames(FOLDER)]
    for name, block in table.blocks.items():
        stored = block.astype(float)
        drift = np.array([blocks[name] for blocks in described]) - stored
        assert np.linalg.norm(drift) < 0.02 * np.linalg.norm(stored - stored.mean(axis=0)), name


def test_it_answers_as_it_did(model):
    then, now = json.loads(model.with_suffix(".json").read_text()), behaviour(model, stored_frames(FOLDER))
    assert np.abs(np.subtract(now["log_kernels"], then["log_kernels"])).max() < 0.01 * np.ptp(then["log_kernels"])
    assert np.mean(np.array(now["place"]) == np.array(then["place"])) >= 0.9
    assert all(place in ("unknown", best) for place, best in zip(now["place"], then["best"], strict=True))


def test_it_can_be_grown(model, walks, tmp_path):
    old, new = stored_frames(FOLDER), walks.annex.inside("library")[10:40:3]
    grow_model(model, [f"library={write_pictures(tmp_path / 'library', new)}"], tmp_path / "grown.npz")
    recognizer = Recognizer.load(tmp_path / "grown.npz", window=1)
    for place, frames in (("kitchen", old[:10]), ("office", old[10:]), ("library", new)):
        recognizer.reset()
        assert [recognizer.update(frame, 1 + 0.6 * n).best for n, frame in enumerate(frames)].count(place) >= 8
