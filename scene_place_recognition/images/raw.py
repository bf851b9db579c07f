"""Raw encodings. Each is shrunk as it lies in the message, and only the thumbnail is converted to BGR."""

import re
from functools import cache

import cv2
import numpy as np

from ..arrays import Array
from ..errors import ImageError
from ..shrinking import shrink
from .picture import Picture, refusal

_ALIASES = {
    "8uc1": "mono8",
    "8uc3": "bgr8",
    "8uc4": "bgra8",
    "16uc3": "bgr16",
    "16uc4": "bgra16",
    "yuv422": "uyvy",
    "yuv422_yuy2": "yuyv",
    "yuy2": "yuyv",
}
_CHANNELS = {"mono": 1, "bgr": 3, "rgb": 3, "bgra": 4, "rgba": 4, "uyvy": 2, "yuyv": 2}
_CHANNELS |= {f"bayer_{cell}": 1 for cell in ("rggb", "bggr", "gbrg", "grbg")}
_TO_BGR = {"rgb": cv2.COLOR_RGB2BGR, "bgra": cv2.COLOR_BGRA2BGR, "rgba": cv2.COLOR_RGBA2BGR}
# The order of the chroma samples, and how many pixels along each side share a pair.
_SEMI_PLANAR = {"nv12": ("uv", 2), "nv21": ("vu", 2), "nv24": ("uv", 1)}

# ITU-R BT.601 in video range, as OpenCV converts: what each sample adds to blue, green and red, and its zero level.
_GAINS = {"y": (1.164, 1.164, 1.164), "u": (2.018, -0.391, 0), "v": (0, -0.813, 1.596)}
_GAINS |= {"b": (1, 0, 0), "g": (0, 1, 0), "r": (0, 0, 1)}
_ZERO_LEVELS = {"y": 16, "u": 128, "v": 128}
_SENSOR_BITS = (10, 12, 14, 16)


def shrink_raw(picture: Picture, size: tuple[int, int]) -> Array:
    if reason := refusal(picture.encoding):
        raise ImageError(reason)
    encoding = picture.encoding.strip().lower()
    encoding = _ALIASES.get(encoding, encoding)
    if encoding in _SEMI_PLANAR:
        return _shrink_semi_planar(picture, *_SEMI_PLANAR[encoding], size)
    layout, sample_bytes = _parse(encoding)
    width, height = picture.size
    dtype = np.dtype(f"{'>' if picture.is_bigendian else '<'}u{sample_bytes}")
    return shrink_pixels(_plane(picture, (height, width, _CHANNELS[layout]), dtype, picture.step), encoding, size)


def shrink_pixels(pixels: Array, encoding: str, size: tuple[int, int]) -> Array:
    """Shrink (height, width) or (height, width, channels) samples in a ROS encoding, and convert them."""
    layout, _ = _parse(encoding)
    if layout.startswith("bayer_"):
        rows = len(pixels) // 2 * 2
        planes = [_pairs(pixels[first:rows:2]) for first in (0, 1)]
        return _mix(planes, layout.removeprefix("bayer_"), size)
    if layout in ("uyvy", "yuyv"):
        return _mix([_pairs(pixels)], layout, size)
    small = _shrink_samples(pixels, size)
    return _to_8_bits(cv2.cvtColor(small, _TO_BGR[layout]) if layout in _TO_BGR else small)


def _parse(encoding: str) -> tuple[str, int]:
    """Split an encoding into its layout and the bytes in a sample."""
    layout = re.sub("(8|16)$", "", encoding)
    if layout not in _CHANNELS:
        raise ImageError(f"the encoding {encoding!r} is not supported; use RGB, BGR, mono, Bayer, YUV or JPEG")
    return layout, 2 if encoding.endswith("16") else 1


def _plane(
    picture: Picture, shape: tuple[int, int, int], dtype: "np.dtype[np.generic]", step: int, at: int = 0
) -> Array:
    """View part of a message's data as (rows, columns, channels), without copying."""
    rows, columns, channels = shape
    data = np.frombuffer(picture.data, np.uint8)
    row_bytes = columns * channels * dtype.itemsize
    if len(data) == rows * row_bytes or step == 0:  # some drivers leave `step` unset, or give it in pixels
        step = row_bytes
    if step < row_bytes or len(data) < at + (rows - 1) * step + row_bytes:
        raise ImageError(
            f"{len(data)} bytes with a step of {picture.step} do not make "
            f"a {picture.width}x{picture.height} {picture.encoding} frame"
        )
    return np.ndarray(shape, dtype, data, at, (step, channels * dtype.itemsize, dtype.itemsize))


def _shrink_semi_planar(picture: Picture, chroma_order: str, shared: int, size: tuple[int, int]) -> Array:
    """A plane of luma, then one of chroma pairs."""
    width, height = picture.size
    byte = np.dtype(np.uint8)
    # Drivers disagree on whether `step` covers one plane or both, so the length of the data decides where it can.
    step, rest = divmod(len(picture.data), height + 2 * height // shared**2)
    if rest or step < width:
        step = picture.step or width
    luma = _plane(picture, (height, width, 1), byte, step)
    chroma = _plane(picture, (height // shared, width // shared, 2), byte, 2 * step // shared, at=height * step)
    return _mix([luma, chroma], "y" + chroma_order, size)


def _pairs(pixels: Array) -> Array:
    """View each two neighbours in a row as one pixel with twice the channels."""
    columns = pixels.shape[1] // 2
    channels = pixels.shape[2] if pixels.ndim == 3 else 1
    return pixels[:, : 2 * columns].reshape(len(pixels), columns, 2 * channels)


def _mix(planes: list[Array], samples: str, size: tuple[int, int]) -> Array:
    """Shrink the planes, whose channels are the letters of `samples`, and mix those into BGR."""
    if not all(plane.size for plane in planes):
        raise ImageError("the frame is too small for its encoding")
    small = _to_8_bits(cv2.merge([_shrink_samples(plane, size) for plane in planes]))
    return cv2.transform(small, _mixing_matrix(samples))


@cache
def _mixing_matrix(samples: str) -> Array:
    """(3, samples + 1), affine. Samples of one kind, such as a Bayer cell's two greens, are averaged."""
    gains = np.array([np.divide(_GAINS[sample], samples.count(sample)) for sample in samples]).T
    return np.column_stack([gains, -gains @ [_ZERO_LEVELS.get(sample, 0) for sample in samples]])


def _shrink_samples(pixels: Array, size: tuple[int, int]) -> Array:
    if pixels.ndim == 3 and pixels.shape[2] == 1:
        pixels = pixels[:, :, 0]
    if 1 in pixels.shape[:2]:  # OpenCV 4.5 misreads the strides of a single row or column
        pixels = pixels.repeat(2, axis=0).repeat(2, axis=1)
    if pixels.strides[0] % pixels.itemsize:  # OpenCV needs each row to start on a whole sample
        pixels = pixels.copy()
    if not pixels.dtype.isnative:  # OpenCV cannot average these, but it can pick out a few for us to swap
        picked = cv2.resize(pixels.view(np.uint16), (2 * size[0], 2 * size[1]), interpolation=cv2.INTER_NEAREST)
        pixels = picked.byteswap()
    return shrink(pixels, size)


def _to_8_bits(small: Array) -> Array:
    """Scale by the fewest bits that hold the frame, since cameras put 10 or 12 bits in a 16-bit sample."""
    if small.dtype == np.uint8:
        return small
    brightest = small.max()
    bits = next(bits for bits in _SENSOR_BITS if brightest < 2**bits)
    return cv2.convertScaleAbs(small, alpha=255 / (2**bits - 1))
