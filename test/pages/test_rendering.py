import pytest

from scene_place_recognition.pages.rendering import clock


@pytest.mark.parametrize(
    ("time_s", "text"), [(0, "0:00.0"), (59.96, "1:00.0"), (245.2, "4:05.2"), (3845.2, "1:04:05.2")]
)
def test_clock(time_s, text):
    assert clock(time_s) == text
