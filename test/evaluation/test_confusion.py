import numpy as np
import pytest
from support.traces import trace_of

from scene_place_recognition.evaluation.confusion import Confusion, score_places


def test_rows_hold_what_was_heard_in_each_true_place():
    confusion = Confusion.of(trace_of("aaaabb.x", "AABaBbAA"), 20)
    assert (confusion.rows, confusion.columns, confusion.complete) == ([0, 1, 3], [0, 1], True)
    assert confusion.counts.tolist() == [[2, 1, 0, 1], [0, 1, 0, 1], [1, 0, 0, 0]]


def test_a_late_answer_in_a_doorway_is_no_confusion():
    assert Confusion.of(trace_of("aabb", "AAAB", step_s=1), 20).counts.tolist() == [[2, 0, 0, 0], [0, 2, 0, 0]]


def test_a_cut_matrix_keeps_the_commonest_mistakes():
    confusion = Confusion.of(trace_of("aabbbbcccc", "AABBCCCCCA"), 2)
    assert (confusion.rows, confusion.complete) == ([1, 2], False)
    assert confusion.counts.tolist() == [[2, 2, 0, 0], [0, 3, 1, 0]]


@pytest.mark.parametrize("seed", range(10))
def test_every_frame_of_a_row_is_counted_once(seed):
    rng = np.random.default_rng(seed)
    trace = trace_of("".join(rng.choice(list("abcx."), 40)), "".join(rng.choice(list("abcABC"), 40)), step_s=0.7)
    confusion = Confusion.of(trace, int(rng.integers(1, 6)))
    assert confusion.counts.sum(axis=1).tolist() == [np.sum(trace.truth == row) for row in confusion.rows]


def test_places_are_listed_worst_first_with_their_rival():
    scores = score_places(trace_of("aaaabbbb", "AAAACcaB"))
    assert [(s.place, s.accuracy, s.misnamed, s.mistaken_for) for s in scores] == [
        ("b", 0.25, 0.25, "c"),
        ("a", 1, 0, None),
    ]
