import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scene_place_recognition.nodes.pacing import RateLimit, Watchdog


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.sampled_from([2, 5, 7.5, 15, 30, 60]), st.sampled_from([1, 4, 5, 12, 30]), st.integers(0, 99))
def test_the_rate_is_the_lower_of_the_cameras_and_the_limit(camera_hz, limit_hz, seed):
    count = round(60 * camera_hz)
    times_s = (np.arange(count) + np.random.default_rng(seed).uniform(-0.1, 0.1, count)) / camera_hz
    limit = RateLimit()
    admitted = sum(limit.admits(time_s, limit_hz) for time_s in times_s)
    assert admitted / 60 == pytest.approx(min(camera_hz, limit_hz), rel=0.03)


def test_a_raised_limit_takes_effect_at_once():
    limit = RateLimit()
    assert limit.admits(0, 0.01) and not limit.admits(1, 0.01)
    assert limit.admits(1.1, 10)


@pytest.mark.parametrize(
    ("sim_time_s", "expected_s"),
    [
        pytest.param(lambda now_s: None, 10, id="no clock"),
        pytest.param(lambda now_s: 7.0, 0, id="paused"),
        pytest.param(lambda now_s: 0.1 * now_s, 10, id="slow simulation"),
        pytest.param(lambda now_s: 20 * now_s, 10, id="fast simulation"),
        pytest.param(lambda now_s: now_s // 1, 10, id="a tick a second"),
        pytest.param(lambda now_s: now_s % 3, 10, id="looping bag"),
        pytest.param(lambda now_s: max(now_s, 107), 3, id="paused, then running"),
    ],
)
def test_age_is_steady_time_less_pauses(sim_time_s, expected_s):
    watchdog = Watchdog()
    assert watchdog.age_s(100, sim_time_s(100)) == np.inf
    watchdog.feed(100)
    ages_s = [watchdog.age_s(now_s, sim_time_s(now_s)) for now_s in 100 + np.arange(1, 51) / 5]
    assert ages_s[-1] == pytest.approx(expected_s)
