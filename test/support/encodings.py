"""One picture as each kind of camera would send it."""

from dataclasses import replace

import cv2
import numpy as np

from scene_place_recognition.images import Picture

CELLS = ("rggb", "bggr", "gbrg", "grbg")
GREY = ("mono8", "mono16", "8UC1")
PACKED = [f"{order}{bits}" for order in ("rgb", "bgr", "rgba", "bgra") for bits in (8, 16)] + ["8UC3", "8UC4"]
YUV = ("yuv422", "yuv422_yuy2", "uyvy", "yuyv", "nv12", "nv21", "nv24")
BAYER = [f"bayer_{cell}{bits}" for cell in CELLS for bits in (8, 16)]
RAW = (*GREY, *PACKED, *YUV, *BAYER)


def scene(seed=0, size=(320, 240)):
    """Smooth patches of strong colour, so that swapped channels or sheared rows show."""
    patches = np.random.default_rng(seed).integers(20, 236, (6, 8, 3), np.uint8)
    return cv2.resize(patches, size, interpolation=cv2.INTER_LINEAR)


def raw_picture(bgr, encoding, *, padding=0, bigendian=False, bits=16):
    rows = _samples(bgr, encoding)
    if encoding.endswith("16"):
        rows = np.round(rows * ((2**bits - 1) / 255)).astype(">u2" if bigendian else "<u2")
    rows = np.ascontiguousarray(rows).reshape(len(rows), -1).view(np.uint8)
    padded = np.pad(rows, ((0, 0), (0, padding)), constant_values=255)
    if encoding == "nv24":  # a row of chroma is two rows of luma long, so its padding all comes at the end
        chroma = np.pad(rows[len(bgr) :].reshape(len(bgr), -1), ((0, 0), (0, 2 * padding)))
        padded[len(bgr) :] = chroma.reshape(2 * len(bgr), -1)
    return Picture(encoding, padded.tobytes(), bgr.shape[1], bgr.shape[0], padded.shape[1], bigendian)


def compressed_picture(image, suffix=".jpg", format="jpeg"):
    return Picture(format, cv2.imencode(suffix, image)[1].tobytes())


def cut_short(picture):
    return replace(picture, data=picture.data[: len(picture.data) // 2])


def _samples(bgr, encoding):
    if encoding in GREY:
        return cv2.cvtColor(bgr, cv2.COLOR_BGR2GRAY)
    if encoding in YUV:
        return _yuv(bgr, encoding)
    if encoding in BAYER:
        mosaic = np.empty(bgr.shape[:2], np.uint8)
        for index, colour in enumerate(encoding[6:10]):
            mosaic[index // 2 :: 2, index % 2 :: 2] = bgr[index // 2 :: 2, index % 2 :: 2, "bgr".index(colour)]
        return mosaic
    order = {"8UC3": "bgr", "8UC4": "bgra"}.get(encoding, encoding.rstrip("168"))
    return cv2.cvtColor(bgr, cv2.COLOR_BGR2BGRA)[:, :, ["bgra".index(colour) for colour in order]]


def _yuv(bgr, encoding):
    """OpenCV makes the samples, from a picture of twice the size so that each pixel gets chroma of its own."""
    height, width = bgr.shape[:2]
    planes = cv2.cvtColor(bgr.repeat(2, 0).repeat(2, 1), cv2.COLOR_BGR2YUV_I420)
    y, (u, v) = planes[: 2 * height : 2, ::2], planes[2 * height :].reshape(2, height, width)
    if encoding.startswith("nv"):
        chroma = np.dstack([v, u] if encoding == "nv21" else [u, v])
        return np.vstack([y, (chroma if encoding == "nv24" else chroma[::2, ::2]).reshape(-1, width)])
    chroma = np.dstack([u[:, ::2], v[:, ::2]]).reshape(height, width)
    return np.dstack([chroma, y] if encoding in ("yuv422", "uyvy") else [y, chroma])
