"""What hangs on the walls and stands against them. Each function paints the front of one thing."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from .canvas import DARK, WHITE, Canvas, Colour, hsv, shade, steps, vivid, wood

STEEL: Colour = (178, 174, 170)


@dataclass(frozen=True)
class Fitting:
    """A kind of thing, and its usual size in metres. With no depth it is painted on the wall."""

    paint: Callable[[Canvas, Colour, np.random.Generator], None]
    width: float
    bottom: float
    top: float
    depth: float = 0.0


def _window(canvas: Canvas, _colour: Colour, rng: np.random.Generator) -> None:
    for y in steps(canvas.height, 0.05):
        canvas.box(0, y, canvas.width, 0.05, hsv(0.57, 0.08 + 0.3 * y, 1))
    for x in steps(canvas.width + 0.2, 0.14):
        canvas.disc(x, rng.uniform(0, 0.25), rng.uniform(0.1, 0.25), hsv(0.28, 0.5, rng.uniform(0.4, 0.75)))
    for x in np.linspace(0, canvas.width, rng.integers(3, 6)):
        canvas.stroke([(x, 0), (x, canvas.height)], WHITE, 0.06)
    for y in (0, canvas.height * rng.uniform(0.5, 0.8), canvas.height):
        canvas.stroke([(0, y), (canvas.width, y)], WHITE, 0.06)


def _picture(canvas: Canvas, _colour: Colour, rng: np.random.Generator) -> None:
    canvas.box(0, 0, canvas.width, canvas.height, vivid(rng))
    for x, y, size in rng.uniform(0.1, (canvas.width, canvas.height, 0.35), (4, 3)):
        canvas.box(x - size, y - size, 1.5 * size, 2 * size, vivid(rng))
        canvas.disc(y, x, size / 1.5, vivid(rng))
    outline = [(0, 0), (canvas.width, 0), (canvas.width, canvas.height), (0, canvas.height), (0, 0)]
    canvas.stroke(outline, WHITE, 0.17)
    canvas.stroke(outline, DARK, 0.06)


def _whiteboard(canvas: Canvas, _colour: Colour, rng: np.random.Generator) -> None:
    canvas.box(0, 0, canvas.width - 0.02, canvas.height - 0.02, WHITE, DARK)
    for y in steps(canvas.height - 0.12, 0.19, 0.2):
        words = steps(canvas.width * rng.uniform(0.4, 0.9), 0.04, 0.15)
        canvas.stroke([(x, y + rng.uniform(-0.04, 0.04)) for x in words], shade(vivid(rng), 0.7))


def _noticeboard(canvas: Canvas, _colour: Colour, rng: np.random.Generator) -> None:
    canvas.box(0, 0, canvas.width - 0.02, canvas.height - 0.02, shade(wood(rng), 0.8), DARK)
    for x, y in rng.uniform(0.05, (canvas.width - 0.26, canvas.height - 0.34), (8, 2)):
        canvas.box(x, y, 0.2, 0.28, hsv(rng.random(), rng.uniform(0, 0.4), rng.uniform(0.8, 1)))


def _closed_door(canvas: Canvas, _colour: Colour, rng: np.random.Generator) -> None:
    leaf = wood(rng)
    canvas.box(0, 0, canvas.width, canvas.height, WHITE)
    canvas.box(0.07, 0, canvas.width - 0.14, canvas.height - 0.07, leaf)
    for y, height in ((0.2, 0.6), (1.0, canvas.height - 1.25)):
        canvas.box(0.24, y, canvas.width - 0.48, height, shade(leaf, 0.88), shade(leaf, 0.6))
    canvas.disc(0.15, 1.0, 0.035, DARK)


def _bookcase(canvas: Canvas, colour: Colour, rng: np.random.Generator) -> None:
    pitch = (canvas.height - 0.06) / int(rng.integers(4, 7))
    for y in steps(canvas.height - 0.1, pitch, 0.06):
        canvas.box(0.05, y, canvas.width - 0.1, pitch - 0.06, shade(colour, 0.3))
        for x in steps(canvas.width * rng.uniform(0.5, 1) - 0.12, 0.065, 0.07):
            canvas.box(x, y, 0.045, pitch * rng.uniform(0.5, 0.8), vivid(rng))


def _cupboards(canvas: Canvas, colour: Colour, rng: np.random.Generator) -> None:
    pitch = canvas.width / int(rng.integers(2, 5))
    for x in steps(canvas.width - 0.1, pitch):
        canvas.box(x + 0.03, 0.06, pitch - 0.06, canvas.height - 0.14, shade(colour, 1.1), shade(colour, 0.55))
        canvas.box(x + 0.1, canvas.height * 0.55, 0.02, 0.16, DARK)


def _drawers(canvas: Canvas, colour: Colour, rng: np.random.Generator) -> None:
    pitch = canvas.height / int(rng.integers(3, 6))
    for y in steps(canvas.height - 0.1, pitch):
        canvas.box(0.04, y + 0.03, canvas.width - 0.08, pitch - 0.06, shade(colour, 1.1), shade(colour, 0.5))
        canvas.box(canvas.width / 2 - 0.12, y + pitch / 2, 0.24, 0.02, DARK)


def _fridge(canvas: Canvas, _colour: Colour, rng: np.random.Generator) -> None:
    split = rng.uniform(0.6, 1.2)
    for y, height in ((0, split), (split, canvas.height - split)):
        canvas.box(0, y, canvas.width, height, WHITE, STEEL)
        canvas.box(0.08, y + 0.15, 0.03, 0.35, DARK)


def _rack(canvas: Canvas, _colour: Colour, rng: np.random.Generator) -> None:
    canvas.box(0, 0, canvas.width, canvas.height, DARK)
    for y in steps(canvas.height - 0.2, rng.uniform(0.16, 0.3), 0.1):
        canvas.box(0.07, y, canvas.width - 0.14, 0.11, shade(STEEL, rng.uniform(0.4, 1.1)))
        canvas.disc(rng.uniform(0.15, canvas.width - 0.15), y + 0.05, 0.02, hsv(rng.uniform(0, 0.4), 0.9, 1))


def _sofa(canvas: Canvas, colour: Colour, rng: np.random.Generator) -> None:
    pitch = (canvas.width - 0.4) / int(rng.integers(2, 4))
    for x in steps(canvas.width - 0.3, pitch, 0.2):
        canvas.box(x, 0.42, pitch, canvas.height - 0.46, shade(colour, 0.85), shade(colour, 0.6))
        canvas.box(x, 0.22, pitch, 0.2, shade(colour, 1.15), shade(colour, 0.6))
    canvas.box(0.1, 0, canvas.width - 0.2, 0.07, DARK)


WINDOW = Fitting(_window, 1.6, 1.0, 2.25)
PICTURE = Fitting(_picture, 0.9, 1.2, 2.05)
WHITEBOARD = Fitting(_whiteboard, 1.7, 0.95, 2.05)
NOTICEBOARD = Fitting(_noticeboard, 1.2, 1.1, 1.95)
CLOSED_DOOR = Fitting(_closed_door, 1.0, 0.0, 2.1)
BOOKCASE = Fitting(_bookcase, 1.3, 0.0, 2.1, 0.35)
COUNTER = Fitting(_cupboards, 1.7, 0.0, 0.9, 0.55)
LOCKERS = Fitting(_cupboards, 1.2, 0.0, 1.85, 0.4)
DRAWERS = Fitting(_drawers, 0.8, 0.0, 1.15, 0.5)
FRIDGE = Fitting(_fridge, 0.75, 0.0, 1.85, 0.55)
RACK = Fitting(_rack, 0.8, 0.0, 1.95, 0.55)
SOFA = Fitting(_sofa, 1.8, 0.0, 0.8, 0.55)

FITTINGS = {
    "corridor": (CLOSED_DOOR, NOTICEBOARD, PICTURE, WHITEBOARD, PICTURE),
    "kitchen": (COUNTER, FRIDGE, WINDOW, COUNTER, NOTICEBOARD),
    "office": (WHITEBOARD, DRAWERS, WINDOW, NOTICEBOARD, DRAWERS),
    "lab": (RACK, LOCKERS, RACK, WHITEBOARD, CLOSED_DOOR),
    "library": (BOOKCASE, BOOKCASE, BOOKCASE, WINDOW, PICTURE),
    "lounge": (SOFA, PICTURE, WINDOW, PICTURE, SOFA),
}
