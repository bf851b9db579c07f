import cv2
import numpy as np
import pytest

from scene_place_recognition.simulation.building import Building
from scene_place_recognition.simulation.canvas import Canvas
from scene_place_recognition.simulation.floor_plan import CEILING_M, TWINS
from scene_place_recognition.simulation.scene import VERTICAL_FIELD_OF_VIEW, Panel, Scene

BUILDING = Building(0)


def difference(first, second):
    return cv2.absdiff(first, second).mean()


def look_north(building, name, **camera):
    return building.render((*building.rooms[name].centre, np.pi / 2), **camera)


def test_a_panel_appears_where_a_pinhole_camera_would_see_it():
    def panel(x, left_y, right_y, bottom, top, colour):
        return Panel(np.array([x, left_y]), np.array([x, right_y]), bottom, top, Canvas(16, 3, colour))

    panels = [panel(3, 1.0, 0.5, 0.5, 1.5, (0, 0, 255)), panel(5, 8, -8, 0, CEILING_M, (255, 0, 0))]
    hidden = panel(6, 1, -1, 0, 2, (0, 255, 0))
    grey = Canvas(16, 16, (9, 9, 9))
    view = Scene([*panels, hidden], grey, grey, np.array([-2, -8])).render((0, 0, 0), (200, 100), 1.0)
    pixels_per_m = 50 / np.tan(VERTICAL_FIELD_OF_VIEW / 2) / 3
    rows, columns = np.nonzero(view[..., 2] == 255)
    assert [columns.min(), columns.max() + 1] == pytest.approx(100 - pixels_per_m * np.array([1, 0.5]), abs=0.5)
    assert [rows.min(), rows.max() + 1] == pytest.approx(50 + pixels_per_m * np.array([-0.5, 0.5]), abs=0.5)
    assert view[..., 1].max() == 9


def test_the_seed_decides_the_building():
    again, other = Building(0), Building(1)
    for name in BUILDING.places:
        assert np.array_equal(look_north(BUILDING, name), look_north(again, name))
        assert difference(look_north(BUILDING, name), look_north(other, name)) > 15


@pytest.mark.parametrize("seed", range(3))
def test_twin_rooms_are_identical_inside(seed):
    building = Building(seed, twin_rooms=True)
    assert difference(*(look_north(building, name) for name in TWINS)) < 1.5
    assert difference(*(look_north(Building(seed), name) for name in TWINS)) > 15


def test_a_narrower_picture_is_a_crop_and_height_changes_the_view():
    wide = look_north(BUILDING, "library")
    assert difference(wide[:, 20:140], look_north(BUILDING, "library", size=(120, 120))) < 0.1
    assert difference(wide, look_north(BUILDING, "library", camera_height_m=0.4)) > 10


def test_places_end_at_the_outer_walls():
    assert [BUILDING.place_at(*room.centre) for room in BUILDING.rooms.values()] == list(BUILDING.places)
    assert BUILDING.place_at(-1, 1) is None
