import array
from dataclasses import replace
from types import SimpleNamespace

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.encodings import BAYER, GREY, PACKED, RAW, raw_picture, scene

from scene_place_recognition.errors import ImageError
from scene_place_recognition.images import Picture, preview, thumbnail

SIZE = (64, 48)
SCENE = scene()
quick = settings(max_examples=150, deadline=None, derandomize=True)


def difference(decoded, image):
    expected = cv2.resize(image, SIZE, interpolation=cv2.INTER_AREA)
    assert (decoded.dtype, decoded.shape) == (np.uint8, expected.shape)
    return np.abs(decoded.astype(int) - expected).mean()


@pytest.mark.parametrize("encoding", RAW)
@pytest.mark.parametrize("layout", [{}, {"padding": 7}, {"bigendian": True}, {"bits": 10}, {"bits": 12}], ids=str)
def test_every_encoding_shows_the_same_scene(encoding, layout):
    expected = cv2.cvtColor(SCENE, cv2.COLOR_BGR2GRAY) if encoding in GREY else SCENE
    assert difference(thumbnail(raw_picture(SCENE, encoding, **layout), SIZE), expected) < 2.5


@pytest.mark.parametrize("encoding", ["mono8", "mono16", "yuv422", *PACKED[:8], *BAYER])
def test_agrees_with_cv_bridge(encoding):
    bridge = pytest.importorskip("cv_bridge").CvBridge()
    picture = raw_picture(SCENE, encoding)
    message = SimpleNamespace(**vars(picture))
    expected = bridge.imgmsg_to_cv2(message, "mono8" if encoding in GREY else "bgr8")
    assert difference(thumbnail(Picture.from_message(message), SIZE), expected) < 2.5


@pytest.mark.parametrize(("encoding", "code"), [("nv12", "NV12"), ("nv21", "NV21"), ("yuyv", "YUY2"), ("uyvy", "UYVY")])
def test_yuv_agrees_with_opencv(encoding, code):
    picture = raw_picture(SCENE, encoding)
    samples = np.frombuffer(picture.data, np.uint8).reshape((360, 320) if encoding.startswith("nv") else (240, 320, 2))
    assert difference(thumbnail(picture, SIZE), cv2.cvtColor(samples, getattr(cv2, f"COLOR_YUV2BGR_{code}"))) < 1


@pytest.mark.parametrize(
    ("encoding", "step"), [("rgb8", 0), ("rgb8", 320), ("nv12", 480), ("nv12", 640), ("nv24", 960)]
)
def test_a_step_that_drivers_fill_in_loosely(encoding, step):
    picture = raw_picture(SCENE, encoding)
    assert np.array_equal(thumbnail(replace(picture, step=step), SIZE), thumbnail(picture, SIZE))


@pytest.mark.parametrize("container", [bytearray, memoryview, lambda data: array.array("B", data)])
def test_any_buffer_will_do(container):
    picture = raw_picture(SCENE, "rgb8")
    assert np.array_equal(thumbnail(replace(picture, data=container(picture.data)), SIZE), thumbnail(SCENE, SIZE))


@pytest.mark.parametrize(
    ("picture", "words"),
    [
        (Picture("16UC1", bytes(32), 4, 4, 8), "'16UC1' is depth.*colour or mono topic"),
        (Picture("32FC1", bytes(64), 4, 4, 16), "'32FC1' is depth"),
        (Picture("h264", bytes(64), 4, 4, 16), "'h264' is a video codec.*republish"),
        (Picture("cmyk", bytes(64), 4, 4, 16), "'cmyk' is not supported"),
        (Picture("rgb8", bytes(47), 4, 4, 12), "47 bytes .* 4x4 rgb8"),
        (Picture("rgb8", b"", 100_000, 100_000, 300_000), "limit of 64 megapixels"),
        (Picture("rgb8", b"", 0, 0, 0), "empty"),
        (np.zeros((4, 4, 3), np.float32), "uint8.*float32"),
        (np.zeros((3, 40, 40), np.uint8), "shape"),
        (np.zeros((0, 4, 3), np.uint8), "empty"),
        (None, "numpy array.*NoneType"),
    ],
)
def test_refusals_say_why(picture, words):
    with pytest.raises(ImageError, match=words):
        thumbnail(picture, SIZE)


def test_arrays_in_any_memory_layout():
    expected = thumbnail(SCENE, SIZE)
    reversed_twice = SCENE[::-1, :, ::-1].copy()[::-1, :, ::-1]
    for image in (np.asfortranarray(SCENE), reversed_twice, cv2.cvtColor(SCENE, cv2.COLOR_BGR2BGRA)):
        assert np.array_equal(thumbnail(image, SIZE), expected)
    assert thumbnail(SCENE[:, :, :1], SIZE).shape == (48, 64)


def test_a_preview_is_colour_and_keeps_the_shape():
    assert preview(raw_picture(SCENE, "mono8"), 100).shape == (75, 100, 3)


@quick
@given(st.sampled_from(RAW), st.integers(1, 20), st.integers(1, 20), st.integers(1, 9), st.booleans())
def test_padding_never_shows(encoding, half_width, half_height, padding, bigendian):
    image = scene(size=(2 * half_width, 2 * half_height))
    tight = raw_picture(image, encoding, bigendian=bigendian)
    padded = raw_picture(image, encoding, bigendian=bigendian, padding=padding)
    assert np.array_equal(thumbnail(padded, (8, 8)), thumbnail(tight, (8, 8)))


@settings(quick, max_examples=500)
@given(st.sampled_from(RAW), st.integers(0, 700), *[st.integers(0, 9)] * 2, st.integers(0, 80), st.booleans())
def test_any_fields_give_a_thumbnail_or_a_reason(encoding, length, width, height, step, bigendian):
    try:
        small = thumbnail(Picture(encoding, bytes(length), width, height, step, bigendian), (5, 3))
    except ImageError:
        return
    assert (small.dtype, small.shape) == (np.uint8, (3, 5) if encoding in GREY else (3, 5, 3))
