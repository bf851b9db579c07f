"""An evaluation as plain data: what `--json` prints, and what the terminal and the report put into words."""

from dataclasses import asdict
from typing import Any

import numpy as np

from ..metrics import Figures
from ..wording import listed
from .confusion import count_mistakes, score_places
from .run import Evaluation
from .sweep import Sweep
from .thresholds import WorkingPoint, suggest_threshold

_MEANINGS = {
    "accuracy": "the likeliest place is right",
    "labelled": "frames that got a name, not unknown",
    "precision": "names that are right",
    "false_names": "frames of places never taught that got a name",
    "strict": "accuracy with no allowance for doorways",
    "at_95": "most frames that a threshold could name, 95% right",
    "at_99": "the same, 99% right",
    "miscal": "mean gap between confidence and accuracy",
    "flicker": "changes of answer for each true change",
}
_LISTED_NAMES = 5


def summarise(evaluation: Evaluation, sweep: Sweep | None = None) -> dict[str, Any]:
    """Shares are in per cent, and None where there is no frame to count."""
    trace = evaluation.trace
    # On its own training frames any threshold looks safe.
    suggestion = None if any(evaluation.trained_on) else suggest_threshold(trace.tradeoff(), evaluation.threshold)
    summary = {
        "model": evaluation.model.identity,
        "threshold": evaluation.threshold,
        "window": evaluation.window,
        "frames": len(trace),
        "scored_frames": int(trace.scored.sum()),
        **_figures(trace.figures()),
        "suggested": suggestion and _in_per_cent(asdict(suggestion), "labelled", "precision"),
        "warnings": _warnings(evaluation),
        "advice": _advice(evaluation, suggestion),
        "recordings": [
            {"name": name, "trained_on": trained_on, "frames": frames.stop - frames.start}
            | _figures(trace.select(frames).figures())
            for name, trained_on, frames in zip(trace.drives, evaluation.trained_on, trace.each_drive(), strict=True)
        ],
        "places": [_in_per_cent(asdict(score), "accuracy", "labelled", "misnamed") for score in score_places(trace)],
        "confusions": [
            {"truth": trace.places[truth], "answer": trace.places[answer], "frames": count}
            for truth, answer, count in count_mistakes(trace, trace.named & trace.wrong)
        ],
    }
    if sweep:
        summary["sweep"] = [
            {"setting": trial.setting, "value": trial.value, "frames": sweep.frames, **_figures(trial.figures)}
            for trial in sweep.trials
        ]
    return summary


def meanings(summary: dict[str, Any]) -> dict[str, str]:
    """The figures to show, in order. `false_names` applies only where the robot was somewhere never taught."""
    return {name: text for name, text in _MEANINGS.items() if name != "false_names" or summary[name] is not None}


def figure_text(name: str, value: float | None) -> str:
    """One figure of a summary, with its unit."""
    return "–" if value is None else f"{value:.2f}" if name == "flicker" else f"{value:.1f}%"


def _figures(figures: Figures) -> dict[str, Any]:
    shares = (name for name in _MEANINGS if name != "flicker")
    return _in_per_cent(asdict(figures), *shares) | {"flicker": round(figures.flicker, 2)}


def _in_per_cent(record: dict[str, Any], *shares: str) -> dict[str, Any]:
    return record | {name: round(100 * record[name], 1) for name in shares if record[name] is not None}


def _warnings(evaluation: Evaluation) -> list[str]:
    """What a reader must know before trusting the figures."""
    trace, warnings = evaluation.trace, []
    if seen := [name for name, trained_on in zip(trace.drives, evaluation.trained_on, strict=True) if trained_on]:
        warnings.append(
            f"The model was trained on {_listed(seen)}, so these figures are far better than a new drive would give. "
            "Record another drive and evaluate that."
        )
    if untaught := trace.places[trace.taught_count :]:
        warnings.append(
            f"The model was never taught {_listed(untaught)}. The right answer in those "
            f"{np.sum(trace.scored & ~trace.taught):,} frames is unknown, and each name given there counts against "
            "precision. If that is a known place under another name, correct the labels."
        )
    if unscored := np.sum(~trace.scored):
        warnings.append(f"{unscored:,} of the {len(trace):,} frames have no label and are not scored.")
    if unusable := np.sum(~evaluation.evidence.usable):
        warnings.append(f"{unusable:,} of the {len(trace):,} frames are blank or damaged, and gave no evidence.")
    return warnings


def _advice(evaluation: Evaluation, point: WorkingPoint | None) -> str:
    trace = evaluation.trace
    if any(evaluation.trained_on):
        return "No threshold is suggested from a recording that the model was trained on."
    if not trace.taught.any():
        return "No threshold is suggested, since no frame is in a place that the model knows."
    if point is None:
        return "No threshold makes 95% of the names right here. Train on a drive that shows these views."
    verdict = "Keep the threshold at" if point.threshold == evaluation.threshold else "Suggested threshold"
    advice = (
        f"{verdict} {point.threshold:g}: it names {point.labelled:.1%} of these frames, "
        f"and {point.precision:.1%} of the names are right."
    )
    if point.threshold < evaluation.threshold and len(trace.places) == trace.taught_count:
        advice += (
            f" Keep {evaluation.threshold:g} if the robot may enter rooms that it was never taught: "
            "a lower threshold gives more false names there, and these frames do not test that."
        )
    return advice


def _listed(names: list[str] | tuple[str, ...]) -> str:
    return listed((f"“{name}”" for name in names), _LISTED_NAMES)
