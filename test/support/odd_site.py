"""A pytest plugin: one small trained site, with awkward place names, for the tests of the reports."""

from dataclasses import replace
from types import SimpleNamespace

import pytest
from support.traces import NAMES, places


@pytest.fixture(scope="session")
def odd_site(tmp_path_factory):
    """`model`, trained on the bag `train`; the bag `test`; and `wider`, a bag that also visits a room never taught."""
    pytest.importorskip("rosbags")
    from scene_place_recognition.simulation.bags import write_bag
    from scene_place_recognition.simulation.building import Building
    from scene_place_recognition.simulation.drives import drive

    folder, building = tmp_path_factory.mktemp("site"), Building()

    def bag(name, seed, *rooms):
        tour = drive(building, seed, 3.0, rooms)
        (folder / name).mkdir()
        return write_bag(folder / name / "drive", replace(tour, places=tuple(map(NAMES.get, tour.places))), jpeg=True)

    rooms = "kitchen", "office", "lab"
    site = SimpleNamespace(model=folder / "model.npz", train=bag("train", 0, *rooms), test=bag("test", 1, *rooms))
    site.wider = bag("wider", 2, "kitchen", "library")
    assert places("train", site.train, "-o", site.model).exit_code == 0
    return site
