from dataclasses import replace

import numpy as np
import pytest
from support.walks import train, write_pictures, write_walk

from scene_place_recognition.errors import LabelError
from scene_place_recognition.recognition.model_file import load_model, load_table
from scene_place_recognition.simulation.building import Building
from scene_place_recognition.simulation.drives import drive
from scene_place_recognition.training.build import grow_model
from scene_place_recognition.training.editing import join, merge, remove, rename


def grow(model, walk, output, replaced=()):
    return grow_model(model, [str(walk.folder)], output, replaced, [walk.labels])


def names(table):
    return [table.site.places[index] for index in table.views.place]


def share_named(walk, model, place):
    answers = zip(walk.answers(model), walk.tour.places, strict=True)
    return np.mean([answer.place == place for answer, truth in answers if truth == place])


def test_adding_a_drive_gives_the_very_file_that_training_on_both_does(walks, tmp_path):
    advice = grow(walks.model, walks.tuesday, tmp_path / "grown.npz")
    assert train(tmp_path / "both.npz", walks.monday, walks.tuesday) == advice
    assert (tmp_path / "grown.npz").read_bytes() == (tmp_path / "both.npz").read_bytes()
    assert advice.drives == 2 and walks.wednesday.accuracy(tmp_path / "grown.npz") > 0.9


def test_a_new_room_is_learned_and_the_old_ones_are_kept(walks, tmp_path):
    advice = grow(walks.model, walks.annex, tmp_path / "grown.npz")
    assert "New places: library." in advice.lines()
    assert share_named(walks.annex, tmp_path / "grown.npz", "library") > 0.7
    assert walks.tuesday.accuracy(tmp_path / "grown.npz") > 0.9


def test_a_refurnished_room_takes_the_place_of_the_old_one(walks, tmp_path):
    refurnished = write_walk(tmp_path / "new", drive(Building(5), rooms=["kitchen"]))
    pictures = write_pictures(tmp_path / "kitchen", refurnished.inside("kitchen"))
    advice = grow_model(walks.model, [f"kitchen={pictures}"], grown := tmp_path / "grown.npz", ["KITCHEN"])
    assert share_named(refurnished, grown, "kitchen") > 0.7 > 0.3 > share_named(walks.tuesday, grown, "kitchen")
    table = load_table(grown)
    assert set(table.views.drive[np.array(names(table)) == "kitchen"]) == {1}
    assert names(table).count("office") == names(walks.table).count("office")
    assert advice.added == ()


@pytest.mark.parametrize(("place", "cause"), [("office", "no new views of office"), ("attic", "no place called")])
def test_a_room_is_not_dropped_without_views_to_replace_it(walks, tmp_path, place, cause):
    with pytest.raises(LabelError, match=cause):
        grow(walks.model, walks.annex, tmp_path / "grown.npz", [place])
    assert list(tmp_path.iterdir()) == []


def test_a_drive_that_is_added_again_counts_once(walks, tmp_path, caplog):
    grow(walks.model, walks.monday, tmp_path / "grown.npz")
    assert load_model(tmp_path / "grown.npz").identity == load_model(walks.model).identity
    assert "monday: the model already has" in caplog.text


def test_a_drive_that_was_partly_labelled_can_be_added_again_with_more_labels(walks):
    joined = join([remove(walks.table, ["office"]), walks.table])
    assert sorted(names(joined)) == sorted(names(walks.table))


def test_a_drive_without_views_is_forgotten_with_its_camera_and_map(walks):
    old = replace(walks.table, site=replace(walks.table.site, camera_size=(9, 9), pose_frame="old", drives=("old",)))
    assert join([remove(old, old.site.places), walks.table]).site == walks.table.site


def test_poses_on_another_map_are_left_out(walks, caplog):
    def on_map(table, map_id):
        views = replace(table.views, pose=np.ones_like(table.views.pose))
        return replace(table, views=views, site=replace(table.site, pose_frame="map", map_id=map_id))

    joined = join([walks.table[0::4], *(on_map(walks.table[n::4], m) for n, m in ((1, "a"), (2, "b"), (3, "a")))])
    assert set(joined.views.drive[np.isfinite(joined.views.pose[:, 0])]) == {1, 3}
    assert (joined.site.pose_frame, joined.site.map_id) == ("map", "a") and "another map" in caplog.text


def test_a_camera_of_another_shape_is_noted_and_one_of_another_size_is_not(walks, caplog):
    for size in ((640, 480), (640, 360)):
        join([walks.table[::2], replace(walks.table[1::2], site=replace(walks.table.site, camera_size=size))])
    assert len(caplog.messages) == 1 and "640x360, not 160x120" in caplog.text


@pytest.mark.parametrize("seed", range(10))
def test_any_run_of_edits_does_to_the_table_what_it_does_to_a_list_of_names(walks, seed):
    rng = np.random.default_rng(seed)
    table = walks.table[:40]
    site = replace(table.site, places=tuple("abcdefgh"))
    table = replace(table, site=site, views=replace(table.views, place=rng.permutation(40) % 8))
    expected = dict(zip(table.views.time_s, names(table), strict=True))
    for step in range(6):
        first, second = rng.choice(table.site.places, 2).tolist()
        table, new = [
            (rename(table, first.upper(), f" é{step} "), f"é{step}"),
            (merge(table, first, second.upper()), second),
            (remove(table, [f" {first}"]), None),
        ][rng.integers(3)]
        expected = {time_s: new if name == first else name for time_s, name in expected.items() if new or name != first}
        assert dict(zip(table.views.time_s, names(table), strict=True)) == expected
        assert sorted(table.site.places) == sorted(set(expected.values()))
    rows = np.searchsorted(walks.table.views.time_s, table.views.time_s)
    assert np.array_equal(table.blocks["gist"], walks.table.blocks["gist"][rows])


@pytest.mark.parametrize(
    ("new", "cause"), [("Office", "merge the two"), ("Unknown", "reserved"), (" ", "needs a name")]
)
def test_a_name_that_is_taken_or_unusable_is_refused(walks, new, cause):
    with pytest.raises(LabelError, match=cause):
        rename(walks.table, "kitchen", new)


def test_a_name_can_change_its_letter_case(walks):
    assert rename(walks.table, "kitchen", "Kitchen").site.places == ("corridor", "Kitchen", "office")
