import math

import pytest

from scene_place_recognition.recognition.clock import Clock


@pytest.mark.parametrize(
    ("stamps_s", "steps_s"),
    [
        ([10, 10.5, 11.5], [None, 0.5, 1]),
        ([0, 0, 0], [None, 0.1, 0.1]),
        ([10, 10.25, 10.25, 10.5], [None, 0.25, 0.25, 0.25]),
        ([10, 10.25, 0, 10.75], [None, 0.25, 0.25, 0.25]),
        ([10, 10.25, math.nan, 10.75], [None, 0.25, 0.25, 0.25]),
        ([10, 10.5, 10.25], [None, 0.5, 0.5]),
        ([50, 50.5, 10, 10.5], [None, 0.5, None, 0.5]),
        ([10, 10.5, 70], [None, 0.5, None]),
    ],
    ids=["even", "all zero", "repeated", "one zero", "not a number", "out of order", "a loop", "a gap"],
)
def test_steps(stamps_s, steps_s):
    clock = Clock()
    assert [clock.step(stamp_s) for stamp_s in stamps_s] == steps_s
