import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scene_place_recognition import Answer, Recognizer
from scene_place_recognition.recognition.kernels import Kernels
from scene_place_recognition.recognition.model import Model
from scene_place_recognition.recognition.pose import PoseEstimator, goal_poses
from scene_place_recognition.recognition.views import Site, Views
from scene_place_recognition.settings import PRESETS, Settings

CHANCE, WIDTH = 0.5, 0.02
quick = settings(derandomize=True, deadline=None, database=None, max_examples=60)


def model_of(poses, places=None, views_to_chance=6):
    """One drive, along which a view's likeness is gone after `views_to_chance` more."""
    count = len(poses)
    places = np.arange(count) * 2 // count if places is None else np.asarray(places)
    views = Views(np.zeros(count, int), np.arange(count) * 0.2, places, np.array(poses, float))
    window = round(views_to_chance / (1 - CHANCE))
    features = np.array([np.roll(np.arange(count + window) < window, row) for row in range(count)], np.float32).T
    kernels = Kernels(features, np.full((2, count), CHANCE), np.zeros((2, count), bool), WIDTH)
    site = Site(("hall", "lab", "attic")[: places.max() + 1], ("drive",), (64, 48), "map")
    return Model(Settings(), {}, site, views, {}, kernels)


def line(spacing_m=0.2, count=60):
    return np.array([(index * spacing_m, 0.0, 0.0) for index in range(count)])


def answer(shares, likeness=0.8, **changes):
    views, weights = np.array(list(shares), int), np.array(list(shares.values()))
    match = likeness * (1 - CHANCE) / WIDTH
    return replace(Answer("hall", "hall", 1.0, np.array([1.0, 0.0]), views, weights, match=match), **changes)


def estimate(poses, *arguments, **options):
    return PoseEstimator(model_of(poses)).estimate(answer(*arguments, **options))


def test_the_pose_is_the_weighted_mean_without_the_few_that_disagree():
    assert estimate(line(), {10: 0.72, 11: 0.24, 50: 0.04}).pose == pytest.approx([2.05, 0, 0])


def test_doubt_widens_the_covariance():
    sure = estimate(line(), {10: 1.0}).covariance.diagonal()
    for doubtful in (estimate(line(), {10: 0.85, 50: 0.15}), estimate(line(), {10: 1.0}, confidence=0.85)):
        assert np.all(doubtful.covariance.diagonal() > 1.2 * sure)


def test_headings_either_side_of_half_a_turn_agree():
    poses = line()
    poses[10:12, 2] = math.pi - 0.05, 0.15 - math.pi
    found = estimate(poses, {10: 0.5, 11: 0.5})
    assert found.pose[2] == pytest.approx(0.05 - math.pi) and found.covariance[2, 2] < 0.2**2


@pytest.mark.parametrize(
    ("shares", "changes"),
    [
        pytest.param({10: 0.7, 25: 0.3}, {}, id="two spots in one place"),
        pytest.param({3: 0.7, 4: 0.3}, {}, id="one spot, facing two ways"),
        pytest.param({10: 0.6}, {}, id="much of the belief is off the route"),
        pytest.param({15: 0.9, 16: 0.1}, {}, id="the best view has no pose"),
        pytest.param({16: 0.7, 15: 0.3}, {}, id="another has none"),
        pytest.param({50: 1.0}, {}, id="the views are of another place"),
        pytest.param({}, {}, id="no views"),
        pytest.param({10: 1.0}, {"place": "unknown"}, id="unknown"),
        pytest.param({10: 1.0}, {"confidence": 0.5}, id="named under a low threshold"),
        pytest.param({10: 1.0}, {"usable": False}, id="blank frame"),
        pytest.param({10: 1.0}, {"likeness": 0.0}, id="no better than chance"),
    ],
)
def test_no_pose(shares, changes):
    poses = line()
    poses[4, 2], poses[15] = math.pi, np.nan
    assert estimate(poses, {10: 1.0}) is not None
    assert estimate(poses, shares, **changes) is None


def test_a_model_without_poses_has_neither_pose_nor_goals():
    model = model_of(line() * np.nan)
    assert PoseEstimator(model).estimate(answer({10: 1.0})) is None and goal_poses(model) == {}


def test_the_covariance_follows_the_match_and_the_size_of_the_building():
    def deviation_m(spacing_m, views_to_chance=6, likeness=0.8):
        estimator = PoseEstimator(model_of(line(spacing_m, 200), views_to_chance=views_to_chance))
        return math.sqrt(estimator.estimate(answer({10: 1.0}, likeness)).covariance[1, 1])

    usual_m = deviation_m(0.2)
    assert 0.2 < usual_m < 0.4
    assert deviation_m(0.2, likeness=0.2) > 3 * usual_m
    assert deviation_m(2.0) > 8 * usual_m  # ten times as large
    assert deviation_m(0.04, views_to_chance=30) == pytest.approx(usual_m, rel=0.1)  # a slower training drive


@quick
@given(
    st.dictionaries(st.integers(8, 12), st.floats(0.01, 1), min_size=1),
    st.floats(0.15, 2),
    st.floats(-math.pi, math.pi),
    st.tuples(st.floats(-1e4, 1e4), st.floats(-1e4, 1e4)),
)
def test_moving_the_map_moves_the_estimate_with_it(shares, likeness, turn, shift):
    shares = {view: share / sum(shares.values()) for view, share in shares.items()}
    poses = line() + np.random.default_rng(0).normal(0, 0.03, (60, 3))
    rotation = np.array([[math.cos(turn), -math.sin(turn), 0], [math.sin(turn), math.cos(turn), 0], [0, 0, 1]])
    before, after = estimate(poses, shares, likeness), estimate(poses @ rotation.T + [*shift, turn], shares, likeness)
    expected = rotation @ before.pose + [*shift, turn]
    assert after.pose[:2] == pytest.approx(expected[:2], abs=1e-6)
    assert math.cos(after.pose[2] - expected[2]) == pytest.approx(1) and abs(after.pose[2]) < 3.1416
    assert after.covariance == pytest.approx(rotation @ before.covariance @ rotation.T, abs=1e-6)
    assert np.linalg.eigvalsh(after.covariance).min() > 0.05**2


@quick
@given(st.lists(st.tuples(st.integers(0, 2), st.floats(-30, 30), st.floats(-30, 30), st.booleans()), min_size=1))
def test_a_goal_is_a_pose_of_a_view_of_its_place(views):
    poses = [(x, y, 1.0) if is_known else (math.nan,) * 3 for _, x, y, is_known in views]
    model = model_of(poses, [place for place, *_ in views])
    stood_at = {(model.places[place], x, y, 1.0) for place, x, y, is_known in views if is_known}
    goals = goal_poses(model)
    assert {(place, *pose) for place, pose in goals.items()} <= stood_at
    assert goals.keys() == {place for place, *_ in stood_at}


def test_a_goal_avoids_a_doorway_in_the_middle_of_a_corridor_and_a_localiser_that_jumped():
    corridor, side_room = line(count=101), [(10.0, 0.1 + 0.2 * step, 1.6) for step in range(30)]
    corridor[:3, 1] = 500
    goals = goal_poses(model_of([*corridor, *side_room], [0] * 101 + [1] * 30))
    assert 1.9 < abs(goals["hall"][0] - 10) < 3 and goals["hall"][1] == 0
    assert 2 < goals["lab"][1] < 4


@pytest.mark.parametrize(("preset", "least_share"), [("default", 0.7), ("paper", 0.3)])
def test_in_the_rendered_building(preset, least_share, tmp_path):
    pytest.importorskip("rosbags")
    from scene_place_recognition.simulation.bags import write_bag
    from scene_place_recognition.simulation.building import Building
    from scene_place_recognition.simulation.drives import drive
    from scene_place_recognition.training.build import build_model

    building = Building(5)
    first, second = (drive(building, seed, rooms=["kitchen", "library"]) for seed in (0, 1))
    build_model([str(write_bag(tmp_path / "drive", first))], tmp_path / "model.npz", PRESETS[preset])
    recognizer = Recognizer.load(tmp_path / "model.npz")
    estimator, errors_m, inside = PoseEstimator(recognizer.model), [], []
    for frame, time_s, truth in zip(second.frames(), second.times_s, second.poses, strict=True):
        if found := estimator.estimate(recognizer.update(frame, time_s)):
            error = (found.pose - truth)[:2]
            errors_m.append(np.linalg.norm(error))
            inside.append(error @ np.linalg.solve(found.covariance[:2, :2], error) < 5.99)
    assert len(errors_m) > least_share * len(second) and np.median(errors_m) < 0.25 and np.mean(inside) > 0.9
    for place, (x, y, _) in goal_poses(recognizer.model).items():
        assert {building.place_at(x + dx, y + dy) for dx in (-0.7, 0.7) for dy in (-0.7, 0.7)} == {place}
