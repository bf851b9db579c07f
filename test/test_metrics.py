import numpy as np
import pytest

from scene_place_recognition.metrics import Reliability, Tradeoff, flicker, is_right


@pytest.mark.parametrize("seed", range(20))
def test_is_right_agrees_with_its_definition_in_any_order(seed):
    rng = np.random.default_rng(seed)
    tenths, drives = rng.integers(0, 100, 60), rng.integers(0, 3, 60)
    truth, answers = rng.integers(-1, 5, (2, 60))
    near = (np.abs(tenths[:, None] - tenths) <= 10) & (drives[:, None] == drives)
    expected = (near & (answers[:, None] == truth)).any(axis=1)
    assert is_right(tenths * 0.1, truth, answers, drives).tolist() == expected.tolist()


def test_a_doorway_belongs_to_both_rooms_for_one_second():
    truth = np.array(["hall"] * 2 + ["lab"] * 4)
    assert is_right(np.arange(6) * 0.5, truth, np.array(["hall"] * 6)).tolist() == [True] * 4 + [False] * 2


@pytest.mark.parametrize("seed", range(20))
def test_the_tradeoff_is_what_each_threshold_would_give(seed):
    rng = np.random.default_rng(seed)
    confidence = rng.integers(0, 11, 50) / 10
    right, nameable = rng.random(50) < confidence, rng.random(50) < 0.9
    tradeoff = Tradeoff.of(right, confidence, nameable)
    points = [((confidence >= cut)[nameable].mean(), right[confidence >= cut].mean()) for cut in np.unique(confidence)]
    np.testing.assert_allclose([tradeoff.at(cut) for cut in np.unique(confidence)], points)
    assert tradeoff.coverage_at(0.8) == pytest.approx(max([0] + [named for named, good in points if good >= 0.8]))
    assert tradeoff.at(1.1) == (0, None)


def test_a_threshold_cannot_split_equal_confidences():
    assert Tradeoff.of(np.array([True, True, False]), np.ones(3)).coverage_at(0.95) == 0


def test_calibration_error_is_the_gap_in_each_bin_weighted_by_its_frames():
    confidence = np.array([1.0, 0.9, 0.95, 0.25])
    reliability = Reliability.of(np.array([True, True, False, True]), confidence)
    assert reliability.frames.tolist() == [1, 3]
    assert reliability.error == pytest.approx((0.75 + 0.85) / 4)


def test_flicker_ignores_the_step_from_one_drive_to_the_next():
    answers, truth, drives = np.array([[0, -1, 0, 1, 2, 2], [0, 0, 0, 1, 2, 2], [0, 0, 0, 0, 1, 1]])
    assert flicker(answers, truth, drives) == 3
