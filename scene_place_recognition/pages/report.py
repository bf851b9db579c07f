"""The evaluation report."""

from collections.abc import Sequence
from pathlib import Path

from ..arrays import Array
from ..evaluation.components import Components
from ..evaluation.confusion import Confusion
from ..evaluation.run import Evaluation
from ..evaluation.summary import figure_text, meanings, summarise
from ..evaluation.sweep import SYMBOLS, Sweep
from ..metrics import Reliability
from .cards import Card, Cards
from .curves import calibration_svg, sweep_svg, tradeoff_svg
from .rendering import write_page
from .route import route_svgs
from .spectra import component_picture, spectrum_picture
from .timeline import timeline_svg

MOST_CONFUSION_PLACES = 20
SHOWN_COMPONENTS = 8


def write_report(
    output: Path,
    model_name: str,
    evaluation: Evaluation,
    cards: Cards,
    sweep: Sweep | None = None,
    components: Components | None = None,
) -> None:
    trace, summary = evaluation.trace, summarise(evaluation, sweep)
    suggested = summary["suggested"] and summary["suggested"]["threshold"]
    write_page(
        output,
        "report.html",
        model_name=model_name,
        trace=trace,
        summary=summary,
        meanings=meanings(summary),
        symbols=SYMBOLS,
        figure_text=figure_text,
        cards=cards,
        timeline=timeline_svg(trace, evaluation.threshold),
        tradeoff=tradeoff_svg(trace.tradeoff(), evaluation.threshold, suggested) if trace.taught.any() else None,
        calibration=calibration_svg(Reliability.of(trace.right[trace.scored], trace.confidence[trace.scored])),
        confusion=Confusion.of(trace, MOST_CONFUSION_PLACES),
        routes=route_svgs(evaluation),
        sweep=sweep and sweep_svg(sweep),
        components=components,
        component_pictures=_component_pictures(components) if components else [],
        rebuilt=_rebuilt_frames(components, cards.confident or cards.unsure) if components else [],
    )


def _component_pictures(components: Components) -> list[Array]:
    return [component_picture(weights, components.gist.shape) for weights in components.basis[:SHOWN_COMPONENTS]]


def _rebuilt_frames(components: Components, cards: Sequence[Card]) -> list[list[Array]]:
    """Fig. 2: for two frames, the picture, its magnitudes, and those rebuilt from the components."""
    rows = []
    for picture in [card.snapshot.picture for card in cards if card.snapshot.picture is not None][:2]:
        spectra = components.rebuild(picture)
        rows.append([picture, *(spectrum_picture(one, components.gist.shape, spectra[0].max()) for one in spectra)])
    return rows
