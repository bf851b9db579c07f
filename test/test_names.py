import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scene_place_recognition.errors import LabelError
from scene_place_recognition.names import place_key, place_name
from scene_place_recognition.spreadsheets import from_cell, to_cell


def test_spellings_of_one_place_share_a_key():
    assert len({place_key(text) for text in ("Café bar", "cafe\u0301  BAR ", "\ufeffcafé\u00a0bar")}) == 1
    assert place_name(" Cafe\u0301  bar ") == "Café bar"


@pytest.mark.parametrize(
    ("text", "words"), [(" ", "needs a name"), ("Unknown ", "reserved"), ("a" * 201, "longer"), ("a\x1b[0m", "control")]
)
def test_names_that_are_refused(text, words):
    with pytest.raises(LabelError, match=words):
        place_name(text)


def test_only_formulas_are_changed_in_a_cell():
    ordinary = ["kitchen", "会议室", "a,b", "<b>", "'t Hoekje", "room-1"]
    assert [to_cell(name) for name in ordinary] == ordinary
    assert [to_cell(name) for name in ("=1+1", "@home", "-1", "+1")] == ["'=1+1", "'@home", "'-1", "'+1"]


@settings(deadline=None, derandomize=True)
@given(st.text("'=+-@a1 ", max_size=5))
def test_a_cell_reads_back_as_the_name(name):
    assert from_cell(to_cell(name)) == name
