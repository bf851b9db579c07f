import numpy as np
import pytest
from scipy.ndimage import distance_transform_edt

from scene_place_recognition.simulation.building import Building
from scene_place_recognition.simulation.drives import drive

BUILDING = Building(0)


@pytest.mark.parametrize("seed", range(6))
def test_a_tour_visits_every_place_smoothly_and_clear_of_the_walls(seed):
    building = Building(seed, twin_rooms=seed % 3 == 0)
    tour = drive(building, seed, fps=10, clockwise=seed % 2 == 1)
    assert set(tour.places) == set(building.places)
    assert 60 < tour.times_s[-1] < 120
    assert np.linalg.norm(np.diff(tour.poses[:, :2], axis=0), axis=1).max() < 0.2
    assert np.abs(np.diff(np.unwrap(tour.poses[:, 2]))).max() < 0.25
    columns, rows = ((tour.poses[:, :2] - building.origin) / 0.1).astype(int).T
    assert 0.1 * distance_transform_edt(building.occupancy(0.1) == 0)[rows, columns].min() >= 0.3


def test_the_seed_decides_the_tour():
    first, again, other = drive(BUILDING, 1), drive(BUILDING, 1), drive(BUILDING, 2)
    assert np.array_equal(first.frame(7), again.frame(7))
    assert np.abs(first.poses[:300, :2] - other.poses[:300, :2]).mean() > 0.05


def test_the_frame_rate_only_samples_the_same_path():
    slow, fast = drive(BUILDING, fps=1), drive(BUILDING, fps=30)
    assert slow.poses == pytest.approx(fast.poses[::30][: len(slow)])


def test_a_tour_can_leave_rooms_out():
    assert set(drive(BUILDING, rooms=["lounge"]).places) == {"corridor", "lounge"}
