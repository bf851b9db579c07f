import struct
import zlib
from io import BytesIO

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from support.encodings import compressed_picture, cut_short, raw_picture, scene

from scene_place_recognition.errors import ImageError
from scene_place_recognition.images import Picture, thumbnail

SIZE = (64, 48)
SCENE = scene(size=(640, 480))
GREY = cv2.cvtColor(SCENE, cv2.COLOR_BGR2GRAY)
MOSAIC = np.frombuffer(raw_picture(SCENE, "bayer_grbg8").data, np.uint8).reshape(480, 640)


def shows(picture, image):
    decoded, expected = thumbnail(picture, SIZE), thumbnail(image, SIZE)
    return decoded.shape == expected.shape and np.abs(decoded.astype(int) - expected).mean() < 4


@pytest.mark.parametrize(
    ("format", "suffix", "stored", "shown"),
    [
        ("jpeg", ".jpg", SCENE, SCENE),
        ("jpg", ".jpg", SCENE, SCENE),
        ("", ".jpg", SCENE, SCENE),
        ("jpeg", ".png", SCENE, SCENE),
        ("rgb8; jpeg compressed bgr8", ".jpg", SCENE, SCENE),
        ("rgb8; jpeg compressed rgb8", ".jpg", SCENE[:, :, ::-1], SCENE),
        ("mono8; jpeg compressed ", ".jpg", GREY, GREY),
        ("bgra8; png compressed bgra8", ".png", cv2.cvtColor(SCENE, cv2.COLOR_BGR2BGRA), SCENE),
        ("mono16; png compressed ", ".png", GREY.astype(np.uint16) * 4, GREY),
        ("bayer_grbg8; png compressed ", ".png", MOSAIC, SCENE),
        ("bayer_grbg8; jpeg compressed ", ".jpg", MOSAIC, SCENE),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_format_strings(format, suffix, stored, shown):
    picture = compressed_picture(stored, suffix, format)
    assert picture.size == (640, 480)
    assert shows(picture, shown)


def test_a_photograph_is_turned_as_its_exif_says():
    photograph, file = Image.fromarray(np.rot90(SCENE[:, :, ::-1])), BytesIO()
    exif = photograph.getexif()
    exif[0x0112] = 6
    photograph.save(file, "JPEG", exif=exif)
    picture = Picture("jpg", file.getvalue())
    assert picture.size == (640, 480)
    assert shows(picture, SCENE)


def test_a_webcam_may_pad_its_jpeg():
    assert shows(Picture("mjpeg", compressed_picture(SCENE).data + bytes(5000)), SCENE)


def png_that_claims(side):
    data = bytearray(compressed_picture(GREY, ".png").data)
    data[16:24] = struct.pack(">II", side, side)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    return Picture("png", bytes(data))


@pytest.mark.parametrize(
    ("picture", "words"),
    [
        (compressed_picture(GREY, ".png", "16UC1; png compressed "), "is depth"),
        (Picture("32FC1; compressedDepth png", bytes(40)), "is depth"),
        (Picture("h264", b"\0\0\0\1gB"), "video codec"),
        (Picture("H.265", b"\0\0\0\1gB"), "video codec"),
        (Picture("jpeg", b"not a picture"), "not a readable JPEG or PNG"),
        (Picture("jpeg", b""), "empty"),
        (cut_short(compressed_picture(SCENE)), "cut short"),
        (cut_short(compressed_picture(SCENE, ".png")), "damaged"),
        (png_that_claims(10_000), "limit of 64 megapixels"),
        (png_that_claims(60_000), "limit of 64 megapixels"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
@pytest.mark.filterwarnings("error")
def test_refusals_say_why(picture, words):
    with pytest.raises(ImageError, match=words):
        thumbnail(picture, SIZE)


@settings(max_examples=300, deadline=None, derandomize=True)
@given(
    st.sampled_from([".jpg", ".png", ".bmp", ".tif", ".ppm"]),
    st.dictionaries(st.integers(-200, 200), st.integers(0, 255), min_size=1, max_size=4),
)
def test_damaged_bytes_give_a_thumbnail_or_a_reason(suffix, changes):
    data = bytearray(compressed_picture(scene(size=(32, 24)), suffix).data)
    for position, value in changes.items():
        data[position] = value
    try:
        small = thumbnail(Picture("jpeg", bytes(data)), (5, 3))
    except ImageError:
        return
    assert (small.dtype, small.shape[:2]) == (np.uint8, (3, 5))
