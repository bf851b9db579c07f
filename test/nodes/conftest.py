"""Node tests run the installed executables as separate processes, over real DDS on loopback."""

from importlib.util import find_spec

import pytest

from scene_place_recognition.settings import Settings
from scene_place_recognition.simulation.bags import write_bag
from scene_place_recognition.simulation.building import Building
from scene_place_recognition.simulation.drives import drive
from scene_place_recognition.training.build import build_model

if find_spec("rclpy") is None:
    collect_ignore_glob = ["test_*.py"]


@pytest.fixture
def ros(tmp_path_factory):
    """A private DDS domain. Its programs are interrupted at the end, and none may have left a traceback."""
    from scene_place_recognition.nodes.sandbox import sandbox

    with sandbox(tmp_path_factory.mktemp("ros")) as box:
        yield box
    for program in box.programs:
        assert "Traceback" not in program.log, program.log


@pytest.fixture(scope="session")
def robot_tour():
    """A second drive through the building that `robot_model` knows."""
    return drive(Building(0), seed=1)


@pytest.fixture(scope="session")
def robot_bag(tmp_path_factory):
    """The training drive, with labels, poses and the map."""
    return write_bag(tmp_path_factory.mktemp("robot") / "drive", drive(Building(0), seed=0))


@pytest.fixture(scope="session")
def robot_model(robot_bag):
    path = robot_bag.with_name("model.npz")
    build_model([str(robot_bag)], path, Settings())
    return path


@pytest.fixture(scope="session")
def inside(robot_tour):
    """`inside(room)` gives frames of a short stretch in the middle of that room."""

    def frames(room, count=20):
        indices = [index for index, place in enumerate(robot_tour.places) if place == room]
        first = (len(indices) - count) // 2
        return [robot_tour.frame(index) for index in indices[first : first + count]]

    return frames
