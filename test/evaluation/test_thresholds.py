import numpy as np
import pytest

from scene_place_recognition.evaluation.thresholds import suggest_threshold
from scene_place_recognition.metrics import Tradeoff


def suggest(*groups, in_use=1.0):
    """Each group is (confidence, right frames, wrong frames)."""
    right = np.concatenate([np.arange(good + bad) < good for _, good, bad in groups])
    confidence = np.concatenate([np.full(good + bad, level) for level, good, bad in groups])
    return suggest_threshold(Tradeoff.of(right, confidence), in_use)


def test_the_lowest_threshold_that_is_99_per_cent_right():
    point = suggest((0.9, 60, 0), (0.7, 37, 3))
    assert (point.threshold, point.labelled, point.precision) == pytest.approx((0.71, 0.6, 1))


def test_less_precision_will_do_where_99_names_too_little():
    point = suggest((0.9, 10, 0), (0.8, 58, 2), (0.6, 10, 20))
    assert (point.threshold, point.labelled) == pytest.approx((0.61, 0.7))


def test_never_below_one_half():
    assert suggest((0.9, 50, 0), (0.2, 50, 0)).threshold == 0.5


def test_the_threshold_in_use_is_kept_unless_another_is_clearly_better():
    assert suggest((0.9, 97, 0), (0.6, 3, 0), in_use=0.8).threshold == 0.8
    assert suggest((0.9, 80, 0), (0.6, 20, 0), in_use=0.8).threshold == 0.5
    assert suggest((0.9, 80, 0), (0.85, 15, 5), in_use=0.8).threshold == 0.86


def test_none_where_even_the_surest_are_wrong():
    assert suggest((1.0, 80, 20)) is None
