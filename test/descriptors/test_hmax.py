import cv2
import numpy as np
import pytest
from support import plain_hmax

from scene_place_recognition.descriptors.hmax import Hmax
from scene_place_recognition.descriptors.hmax.c1 import C1
from scene_place_recognition.descriptors.hmax.c2 import C2, sample_patches
from scene_place_recognition.descriptors.hmax.whitening import Whitening
from scene_place_recognition.errors import ModelError
from scene_place_recognition.settings import Settings
from scene_place_recognition.simulation.building import Building
from scene_place_recognition.simulation.drives import drive

BUILDING = Building(0)
TOUR = drive(BUILDING)
STARTS = range(0, len(TOUR) - 6, 10)


def grey_view(index, size):
    return cv2.cvtColor(TOUR.frame(index, size), cv2.COLOR_BGR2GRAY)


def learn(stretches):
    return Hmax.learn(Settings(), lambda count, duration_s: stretches)


@pytest.fixture(scope="module")
def learned():
    return learn([[TOUR.frame(start + step) for step in range(6)] for start in STARTS])


@pytest.mark.parametrize(("size", "bands"), [((51, 44), 8), ((32, 37), 3)])
def test_c1_equals_the_plain_implementation(size, bands):
    picture = grey_view(40, size)
    maps = C1(picture.shape, bands)(picture)
    assert len(maps) == bands
    for band, values in enumerate(maps):
        np.testing.assert_allclose(values, plain_hmax.c1(picture, band), atol=1e-5)


@pytest.mark.parametrize("similarity", ["dot", "rbf"])
def test_c2_equals_the_plain_implementation(similarity):
    c1, rng = C1((68, 76), 4), np.random.default_rng(0)
    *sources, maps = (c1(grey_view(index, (76, 68))) for index in (10, 50, 90))
    groups = [sample_patches(sources, side, 3, rng) for side in (4, 8, 12, 16)]
    expected = []
    for patches in groups:
        variance = ((patches - patches.mean(axis=0)) ** 2).sum() / len(patches)
        plain = {
            "dot": lambda a, b: a @ b / np.linalg.norm(a) / np.linalg.norm(b),
            "rbf": lambda a, b, variance=variance: np.exp(-((a - b) ** 2).sum() / (2 * variance)),
        }
        expected += [plain_hmax.c2(maps, patch, plain[similarity]) for patch in patches]
    np.testing.assert_allclose(C2(groups, similarity)(maps), expected, rtol=1e-3)


def test_whitened_features_are_uncorrelated_and_of_unit_variance():
    rng = np.random.default_rng(0)
    samples = rng.normal(size=(500, 8)) @ rng.normal(size=(8, 8)) + 3
    np.testing.assert_allclose(np.cov(Whitening.fit(samples, 5)(samples).T, bias=True), np.eye(5), atol=1e-4)


def test_every_view_of_a_stretch_matches_its_template_fully(learned):
    hmax = Hmax(Settings(), learned)
    assert hmax.length == len(STARTS)
    for step in range(6):
        signature = hmax.describe(TOUR.frame(STARTS[7] + step))
        assert (signature.argmax(), signature.max()) == (7, pytest.approx(1, abs=1e-3))


def test_the_best_template_is_mostly_from_the_same_place_on_another_drive(learned):
    hmax, other = Hmax(Settings(), learned), drive(BUILDING, seed=1, fps=1)
    found = [TOUR.places[STARTS[hmax.describe(frame).argmax()] + 3] for frame in other.frames()]
    assert np.mean(np.array(found) == other.places) > 0.7


def test_a_grey_camera_gives_the_same_signature(learned):
    hmax = Hmax(Settings(), learned)
    assert np.array_equal(hmax.describe(TOUR.frame(3)), hmax.describe(grey_view(3, (160, 120))))


@pytest.mark.parametrize("frame", [TOUR.frame(0), np.zeros((48, 64), np.uint8)])
def test_a_single_training_frame_gives_finite_signatures(frame):
    hmax = Hmax(Settings(), learn([[frame]]))
    assert np.isfinite([hmax.describe(frame), hmax.describe(TOUR.frame(50))]).all()


def test_no_training_frames_is_an_error():
    with pytest.raises(ModelError, match="no usable frames"):
        learn([[]])


@pytest.mark.parametrize("name", ["mean", "basis", "views"])
@pytest.mark.parametrize("damage", [lambda a: a[..., :-1], lambda a: a * np.nan, lambda a: a[:0], np.int8])
def test_damaged_templates_are_refused(learned, name, damage):
    with pytest.raises(ModelError, match="damaged"):
        Hmax(Settings(), {**learned, name: damage(learned[name])})
