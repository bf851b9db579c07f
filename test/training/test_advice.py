from dataclasses import replace

import numpy as np
import pytest
from support.walks import train

from scene_place_recognition.recognition.model_file import load_model, load_table
from scene_place_recognition.training.advice import Advice
from scene_place_recognition.training.build import grow_model
from scene_place_recognition.training.editing import join, rename
from scene_place_recognition.training.estimate import estimate_accuracy
from scene_place_recognition.training.fitting import fit


def advise(table, **settings):
    settings = replace(table.settings, **settings)
    return Advice.on(fit(table, settings), estimate_accuracy(table, settings))


@pytest.fixture(scope="module")
def two_drives(walks, tmp_path_factory):
    path = tmp_path_factory.mktemp("advice") / "both.npz"
    return path, train(path, walks.monday, walks.tuesday)


def test_one_good_drive_gets_two_lines_and_no_figure(walks):
    first, second = advise(walks.table).lines()
    assert first.startswith("3 places in") and first.endswith("from 1 drive: corridor, kitchen, office.")
    assert "cannot give an honest estimate" in second and "%" not in second


def test_the_estimate_is_what_a_model_of_the_first_drive_scores_on_the_second(walks, two_drives):
    estimate = two_drives[1].estimate
    named = np.mean([answer.place != "unknown" for answer in walks.tuesday.answers(walks.model)])
    assert estimate.accuracy == pytest.approx(walks.tuesday.accuracy(walks.model), abs=0.01)
    assert estimate.labelled == pytest.approx(named, abs=0.02)
    assert f"{estimate.accuracy:.1%} on tuesday" in two_drives[1].lines()[1]


def test_wrong_labels_lower_the_estimate_and_are_named(walks, tmp_path):
    swapped = (
        walks.tuesday.labels.read_text().replace("kitchen", "_").replace("office", "kitchen").replace("_", "office")
    )
    (tmp_path / "labels.csv").write_text(swapped)
    advice = train(tmp_path / "model.npz", walks.monday, replace(walks.tuesday, labels=tmp_path / "labels.csv"))
    assert advice.estimate.accuracy < 0.8
    assert [set(pair) for *pair, _ in advice.confused] == [{"kitchen", "office"}]


def test_a_drive_through_a_new_room_gives_no_estimate(walks, tmp_path):
    assert train(tmp_path / "model.npz", walks.monday, walks.annex).estimate is None


def test_a_new_room_does_not_hide_the_second_drive_before_it(walks, two_drives, tmp_path):
    advice = grow_model(two_drives[0], [str(walks.annex.folder)], tmp_path / "model.npz", labels=[walks.annex.labels])
    assert "on tuesday, annex (3 of the 4 places), by a model of the other drives" in advice.lines()[2]


def test_two_recordings_of_each_place_give_an_estimate(two_drives):
    table = load_table(two_drives[0])
    views = table.views
    order = np.argsort(2 * views.place + views.drive, kind="stable")
    site = replace(table.site, drives=("c1", "c2", "k1", "k2", "o1", "o2"))
    by_room = replace(table, site=site, views=replace(views, drive=2 * views.place + views.drive))[order]
    estimate = estimate_accuracy(by_room, table.settings)
    assert (estimate.drives, estimate.places) == (("c2", "k2", "o2"), 3) and estimate.accuracy > 0.8


def test_the_same_frames_at_other_times_give_no_estimate(walks):
    late = replace(walks.table, views=replace(walks.table.views, time_s=walks.table.views.time_s + 1))
    assert estimate_accuracy(join([walks.table, late]), late.settings) is None


def test_places_that_look_alike_are_named_once(walks):
    advice = advise(join([walks.table, rename(walks.table, "office", "twin")]))
    assert [set(pair) for *pair, _ in advice.confused] == [{"office", "twin"}]
    assert advice.lines()[2].startswith("Look alike: ")


def test_a_place_with_few_views_is_named_unless_few_were_asked_for(walks):
    is_office = walks.table.views.place == 2
    advice = advise(walks.table[~is_office | (np.cumsum(is_office) < 8)])
    assert advice.sparse == ["office"] and "Too few views: office." in advice.lines()[-1]
    assert advise(walks.table, views_per_place=10).sparse == []


def test_standing_still_gives_no_views(walks):
    is_office = walks.table.views.place == 2
    stare = np.where(is_office, np.flatnonzero(is_office)[20], np.arange(len(is_office)))
    assert advise(replace(walks.table, blocks=walks.table[stare].blocks)).sparse == ["office"]


@pytest.mark.parametrize(
    ("route", "yaws", "one_way"),
    [
        ("abc", [np.nan], ["b"]),
        ("abcba", [np.nan], []),
        ("abca", [np.nan], ["a", "b", "c"]),
        ("abcba", [3.0, -3.0], ["a", "b", "c"]),
        ("abc", [0, 3.0], []),
        ("abcba", [0, np.nan], []),
    ],
)
def test_one_direction_is_told_by_headings_or_else_by_doorways(walks, route, yaws, one_way):
    model = load_model(walks.model)
    count = len(model.views)
    place = np.array(["abc".index(letter) for letter in route])[np.arange(count) * len(route) // count]
    views = replace(model.views, place=place, pose=np.resize(yaws, count)[:, None] * np.ones(3))
    advice = Advice.on(replace(model, views=views, site=replace(model.site, places=tuple("abc"))), None)
    assert advice.one_way == one_way
    assert any("one direction only" in line for line in advice.lines()) == bool(one_way)


def test_a_room_taught_in_grey_switches_colour_off_and_says_so(walks):
    colour = np.where(walks.table.views.place[:, None] == 2, np.float16("nan"), walks.table.blocks["colour"])
    advice = advise(replace(walks.table, blocks=walks.table.blocks | {"colour": colour}))
    assert advice.lines()[-1].startswith("Not used: colour")


def test_long_lists_are_cut_short(two_drives):
    advice = replace(two_drives[1], sparse=[f"room {number}" for number in range(500)])
    assert "room 11 and 488 more" in advice.lines()[-1]
