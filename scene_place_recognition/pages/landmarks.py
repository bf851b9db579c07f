"""The landmarks page: the most distinctive and the most generic views (fig. 5), with p(t | v) of each (fig. 4)."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from markupsafe import Markup

from ..arrays import Array
from ..evaluation.pictures import pictures_at
from ..recognition.landmarks import AVERAGED_FRAMES, Landmarks
from ..recordings import Recording
from .plotting import MUTED, RIGHT, WRONG, inline_svg, mark_clock, plot
from .rendering import write_page

_CURVE_POINTS = 2000
_LEAST_DENSITY_SCALE = 10  # so that a nearly uniform density looks flat


@dataclass(frozen=True)
class View:
    time_s: float
    entropy_bits: float
    spread: float
    picture: Array | None
    density: str
    """The points of an SVG polygon in the unit square."""
    position: float
    """Where the view itself lies across that square."""


def write_landmarks(output: Path, recording: Recording, landmarks: Landmarks, with_pictures: bool) -> None:
    distinctive, generic = landmarks.extremes()
    pictures = pictures_at(recording, landmarks.times_s[distinctive + generic].tolist()) if with_pictures else {}
    write_page(
        output,
        "landmarks.html",
        name=recording.name,
        count=len(landmarks.times_s),
        averaged_frames=AVERAGED_FRAMES,
        distinctive=[_view(landmarks, view, pictures) for view in distinctive],
        generic=[_view(landmarks, view, pictures) for view in generic],
        densities=_densities_svg(landmarks, distinctive[0], generic[0]),
        entropy=_entropy_svg(landmarks, distinctive, generic),
    )


def _view(landmarks: Landmarks, view: int, pictures: dict[float, Array]) -> View:
    time_s, density = float(landmarks.times_s[view]), landmarks.densities[view]
    top = max(density.max(), _LEAST_DENSITY_SCALE / len(density))
    outline = zip(np.linspace(0, 1, len(density)), 1 - density / top, strict=True)
    return View(
        time_s=time_s,
        entropy_bits=float(landmarks.entropy_bits[view]),
        spread=float(landmarks.spread[view]),
        picture=pictures.get(time_s),
        density=" ".join(["0,1", *(f"{x:.4f},{y:.2f}" for x, y in outline), "1,1"]),
        position=view / (len(landmarks.times_s) - 1),
    )


def _densities_svg(landmarks: Landmarks, distinctive: int, generic: int) -> Markup:
    times_s = landmarks.times_s
    centres = (landmarks.bin_starts + np.append(landmarks.bin_starts[1:], len(times_s))) // 2
    with plot(8.2, 3.4) as figure:
        panels = figure.subplots(2, sharex=True)
        cases = (distinctive, "The most distinctive view", RIGHT), (generic, "The most generic view", WRONG)
        for axes, (view, title, colour) in zip(panels, cases, strict=True):
            density = landmarks.densities[view] * len(centres)
            axes.fill_between(times_s[centres], density, color=colour, linewidth=0.8)
            axes.axvline(times_s[view], color=MUTED, linewidth=0.8, linestyle="--")
            axes.set_title(f"{title}: {landmarks.entropy_bits[view]:.1f} bits")
            axes.set(ylabel="p(t | v) / uniform", ylim=(0, max(1.05 * density.max(), _LEAST_DENSITY_SCALE)))
        mark_clock(panels[1], times_s[-1])
        return inline_svg(figure, "When similar views were seen, for a distinctive view and a generic one")


def _entropy_svg(landmarks: Landmarks, distinctive: list[int], generic: list[int]) -> Markup:
    times_s, entropy_bits = landmarks.times_s, landmarks.entropy_bits
    drawn = np.union1d(np.arange(0, len(times_s), -(-len(times_s) // _CURVE_POINTS)), distinctive + generic)
    with plot(10.5, 2.6) as figure:
        axes = figure.add_subplot()
        axes.plot(times_s[drawn], entropy_bits[drawn], color=MUTED, linewidth=0.9)
        for views, colour, offset in ((distinctive, RIGHT, -12), (generic, WRONG, 6)):
            axes.plot(times_s[views], entropy_bits[views], "o", color=colour, markersize=5)
            for rank, view in enumerate(views, 1):
                point = times_s[view], entropy_bits[view]
                axes.annotate(str(rank), point, (0, offset), textcoords="offset points", color=colour, ha="center")
        axes.margins(y=0.16)
        axes.set_ylabel("entropy (bits)")
        mark_clock(axes, times_s[-1])
        return inline_svg(figure, "The entropy of each view over time")
