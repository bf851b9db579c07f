import json

import cv2
import numpy as np
import pytest
from support.traces import places

from scene_place_recognition.simulation.building import Building
from scene_place_recognition.simulation.drives import drive

pytest_plugins = ["support.odd_site"]


def test_json_lists_every_view_from_distinctive_to_generic(odd_site):
    views = json.loads(places("landmarks", odd_site.train, "--json").stdout)["views"]
    entropies = [view["entropy_bits"] for view in views]
    assert entropies == sorted(entropies)
    assert entropies[-1] > entropies[0] + 1
    assert places("landmarks", odd_site.train).stdout.startswith(f"{len(views)} views ranked")


@pytest.mark.parametrize(("frames", "contrast"), [(3, 255), (60, 255), (60, 1)], ids=["short", "still", "black"])
def test_a_recording_with_nothing_to_rank_gets_one_line(tmp_path, frames, contrast):
    picture = np.random.default_rng(0).integers(0, contrast, (12, 16, 3), np.uint8).repeat(8, 0).repeat(8, 1)
    for frame in range(frames):
        cv2.imwrite(str(tmp_path / f"{frame}.png"), picture)
    result = places("landmarks", tmp_path)
    assert result.exit_code == 1
    assert "too short, blank or still" in result.output.splitlines()[-1]


def test_a_wait_counts_once_and_a_long_recording_is_thinned(tmp_path, monkeypatch):
    tour = drive(Building(), 0, rooms=("kitchen",))
    frames = [tour.frame(index) for index in [*range(30), *[30] * 100, *range(31, 60)]]
    bag = pytest.importorskip("scene_place_recognition.simulation.bags").write_bag(
        tmp_path / "bag", tour, frames=frames
    )
    times_s = [view["time"] for view in json.loads(places("landmarks", bag, "--json").stdout)["views"]]
    assert len(times_s) > 40
    assert not [time_s for time_s in times_s if 6.5 < time_s < 25.5]
    for bound in ("SURVEY_VIEWS", "_FEWEST_VIEWS"):
        monkeypatch.setattr(f"scene_place_recognition.training.describing.{bound}", 85)
    assert len(json.loads(places("landmarks", bag, "--json").stdout)["views"]) < 35
