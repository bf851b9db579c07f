import numpy as np

from scene_place_recognition.training.cuts import find_returns, propose_cuts

TIMES_S = np.arange(600) / 5


def drive(rooms):
    rng = np.random.default_rng(0)
    vectors = np.repeat(np.eye(64)[rooms], 600 // len(rooms), axis=0) + 0.01 * rng.standard_normal((600, 64))
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def test_cuts_fall_on_the_first_frame_of_each_room():
    assert propose_cuts(TIMES_S, drive([0, 1, 2, 0])).tolist() == [30, 60, 90]


def test_no_cut_leaves_a_sliver_at_either_end():
    assert propose_cuts(TIMES_S, drive([3] + [0] * 29 + [1] * 29 + [2])).tolist() == [60]


def test_sensor_noise_makes_no_cuts():
    assert len(propose_cuts(TIMES_S, drive([0]))) == 0


def test_a_return_points_to_the_first_visit():
    later_s, earlier_s = find_returns(TIMES_S, drive([0, 1, 2, 3, 4, 5, 6, 7, 8, 1])).T
    assert later_s.tolist() == TIMES_S[540:].tolist()
    assert ((earlier_s >= 12) & (earlier_s < 24)).all()
