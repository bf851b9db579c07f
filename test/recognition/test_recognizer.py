from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import cdist
from scipy.special import softmax

from scene_place_recognition import UNKNOWN, Recognizer
from scene_place_recognition.images import thumbnail
from scene_place_recognition.recognition.model_file import load_model, load_table
from scene_place_recognition.settings import PRESETS
from scene_place_recognition.simulation.drives import drive
from scene_place_recognition.training.build import build_model


@pytest.fixture(scope="module")
def model(walks):
    return load_model(walks.model)


def posteriors(recognizer, frames, times_s):
    return np.array([recognizer.update(*moment).posterior for moment in zip(frames, times_s, strict=False)])


def test_paper_follows_the_printed_equations(walks, tmp_path):
    build_model([str(walks.monday.folder)], tmp_path / "paper.npz", PRESETS["paper"], [walks.monday.labels])
    model, table = load_model(tmp_path / "paper.npz"), load_table(tmp_path / "paper.npz")
    frames, stored = walks.tuesday.frames[:60], table.blocks["gist"].astype(float)
    seen = np.array([model.describer(thumbnail(frame, (128, 128)))["gist"] for frame in frames])
    basis = np.linalg.svd(stored - stored.mean(axis=0), full_matrices=False)[2][:60].T  # eq. 2 and 3
    kernels = softmax(-cdist(seen @ basis, stored @ basis, "sqeuclidean") / (2 * model.kernels.width), axis=1)  # eq. 7
    single = kernels @ np.eye(len(model.places))[table.views.place]  # eq. 6
    expected = [single[max(row - 9, 0) : row + 1].mean(axis=0) for row in range(len(frames))]
    np.testing.assert_allclose(posteriors(Recognizer(model), frames, walks.tuesday.tour.times_s), expected, atol=1e-3)


def test_frames_that_are_not_described_get_the_answers_that_they_would_have_got(walks, model):
    tour = drive(walks.tuesday.tour.building, 1, fps=30)
    frames, times_s = [tour.frame(row, (80, 60)) for row in range(200)], tour.times_s
    frames[100:104] = [np.zeros_like(frames[0])] * 4
    described = []
    counting = replace(model)
    counting.__dict__["describer"] = lambda small: described.append(small) or model.describer(small)
    counting.describer.descriptors = model.describer.descriptors
    eager = Recognizer(model)
    expected = [eager.follow(eager.look(frame), t).posterior for frame, t in zip(frames, times_s, strict=False)]
    np.testing.assert_array_equal(posteriors(Recognizer(counting), frames, times_s), expected)
    assert 30 < len(described) < 150


def test_pictures_of_other_rooms_in_quick_succession_never_get_the_first_one_s_name(walks, model):
    recognizer = Recognizer(model)
    assert recognizer.update(walks.tuesday.inside("kitchen")[25], 1.0).place == "kitchen"
    answers = [recognizer.update(frame, 1.01) for frame in walks.tuesday.inside("office")[15:40:5]]
    assert "kitchen" not in [answer.place for answer in answers]


def test_the_window_is_a_sliding_mean(walks, model):
    frames, times_s = walks.tuesday.frames[:50], walks.tuesday.tour.times_s
    single, mean = (posteriors(Recognizer(model, window=window), frames, times_s) for window in (1, 4))
    np.testing.assert_allclose(mean, [single[max(row - 3, 0) : row + 1].mean(axis=0) for row in range(50)])


@pytest.mark.parametrize("restart", ["reset", "loop"])
def test_a_reset_or_a_looping_bag_starts_afresh(walks, model, restart):
    frames, times_s = walks.tuesday.frames[:50], 100 + walks.tuesday.tour.times_s
    recognizer = Recognizer(model)
    first = posteriors(recognizer, frames, times_s)
    if restart == "reset":
        recognizer.reset()
    again = posteriors(recognizer, frames, times_s + 10 * (restart == "reset"))
    np.testing.assert_allclose(again, first, atol=1e-5)


@pytest.mark.parametrize("stamp_s", [0, 1_700_000_000])
def test_stamps_that_never_change_do_no_harm(walks, model, stamp_s):
    recognizer = Recognizer(model)
    said = np.array([recognizer.update(frame, stamp_s).place for frame in walks.tuesday.frames])
    assert np.mean(said == walks.tuesday.tour.places) > 0.85


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(-20, 200), st.floats() | st.floats(0, 3)), min_size=1, max_size=25))
def test_any_frames_with_any_stamps_give_probabilities(walks, model, moments):
    recognizer, frames = Recognizer(model), walks.tuesday.frames
    for row, stamp_s in moments:
        answer = recognizer.update(frames[row] if row >= 0 else frames[0] * 0, stamp_s)
        assert answer.posterior.min() >= 0
        assert answer.confidence <= answer.posterior.sum() <= 1 + 1e-5
        assert answer.place == (answer.best if answer.confidence >= recognizer.threshold else UNKNOWN)
