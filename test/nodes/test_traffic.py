import pytest

from scene_place_recognition.nodes.traffic import Answered, Traffic


@pytest.mark.parametrize("numbered", [True, False])
def test_counts_dropped_frames_but_not_a_camera_restart(numbered):
    traffic = Traffic()
    for number in [1, 2, 3, 4, 7, 8, 10, 1, 2]:
        traffic.received(number if numbered else None, 500 + number / 30)
    assert traffic.figures(0)["frames_dropped"] == "3"


def test_figures_cover_the_last_seconds_and_ignore_foreign_stamps():
    traffic = Traffic()
    for count in range(100):
        traffic.answered(Answered(count / 10, 0.002, 0.03 if count % 3 == 0 else 1.7e9, unknown=count < 60))
    figures = traffic.figures(now_s=10)
    shown = [figures[key] for key in ("frame_rate_hz", "processing_ms", "latency_ms", "unknown_share")]
    assert shown == ["10.0", "2.0", "30.0", "0.20"]
    assert traffic.figures(now_s=20)["frame_rate_hz"] == "0.0"
