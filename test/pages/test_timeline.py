import cv2
import numpy as np
import pytest
from support.traces import trace_of, trace_of_names

from scene_place_recognition.evaluation.trace import Trace
from scene_place_recognition.pages.lettering import letter_in_installed_fonts, place_label
from scene_place_recognition.pages.plotting import WRONG, plot
from scene_place_recognition.pages.timeline import timeline_svg, write_timeline

pytestmark = pytest.mark.filterwarnings("error::UserWarning")  # as matplotlib reports a missing glyph


def wrong_pixels(path):
    return np.all(cv2.imread(str(path))[..., ::-1] == list(bytes.fromhex(WRONG[1:])), axis=-1).sum()


def test_only_wrong_names_are_drawn_as_wrong(tmp_path):
    write_timeline(tmp_path / "unsure.png", trace_of("aabb..", "AAaBCC"), 0.7)
    write_timeline(tmp_path / "wrong.png", trace_of("aabb..", "AAABCC"), 0.7)
    assert wrong_pixels(tmp_path / "wrong.png") > 5 * wrong_pixels(tmp_path / "unsure.png")  # the legend has some


def test_a_bitmap_of_any_names_has_no_missing_glyph(tmp_path):
    names = ["会议室", "$x^$", "_a", "café", "\U00100000", "long " * 40]
    write_timeline(tmp_path / "names.png", trace_of_names(names, range(6), names, names, [True] * 6, [1] * 6))
    assert cv2.imread(str(tmp_path / "names.png")).shape[1] > 1000


def test_a_name_that_no_font_has_is_numbered():
    with plot(2, 2) as figure:
        axes = figure.add_subplot()
        axes.set_yticks([0, 1], labels=["café", "\U00100000"])
        letter_in_installed_fonts(axes)
        assert [label.get_text() for label in axes.get_yticklabels()] == ["café", "place 2"]


def test_long_names_that_differ_at_the_end_stay_apart():
    one, other = (place_label(f"the long corridor on the second floor, part {part}") for part in (1, 2))
    assert one != other
    assert len(one) < 30


def test_one_frame_is_enough():
    assert ">a</text>" in timeline_svg(trace_of("a", "a"))


def test_the_drawing_does_not_grow_with_frames_or_places():
    rng, count, names = np.random.default_rng(0), 100_000, [f"room {number}" for number in range(500)]
    truth = np.arange(count) * 500 // count
    best = np.where(rng.random(count) < 0.98, truth, rng.integers(0, 500, count))
    columns = np.zeros(count, int), np.arange(count) / 5, truth, best, np.ones(count, bool), rng.random(count)
    assert len(timeline_svg(Trace(tuple(names), 500, ("drive",), *columns))) < 600_000
