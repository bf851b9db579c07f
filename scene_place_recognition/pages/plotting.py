"""The look of every plot, and how a figure gets into a page. No pyplot, so no screen and no global figures."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib.style
import numpy as np
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler
from matplotlib.ticker import MaxNLocator

from .rendering import clock

# Those of style.css. Blue, vermilion and grey stay apart for colour-blind readers.
INK, MUTED, FAINT = "#1c2430", "#5f6b7a", "#e4e8ee"
RIGHT, WRONG, UNSURE = "#1f6fd0", "#d9480f", "#aab3bf"
SERIES = (RIGHT, WRONG, "#0c9a74", "#9c4fc4", "#d9a000", "#35b0d8", MUTED)

_STYLE: dict[Any, Any] = {
    "axes.edgecolor": UNSURE,
    "axes.grid": True,
    "axes.axisbelow": True,
    "axes.labelcolor": MUTED,
    "axes.prop_cycle": cycler("color", SERIES),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 10,
    "figure.constrained_layout.use": True,
    "font.size": 9,
    "grid.color": FAINT,
    "legend.frameon": False,
    "lines.linewidth": 1.8,
    "savefig.dpi": 150,
    "svg.fonttype": "none",  # the browser draws the text, in whichever font has the glyphs
    "svg.hashsalt": "places",
    "text.color": INK,
    "xtick.color": MUTED,
    "ytick.color": MUTED,
}


@contextmanager
def plot(width_in: float, height_in: float) -> Iterator[Figure]:
    """A figure in the pages' style. Draw on it, and call `inline_svg`, inside the block."""
    with matplotlib.style.context(["default", _STYLE]):
        yield Figure((width_in, height_in))


def literal(text: str) -> str:
    """A user's text as a label that matplotlib will not read as a formula."""
    return text.replace("$", r"\$")


def mark_clock(axes: Axes, end_s: float) -> None:
    """Make the x axis run from 0 to `end_s` seconds, marked in round minutes and seconds."""
    unit_s = 3600 if end_s > 6 * 3600 else 60 if end_s > 6 * 60 else 1
    ticks_s = unit_s * np.asarray(MaxNLocator(10, steps=[1, 2, 3, 6, 10], integer=True).tick_values(0, end_s / unit_s))
    axes.set_xticks(ticks_s, labels=[clock(time_s).removesuffix(".0") for time_s in ticks_s])
    axes.set(xlim=(0, end_s), xlabel="time")


def inline_svg(figure: Figure, description: str) -> Markup:
    """The figure as an element that fills its parent's width. `description` is for screen readers."""
    document = io.StringIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", r"Glyph \d+|Matplotlib currently does not support")
        figure.savefig(document, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type")))
    svg = document.getvalue()
    return Markup('<div class="plot" role="img" aria-label="{}">{}</div>').format(
        description, Markup(svg[svg.index("<svg") :])
    )
