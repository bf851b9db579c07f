"""The answers against the truth over time (fig. 10), for the report and as a PNG file."""

from pathlib import Path

import numpy as np
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from ..arrays import Array
from ..evaluation.trace import Trace
from ..outputs import atomic_output
from .lettering import letter_in_installed_fonts, place_label
from .plotting import FAINT, INK, MUTED, RIGHT, UNSURE, WRONG, inline_svg, mark_clock, plot

WIDTH_IN = 10.5
ROW_IN = 0.22
MOST_NAMED_ROWS = 36
COLUMNS = 1500  # time is rounded to these, so a long drive costs no more to draw than a short one
MOST_VECTOR_BARS = 1000
MOST_NUMBERED_DRIVES = 20


def timeline_svg(trace: Trace, threshold: float | None = None) -> Markup:
    with plot(WIDTH_IN, _height_in(trace)) as figure:
        _Timeline(trace).draw(figure, threshold)
        return inline_svg(figure, "The answers against the true place over time")


def write_timeline(output: Path, trace: Trace, threshold: float | None = None) -> None:
    """Write the timeline as a PNG file."""
    with plot(WIDTH_IN, _height_in(trace)) as figure, atomic_output(output) as file:
        letter_in_installed_fonts(_Timeline(trace).draw(figure, threshold))
        figure.savefig(file, format="png", bbox_inches="tight", pad_inches=0.15, metadata={"Software": None})


def _places_met(trace: Trace) -> list[int]:
    """The places in the order first visited, so that a tour is a staircase; then those that were only named."""
    return list(dict.fromkeys(np.concatenate([trace.truth[trace.scored], trace.best[trace.named]]).tolist()))


def _height_in(trace: Trace) -> float:
    return 1.9 + ROW_IN * min(max(len(_places_met(trace)), 3), MOST_NAMED_ROWS)


class _Timeline:
    """One row for each place, with the drives laid end to end."""

    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        self.places = _places_met(trace)
        self.row_of = np.zeros(len(trace.places), int)
        self.row_of[self.places] = np.arange(len(self.places))
        lengths_s = np.zeros(len(trace.drives))
        np.maximum.at(lengths_s, trace.drive, trace.time_s + trace.duration_s)
        self.drive_bounds_s = np.append(0, np.cumsum(lengths_s))
        self.starts_s = trace.time_s + self.drive_bounds_s[trace.drive]
        self.ends_s = self.starts_s + trace.duration_s
        self.column_s = self.drive_bounds_s[-1] / COLUMNS

    def draw(self, figure: Figure, threshold: float | None) -> Axes:
        """Returns the axes that carry the places' names."""
        ratios = [figure.get_figheight() - 1.7, 0.75]
        rows, strip = figure.subplots(2, sharex=True, gridspec_kw={"height_ratios": ratios})
        self._draw_places(rows)
        self._name_rows(rows)
        self._draw_confidence(strip, threshold)
        self._mark_time(rows, strip)
        return rows  # type: ignore[no-any-return]

    def _draw_places(self, axes: Axes) -> None:
        trace = self.trace
        width = float(np.clip(9 * MOST_NAMED_ROWS / max(len(self.places), 1), 2, 9))
        layers = (
            ("named, right", trace.best, trace.named & trace.right, RIGHT, width),
            ("named, wrong", trace.best, trace.named & trace.wrong, WRONG, width),
            ("named, no label to check", trace.best, trace.named & ~trace.scored, UNSURE, width),
            ("true place", trace.truth, trace.scored, INK, width / 9),
        )
        legend = []
        for title, places, shown, colour, line_width in layers:
            rows, starts_s, ends_s = self._bars(places, shown)
            axes.hlines(rows, starts_s, ends_s, colour, linewidths=line_width, rasterized=len(rows) > MOST_VECTOR_BARS)
            if shown.any() or colour == WRONG:
                legend.append(Line2D([], [], color=colour, lw=1 if colour == INK else 6, label=title))
        self._join_visits(axes)
        axes.figure.legend(handles=legend, loc="upper right", ncol=len(legend), borderaxespad=0.1)
        axes.set_title(" ", pad=14 if len(trace.drives) > 1 else 8)  # keeps room for the legend

    def _bars(self, places: Array, shown: Array) -> Array:
        """(3, bars): the row, start and end of each stretch of shown frames with one place."""
        gaps_so_far = np.append(0, np.cumsum(self.starts_s[1:] - self.ends_s[:-1] > self.column_s))
        first, stop = self.trace.runs(places, shown, gaps_so_far)
        first, last = first[shown[first]], stop[shown[first]] - 1
        left = np.floor(self.starts_s[first] / self.column_s)
        right = np.maximum(np.round(self.ends_s[last] / self.column_s), left + 2)
        bars = np.stack([self.row_of[places[first]], left * self.column_s, right * self.column_s])
        return np.unique(bars, axis=1) if len(first) else bars

    def _join_visits(self, axes: Axes) -> None:
        trace = self.trace
        moves = np.flatnonzero(
            (np.diff(trace.truth) != 0) & (np.diff(trace.drive) == 0) & trace.scored[1:] & trace.scored[:-1]
        )
        if len(moves) <= COLUMNS // 5:
            left, entered = self.row_of[trace.truth[moves]], self.row_of[trace.truth[moves + 1]]
            axes.vlines(self.starts_s[moves + 1], left, entered, MUTED, linewidths=0.5)

    def _name_rows(self, axes: Axes) -> None:
        count = max(len(self.places), 1)
        rows = range(0, len(self.places), -(-count // MOST_NAMED_ROWS))
        labels = [
            place_label(self.trace.places[place]) + (" (not taught)" if place >= self.trace.taught_count else "")
            for place in self.places[:: rows.step]
        ]
        axes.set_yticks(rows, labels=labels, color=INK)
        axes.set_ylim(count - 1 + 0.7 * rows.step, -0.7 * rows.step)
        axes.tick_params(length=0)
        axes.grid(visible=False, axis="x")

    def _draw_confidence(self, axes: Axes, threshold: float | None) -> None:
        columns = (self.starts_s / self.column_s).astype(int) // 2
        _, group, frames = np.unique(columns, return_inverse=True, return_counts=True)
        times_s, confidence = (np.bincount(group, values) / frames for values in (self.starts_s, self.trace.confidence))
        axes.fill_between(times_s, confidence, color=FAINT, linewidth=0)
        axes.plot(times_s, confidence, color=MUTED, linewidth=0.8)
        if threshold is not None:
            axes.axhline(threshold, color=INK, linewidth=0.7, linestyle=(0, (4, 3)))
        axes.set_yticks([0, 0.5, 1], labels=["0", "confidence", "1"])
        axes.set_ylim(0, 1.05)
        axes.tick_params(axis="y", length=0)
        axes.grid(visible=False)

    def _mark_time(self, rows: Axes, strip: Axes) -> None:
        bounds_s = self.drive_bounds_s
        mark_clock(strip, bounds_s[-1])
        if len(self.trace.drives) > 1:
            strip.set_xlabel("time, with the recordings end to end")
        if 1 < len(self.trace.drives) <= MOST_NUMBERED_DRIVES:
            for number, start_s in enumerate(bounds_s[:-1], 1):
                rows.text(start_s, 1, f" {number}", color=MUTED, va="bottom", transform=rows.get_xaxis_transform())
                for axes in (rows, strip):
                    axes.axvline(start_s, color=UNSURE, linewidth=0.8)
