"""Patterns that cover a whole wall, floor or ceiling. Each differs from the others in structure, not just colour."""

from collections.abc import Callable

import numpy as np

from .canvas import WHITE, Canvas, Colour, shade, steps

Finish = Callable[[Canvas, Colour, float, np.random.Generator], None]
"""Paints a canvas in shades of a colour, with a pattern whose period is about that many metres."""


def bricks(canvas: Canvas, colour: Colour, period: float, rng: np.random.Generator) -> None:
    _lay(canvas, colour, period, period / 2.5, 0.5, rng)


def tiles(canvas: Canvas, colour: Colour, period: float, rng: np.random.Generator) -> None:
    _lay(canvas, colour, period, period, 0, rng)


def planks(canvas: Canvas, colour: Colour, period: float, rng: np.random.Generator) -> None:
    _lay(canvas, colour, period * 6, period / 2, 0.37, rng)


def boards(canvas: Canvas, colour: Colour, period: float, rng: np.random.Generator) -> None:
    _lay(canvas, colour, period / 2, canvas.height, 0, rng)


def chequers(canvas: Canvas, colour: Colour, period: float, rng: np.random.Generator) -> None:
    dark = shade(colour, rng.uniform(0.4, 0.6))
    for row, y in enumerate(steps(canvas.height, period)):
        for x in steps(canvas.width, 2 * period, row % 2 * period):
            canvas.box(x, y, period, period, dark)


def lattice(canvas: Canvas, colour: Colour, period: float, rng: np.random.Generator) -> None:
    line, run = shade(colour, 0.75), canvas.height * rng.uniform(0.6, 1.0)
    for x in steps(canvas.width, period * 1.3, -run):
        canvas.stroke([(x, 0), (x + run, canvas.height)], line, 0.025)
        canvas.stroke([(x + run, 0), (x, canvas.height)], line, 0.025)


def dots(canvas: Canvas, colour: Colour, period: float, rng: np.random.Generator) -> None:
    for row, y in enumerate(steps(canvas.height, period)):
        for x in steps(canvas.width, period, row % 2 * period / 2):
            canvas.disc(x, y, period / 6, shade(colour, rng.uniform(0.65, 0.85)))


def wainscot(canvas: Canvas, colour: Colour, period: float, rng: np.random.Generator) -> None:
    rail = 0.5 + 1.5 * period
    canvas.box(0, 0, canvas.width, rail, shade(colour, 0.62), WHITE)
    for x in steps(canvas.width, 2 * period, 0.1):
        canvas.box(x, 0.25, 2 * period - 0.15, rail - 0.4, shade(colour, rng.uniform(0.66, 0.72)), shade(colour, 0.5))


def _lay(canvas: Canvas, colour: Colour, width: float, height: float, stagger: float, rng: np.random.Generator) -> None:
    """Lay rows of blocks, each row shifted by `stagger` of a block."""
    canvas.box(0, 0, canvas.width, canvas.height, shade(colour, 0.66))
    for row, y in enumerate(steps(canvas.height, height)):
        for x in steps(canvas.width, width, -(row * stagger % 1) * width):
            canvas.box(x, y, width - 0.026, height - 0.026, shade(colour, rng.uniform(0.88, 1.04)))


WALL_FINISHES: tuple[Finish, ...] = (bricks, tiles, planks, boards, lattice, dots, wainscot)
FLOOR_FINISHES: tuple[Finish, ...] = (bricks, tiles, planks, boards, lattice, dots, chequers)
