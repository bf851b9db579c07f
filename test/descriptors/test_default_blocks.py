import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.encodings import scene

from scene_place_recognition.descriptors import Describer
from scene_place_recognition.descriptors.change import glimpse, is_same_scene
from scene_place_recognition.errors import SettingError
from scene_place_recognition.settings import Settings

DESCRIBE = Describer(Settings(), {})
FIRST, SECOND = (scene(seed, (64, 64)) for seed in (0, 1))


@pytest.mark.parametrize(
    ("name", "change"),
    [("gist", lambda x: x * 0.5), ("tone", lambda x: 255 * (x / 255) ** 1.6), ("colour", lambda x: x * (0.6, 0.8, 1))],
)
def test_another_light_changes_a_block_far_less_than_another_scene(name, change):
    block, relit, other = (DESCRIBE(np.uint8(picture))[name] for picture in (FIRST, change(FIRST), SECOND))
    assert np.linalg.norm(relit - block) < 0.35 * np.linalg.norm(other - block)


def test_a_grey_picture_has_no_colour_in_one_channel_or_three():
    grey = cv2.cvtColor(FIRST, cv2.COLOR_BGR2GRAY)
    assert list(DESCRIBE(grey)) == list(DESCRIBE(cv2.merge([grey] * 3))) == ["gist", "tone"]


@pytest.mark.parametrize("level", [0, 128, 255])
def test_a_blank_picture_has_no_blocks_and_is_no_scene(level):
    blank = np.full_like(FIRST, level)
    assert DESCRIBE(blank) == {}
    assert not is_same_scene(glimpse(blank), glimpse(blank))


def test_a_glimpse_tells_a_slight_move_from_another_scene():
    assert is_same_scene(glimpse(np.roll(FIRST, 1, axis=1)), glimpse(FIRST))
    assert not is_same_scene(glimpse(SECOND), glimpse(FIRST))


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.integers(0, 2**32 - 1), st.integers(2, 64))
def test_harsh_pictures_give_blocks_of_the_declared_length_that_fit_float16(seed, cells):
    checks = np.random.default_rng(seed).integers(0, 2, (cells, cells, 3), np.uint8) * 255
    checks[0, :2] = [[0], [255]]
    blocks = DESCRIBE(cv2.resize(checks, (64, 64), interpolation=cv2.INTER_NEAREST))
    assert "gist" in blocks
    for name, block in blocks.items():
        assert (block.shape, block.dtype) == ((DESCRIBE.descriptors[name].length,), np.float32)
        assert np.isfinite(block.astype(np.float16)).all()


@pytest.mark.parametrize("name", ["sift", "base", "..cli", ""])
def test_an_unknown_descriptor_is_refused_by_name(name):
    with pytest.raises(SettingError, match="no descriptor named"):
        Describer(Settings(descriptors=(name,)), {})
