"""The default under each stress that it promises to bear, on the rendered building."""

from dataclasses import replace

import cv2
import numpy as np
import pytest
import stresses
from stresses import Score, Walk
from support.walks import ROOMS, train, write_pictures, write_walk

from scene_place_recognition.recognition.model_file import load_model, load_table
from scene_place_recognition.settings import Settings
from scene_place_recognition.simulation.building import Building
from scene_place_recognition.simulation.drives import drive
from scene_place_recognition.simulation.floor_plan import TWINS
from scene_place_recognition.training.build import build_model
from scene_place_recognition.training.fitting import fit
from scene_place_recognition.training.thinning import evenly


@pytest.fixture(scope="module")
def model(walks):
    return load_model(walks.model)


@pytest.fixture(scope="module")
def walk(walks):
    return Walk(walks.tuesday.frames, walks.tuesday.tour.times_s, np.array(walks.tuesday.tour.places))


@pytest.fixture(scope="module")
def stranger():
    return Walk.of(drive(Building(1), 1, rooms=ROOMS))


def inside(walk, place):
    """The first visit to a place, without its doorways."""
    rows = np.flatnonzero(walk.places == place)
    return walk[rows[0] + 12 : rows[-1] - 12]


def test_names_nearly_every_frame_of_a_new_drive_and_none_wrongly(model, walk):
    score = Score.of(model, walk)
    assert score.labelled > 0.95
    assert score.precision == 1


def test_confidence_means_what_it_says_over_known_and_strange_buildings(model, walk, stranger):
    score = Score.of(model, walk, replace(stranger, places=np.full(len(stranger.frames), "")))
    assert score.miscal < 0.08
    assert score.right[score.confidence > 0.9].mean() > 0.99


def test_says_unknown_in_another_building(model, stranger):
    named = Score.of(model, stranger).named
    assert not named[stranger.places != "corridor"].any()
    assert named.mean() < 0.04  # both corridors have blue walls, a brown floor and the same doors


@pytest.mark.parametrize("room", ROOMS)
def test_says_unknown_within_3_s_of_entering_a_room_that_it_was_not_taught(walks, walk, room):
    named = stresses.named_when_left_out(walks.table, room, [walk])
    assert len(named) > 40
    assert not named[15:].any()


@pytest.mark.parametrize("cover", [stresses.black, stresses.white, stresses.finger])
def test_says_unknown_within_3_s_of_a_covered_camera(model, walk, cover):
    wrong_s = [stresses.seconds_wrong(model, lead, stresses.covered(rest, cover)) for lead, rest in walk.moments(4)]
    assert max(wrong_s) < 3


def test_blank_frames_in_training_teach_nothing(walks, tmp_path):
    frames = list(walks.monday.frames)
    frames[60:80] = [np.full_like(frames[0], level) for level in (0, 255)] * 10
    train(tmp_path / "model.npz", replace(walks.monday, folder=write_pictures(tmp_path / "dark", frames)))
    times_s = load_table(tmp_path / "model.npz").views.time_s
    assert len(times_s) == len(frames) - 20
    assert not np.any((times_s > 11.9) & (times_s < 15.9))


@pytest.mark.parametrize("alter", [stresses.dim_and_warm, stresses.grey, stresses.half_resolution])
def test_holds_up_with_another_light_or_camera(model, walk, alter):
    score = Score.of(model, walk.altered(alter))
    assert score.labelled > 0.9
    assert score.precision > 0.99


def test_holds_up_behind_a_person(model, walk):
    score = Score.of(model, walk.altered(stresses.person))
    assert score.accuracy > 0.95
    assert score.labelled > 0.6
    assert score.precision > 0.99


@pytest.mark.parametrize("fps", [1, 30])
def test_holds_up_at_any_frame_rate(walks, model, fps):
    score = Score.of(model, Walk.of(drive(walks.tuesday.tour.building, 1, fps, ROOMS[:1]), size=(80, 60)))
    assert score.labelled > 0.9
    assert score.precision > 0.99


def test_keeps_its_precision_with_a_square_crop_or_a_lower_camera(walks, model, walk):
    assert Score.of(model, walk.altered(stresses.square_crop)).precision > 0.99
    assert Score.of(model, Walk.of(walks.tuesday.tour, camera_height_m=0.7)).precision > 0.99


def test_staring_makes_it_no_surer(model, walk, stranger):
    starts = [walk.altered(stresses.person), stranger]
    stares = np.array([stresses.confidences_while_staring(model, s[row:], 20) for s in starts for row in (20, 70, 120)])
    assert stares[:, 0].min() < 0.5
    assert np.all(stares.max(axis=1) < stares[:, 0] + 0.1)


def test_a_parked_robot_keeps_its_place(model, walk):
    assert Score.of(model, stresses.standing(inside(walk, "kitchen"), 60)).labelled == 1


def test_a_long_stop_in_training_counts_as_one_view(walks, model):
    taught = Walk(walks.monday.frames, walks.monday.tour.times_s, np.array(walks.monday.tour.places))
    table = stresses.with_stop(walks.table, 70, stresses.standing(taught[70:], 20).frames * 6)
    stopped = fit(table, table.settings)
    assert len(stopped.views) <= len(model.views) + 1
    assert stopped.kernels.offsets.mean() == pytest.approx(model.kernels.offsets.mean(), abs=0.01)


def test_is_right_or_unknown_within_3_s_of_being_carried(model, walk, stranger):
    kitchen, office = (inside(walk, room) for room in ROOMS)
    abroad = replace(stranger, places=np.full(len(stranger.frames), ""))[60:100]
    for before, after in ((kitchen, office), (office, kitchen), (kitchen, abroad)):
        assert stresses.seconds_wrong(model, before, after) < 3
    assert stresses.seconds_wrong(model, kitchen, stresses.standing(office, 10)) < 3
    assert stresses.seconds_wrong(model, kitchen, stresses.standing(abroad, 10)) < 3


def test_names_a_twin_room_only_after_coming_through_its_door(tmp_path):
    building = Building(0, twin_rooms=True)
    train(tmp_path / "twins.npz", write_walk(tmp_path / "twins", drive(building, 0, rooms=TWINS)))
    model, walk = load_model(tmp_path / "twins.npz"), Walk.of(drive(building, 1, rooms=TWINS))
    score = Score.of(model, walk)
    assert score.precision == 1
    assert score.named[np.isin(walk.places, TWINS)].mean() > 0.5
    for room in TWINS:
        assert Score.of(model, inside(walk, room)[:25]).labelled == 0


def test_notices_being_carried_to_a_room_that_differs_only_in_its_paint(walks, tmp_path):
    def repainted(frames):
        return [
            cv2.cvtColor(cv2.cvtColor(f, cv2.COLOR_BGR2YCrCb) ^ np.uint8([0, 255, 255]), cv2.COLOR_YCrCb2BGR)
            for f in frames
        ]

    taught, seen = walks.monday.inside("kitchen"), walks.tuesday.inside("kitchen")[20:25]
    rooms = {"green": taught, "pink": repainted(taught)}
    build_model([f"{n}={write_pictures(tmp_path / n, f)}" for n, f in rooms.items()], tmp_path / "m.npz", Settings())
    before = Walk(seen, 0.2 * np.arange(5), np.full(5, "green"))
    after = stresses.standing(Walk(repainted(seen[-1:]), before.times_s, np.full(1, "pink")), 10)
    assert Score.of(load_model(tmp_path / "m.npz"), before).named[-1]
    assert stresses.seconds_wrong(load_model(tmp_path / "m.npz"), before, after) < 3


@pytest.mark.parametrize("count", [1, 3, 10])
def test_a_model_of_very_few_views_is_not_confidently_wrong(walks, walk, count):
    place = walks.table.views.place
    rows = [rows[evenly(len(rows), count)] for rows in (np.flatnonzero(place == p) for p in np.unique(place))]
    assert Score.of(fit(walks.table[np.sort(np.concatenate(rows))], walks.table.settings), walk).precision > 0.95
