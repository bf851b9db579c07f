from dataclasses import replace
from itertools import islice

import pytest
from support.traces import places

from scene_place_recognition.evaluation.provenance import training_drives
from scene_place_recognition.recognition.model_file import load_model
from scene_place_recognition.recordings import open_recording
from scene_place_recognition.simulation.building import Building
from scene_place_recognition.simulation.drives import drive

bags = pytest.importorskip("scene_place_recognition.simulation.bags")


@pytest.mark.parametrize("preset", ["default", "paper"])
def test_only_the_very_same_frames_count_as_a_training_drive(tmp_path, preset):
    tour = drive(Building(), 0, rooms=("kitchen",))
    same_path_other_noise = [replace(tour, seed=seed) for seed in range(3)]
    paths = [
        bags.write_bag(tmp_path / str(one.seed), one, frames=islice(one.frames(), 60)) for one in same_path_other_noise
    ]
    assert places("train", *paths[:2], "--preset", preset, "-o", tmp_path / "model.npz").exit_code == 0
    model = load_model(tmp_path / "model.npz")
    assert [training_drives(model, open_recording(path)) for path in paths] == [[0], [1], []]
