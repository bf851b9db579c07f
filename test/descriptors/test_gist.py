import cv2
import numpy as np
import pytest
from textbook import textbook_gist

from scene_place_recognition.descriptors.gabor import ORIENTATIONS
from scene_place_recognition.descriptors.gist import Gist
from scene_place_recognition.images import thumbnail
from scene_place_recognition.settings import PRESETS, Settings

PAPER = PRESETS["paper"]


def natural_picture(seed, size):
    """Noise with as much contrast at every scale, as photographs have."""
    rng = np.random.default_rng(seed)
    layers = (cv2.resize(rng.standard_normal((2**n, 2**n), np.float32), size) for n in range(2, 8))
    return np.uint8(np.clip(128 + 25 * sum(layers), 0, 255))


def error(picture):
    fast, exact = Gist(PAPER, {}).describe(thumbnail(picture, PAPER.thumbnail_size)), textbook_gist(picture)
    return np.linalg.norm(fast - exact) / np.linalg.norm(exact)


@pytest.mark.parametrize("size", [(128, 128), (320, 240), (640, 480)])
def test_is_within_3_per_cent_of_the_textbook(size):
    assert np.mean([error(natural_picture(seed, size)) for seed in range(4)]) < 0.03


@pytest.mark.parametrize("orientation", range(ORIENTATIONS))
@pytest.mark.parametrize("scale", range(3))
def test_a_grating_excites_its_own_filter_most(scale, orientation):
    gist, angle = Gist(Settings(), {}), np.pi * orientation / ORIENTATIONS
    y, x = np.mgrid[:64, :64]
    grating = 128 + 40 * np.cos(2 * np.pi * 0.3 / 1.85**scale * (x * np.cos(angle) + y * np.sin(angle)))
    energy = gist.describe(np.uint8(grating)).reshape(gist.shape).mean(axis=(2, 3))
    assert np.unravel_index(energy.argmax(), energy.shape) == (scale, orientation)


def test_a_mirrored_picture_gives_the_mirrored_vector():
    gist, picture = Gist(Settings(), {}), natural_picture(0, (64, 64))
    plain, mirrored = (gist.describe(one.copy()).reshape(gist.shape) for one in (picture, picture[:, ::-1]))
    np.testing.assert_allclose(mirrored[:, -np.arange(ORIENTATIONS), :, ::-1], plain, atol=2e-3)
