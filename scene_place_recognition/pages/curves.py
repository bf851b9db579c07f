"""The report's curves: precision against coverage, calibration, and the sweep (fig. 9)."""

import numpy as np
from markupsafe import Markup
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from ..evaluation.sweep import SYMBOLS, Sweep
from ..metrics import Reliability, Tradeoff
from .plotting import INK, RIGHT, UNSURE, WRONG, inline_svg, plot

HALF_PAGE_IN = (5.0, 3.5)
_CURVE_POINTS = 400
_NOISY_COVERAGE = 0.05  # so few frames may swing precision widely, and should not set the scale
_SWEEP_TITLES = {"views_per_place": "Views per place", "dimensions": "Dimensions", "window": "Window, in frames"}


def tradeoff_svg(tradeoff: Tradeoff, threshold: float, suggested: float | None) -> Markup:
    with plot(*HALF_PAGE_IN) as figure:
        axes = figure.add_subplot()
        _draw_tradeoff(axes, tradeoff, color=RIGHT)
        marks = (
            (threshold, "in use", INK, "o"),
            (None if suggested == threshold else suggested, "suggested", WRONG, "D"),
        )
        for value, title, colour, marker in marks:
            if value is not None and (point := tradeoff.at(value))[1] is not None:
                axes.plot(*np.array(point), marker, color=colour, clip_on=False, label=f"threshold {value:g}, {title}")
        if len(axes.lines) > 1:
            axes.legend(loc="lower left")
        _frame_tradeoffs(axes, [tradeoff])
        axes.set_ylabel("names that are right")
        return inline_svg(figure, "Precision against coverage")


def calibration_svg(reliability: Reliability) -> Markup:
    with plot(*HALF_PAGE_IN) as figure:
        axes = figure.add_subplot()
        axes.plot([0, 1], [0, 1], color=UNSURE, linewidth=1, linestyle="--")
        axes.plot(reliability.confidence, reliability.accuracy, color=RIGHT, linewidth=1)
        areas = 12 + 500 * reliability.frames / reliability.frames.sum()
        axes.scatter(reliability.confidence, reliability.accuracy, areas, color=RIGHT, clip_on=False, zorder=3)
        axes.text(0.03, 0.97, "too modest", color=UNSURE, va="top")
        axes.text(0.97, 0.03, "too sure", color=UNSURE, ha="right")
        axes.set(xlim=(0, 1), ylim=(0, 1), xlabel="confidence", ylabel="likeliest place is right")
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        return inline_svg(figure, "Accuracy against confidence")


def sweep_svg(sweep: Sweep) -> Markup:
    with plot(10.5, 3.7) as figure:
        panels = figure.subplots(1, len(SYMBOLS), sharey=True, gridspec_kw={"wspace": 0.08})
        for axes, (setting, symbol) in zip(panels, SYMBOLS.items(), strict=True):
            trials = sweep.of(setting)
            for trial, colour in zip(trials, colormaps["plasma"](np.linspace(0.85, 0.15, len(trials))), strict=True):
                style = {"color": INK, "linewidth": 2.2, "zorder": 3} if trial.is_own else {"color": colour}
                _draw_tradeoff(axes, trial.tradeoff, label=f"{symbol} = {trial.value}", **style)
            _frame_tradeoffs(axes, [trial.tradeoff for trial in sweep.trials])
            axes.set_title(_SWEEP_TITLES[setting])
            axes.legend(loc="lower left", labelspacing=0.25)
        panels[0].set_ylabel("names that are right")
        return inline_svg(figure, "Precision against coverage for each N, D and T")


def _draw_tradeoff(axes: Axes, tradeoff: Tradeoff, **style: object) -> None:
    points = np.unique(np.linspace(0, len(tradeoff.coverage) - 1, _CURVE_POINTS).round().astype(int))
    # The surest frames often tie, which would start the curve in mid-air.
    coverage, precision = np.append(0, tradeoff.coverage[points]), tradeoff.precision[np.append(0, points)]
    axes.plot(coverage, precision, linewidth=1.5)[0].set(**style)


def _frame_tradeoffs(axes: Axes, tradeoffs: list[Tradeoff]) -> None:
    lowest = min(one.precision[one.coverage >= _NOISY_COVERAGE].min(initial=0.95) for one in tradeoffs)
    margin = 0.04 * (1 - lowest)
    axes.set(xlim=(0, 1), ylim=(max(lowest - margin, 0), 1 + margin), xlabel="frames that get a name")
    axes.locator_params(nbins=6, steps=[1, 2, 5, 10])
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(PercentFormatter(1, decimals=0))
