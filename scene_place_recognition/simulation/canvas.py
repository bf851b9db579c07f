"""A texture that is painted in metres, from its bottom left corner."""

import colorsys
from collections.abc import Sequence

import cv2
import numpy as np

from ..arrays import Array

PIXELS_PER_M = 80
Colour = tuple[float, float, float]
"""Blue, green and red, from 0 to 255."""

WHITE: Colour = (238, 241, 242)
DARK: Colour = (48, 44, 42)


def hsv(hue: float, saturation: float, value: float) -> Colour:
    red, green, blue = colorsys.hsv_to_rgb(hue % 1, saturation, value)
    return 255 * blue, 255 * green, 255 * red


def shade(colour: Colour, gain: float) -> Colour:
    return colour[0] * gain, colour[1] * gain, colour[2] * gain


def wood(rng: np.random.Generator) -> Colour:
    return hsv(rng.uniform(0.06, 0.1), rng.uniform(0.35, 0.6), rng.uniform(0.45, 0.85))


def vivid(rng: np.random.Generator) -> Colour:
    return hsv(rng.random(), rng.uniform(0.3, 0.7), rng.uniform(0.35, 0.9))


def steps(stop: float, step: float, start: float = 0.0) -> list[float]:
    return [float(value) for value in np.arange(start, stop, step)]


class Canvas:
    """`pixels` is (rows, columns, 3) uint8, with row 0 at the bottom."""

    def __init__(self, width: float, height: float, colour: Colour) -> None:
        self.width, self.height = width, height
        self.pixels: Array = np.empty((_to_pixels(height), _to_pixels(width), 3), np.uint8)
        self.box(0, 0, width, height, colour)

    def box(self, x: float, y: float, width: float, height: float, colour: Colour, frame: Colour | None = None) -> None:
        corners = (_to_pixels(x), _to_pixels(y)), (_to_pixels(x + width), _to_pixels(y + height))
        cv2.rectangle(self.pixels, *corners, colour, cv2.FILLED)
        if frame:
            cv2.rectangle(self.pixels, *corners, frame, 2)

    def disc(self, x: float, y: float, radius: float, colour: Colour) -> None:
        cv2.circle(self.pixels, (_to_pixels(x), _to_pixels(y)), _to_pixels(radius), colour, cv2.FILLED, cv2.LINE_AA)

    def stroke(self, points: Sequence[tuple[float, float]], colour: Colour, width: float = 0.015) -> None:
        vertices = np.array([(_to_pixels(x), _to_pixels(y)) for x, y in points], np.int32)
        cv2.polylines(self.pixels, [vertices], False, colour, max(_to_pixels(width), 1), cv2.LINE_AA)

    def paste(self, other: "Canvas", x: float, y: float) -> None:
        target = self.pixels[_to_pixels(y) :, _to_pixels(x) :][: len(other.pixels), : other.pixels.shape[1]]
        target[:] = other.pixels[: len(target), : target.shape[1]]

    def light(self, rng: np.random.Generator, gain: float) -> None:
        """Multiply by pools of light about a metre wide that fade towards the edges, as in a room's corners."""
        rows, columns = (max(round(side * 3), 3) for side in (self.height, self.width))
        pools: Array = cv2.GaussianBlur(rng.normal(gain, 0.14, (rows, columns)), (0, 0), 1.5)
        pools[[0, -1]] *= 0.87
        pools[:, [0, -1]] *= 0.87
        gains = cv2.resize(np.dstack([pools * 128] * 3).astype(np.uint8), self.pixels.shape[1::-1])
        self.pixels = cv2.multiply(self.pixels, gains, scale=1 / 128)


def _to_pixels(metres: float) -> int:
    return round(metres * PIXELS_PER_M)
