"""The report of the hallway experiment: its stimuli and its curves."""

from collections.abc import Mapping
from pathlib import Path

import cv2
from markupsafe import Markup

from ..evaluation.hallways import WIDEST, Experiment, Outcome
from ..evaluation.hallways.scoring import Curve
from .plotting import MUTED, RIGHT, WRONG, inline_svg, plot
from .rendering import write_page

_DEPTH_STEP = 5
_COLOURS = {"A": MUTED, "B": RIGHT, "C": WRONG}
_DASHES = {"": "-", "RBF": "--", "shuffled groups": "--", "no pooling": ":", "not whitened": "-."}
_AUC = "same/different AUC"


def write_hallways(output: Path, experiment: Experiment) -> None:
    main = experiment.main
    rbf = {f"{name}, RBF": curve for name, curve in main.rbf.items()}
    plots = {
        "auc": _curves(main.auc | rbf, _AUC),
        "nearest_neighbour": _curves(main.nearest_neighbour, "share identified", chance=1 / experiment.hallways),
        "controls": _curves(main.auc | main.controls, _AUC),
        "templates": _curves(main.template_counts, f"AUC at {WIDEST} depths apart", across="templates"),
        "harder_auc": _curves(experiment.harder.auc, _AUC),
    }
    strips = {"main": _strips(main), "harder": _strips(experiment.harder)}
    write_page(output, "hallways.html", experiment=experiment, widest=WIDEST, plots=plots, strips=strips)


def _strips(outcome: Outcome) -> list[dict[int, object]]:
    """For each example hallway, its views by depth, enlarged so that JPEG's blocks do not show."""
    return [
        {depth: cv2.resize(views[depth], None, fx=3, fy=3) for depth in range(0, len(views), _DEPTH_STEP)}
        for views in outcome.examples
    ]


def _curves(curves: Mapping[str, Curve], measure: str, across: str = "depth difference", chance: float = 0.5) -> Markup:
    """A curve named like "B, no pooling" takes its colour from the architecture and its dashes from the rest."""
    with plot(5, 3.7) as figure:
        axes = figure.subplots()
        for name, curve in sorted(curves.items()):
            architecture, _, variant = name.partition(", ")
            (line,) = axes.plot(list(curve), list(curve.values()), _DASHES[variant], label=name)
            line.set(color=_COLOURS[architecture], linewidth=1.2 if variant else 2)
        axes.axhline(chance, color=MUTED, linewidth=0.6)
        axes.annotate("chance", (0.01, chance), xycoords=("axes fraction", "data"), va="bottom", color=MUTED)
        axes.set(xlabel=across, ylabel=measure)
        axes.set_xlim(left=0)
        axes.set_ylim(top=1.01)
        axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.17), ncol=3, handlelength=2.6)
        return inline_svg(figure, f"{measure} by {across}")
