"""What a user should know of a new model, and what to do about it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..recognition.model import Model
from .estimate import Estimate
from .rivals import find_rivals
from .thinning import evenly

_FEW_VIEWS = 20
_MOST_COMPARED = 2000
_ALIKE = 0.6  # the cosine at which a view could pass for another
_NOTABLE_SHARE = 0.2
_ONE_HEADING = 0.7  # the length of the mean heading; 0.7 is a fan of about 160 degrees
_MOST_NAMED = 12


@dataclass(frozen=True)
class Advice:
    places: tuple[str, ...]
    views: int
    drives: int
    estimate: Estimate | None
    confused: list[tuple[str, str, float]]
    """Two places, and the share of the first one's views that look like the second."""
    sparse: list[str]
    one_way: list[str]

    @classmethod
    def on(cls, model: Model, estimate: Estimate | None) -> "Advice":
        counts = np.bincount(model.views.place)
        sparse = [place for place, count in zip(model.places, counts, strict=True) if count < _FEW_VIEWS]
        drives = len(np.unique(model.views.drive))
        return cls(model.places, len(model.views), drives, estimate, _confused(model), sparse, _one_way(model))

    def lines(self) -> list[str]:
        drives = f"{self.drives} drive{'s' * (self.drives > 1)}"
        lines = [f"{len(self.places)} places in {self.views:,} views from {drives}: {_listed(self.places)}."]
        lines.append(_estimate_line(self.estimate))
        if self.confused:
            pairs = _listed([f"{first} like {second} ({share:.0%})" for first, second, share in self.confused])
            lines.append(f"Look alike: {pairs}. Expect `unknown` there; merge them, or add something that stands out.")
        if self.sparse:
            lines.append(f"Too few views: {_listed(self.sparse)}. Drive around in them for ten seconds or more.")
        if self.one_way:
            lines.append(f"Seen in one direction only: {_listed(self.one_way)}. Drive through the other way too.")
        return lines


def _listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
    return ", ".join(names[:_MOST_NAMED]) + more


def _estimate_line(estimate: Estimate | None) -> str:
    if estimate is None:
        return "Accuracy: one drive through each place cannot give an honest estimate. Add a second, or evaluate on it."
    precision = "" if estimate.precision is None else f", {estimate.precision:.1%} of them rightly"
    return (
        f"Accuracy: {estimate.accuracy:.1%} on {estimate.drive}, by a model of the other drives alone, "
        f"which named {estimate.labelled:.0%} of its views{precision}."
    )


def _confused(model: Model) -> list[tuple[str, str, float]]:
    rows = evenly(len(model.views), _MOST_COMPARED)
    views, features = model.views[rows], model.kernels.features[:, rows]
    features = features / (np.linalg.norm(features, axis=0) + 1e-9)
    rivals = find_rivals(features.T[None], features, views)
    is_alike, counts = rivals.similarity > _ALIKE, np.bincount(views.place)
    pairs = Counter(zip(views.place[is_alike], rivals.place[is_alike], strict=True))
    shares = sorted(((count / counts[first], first, second) for (first, second), count in pairs.items()), reverse=True)
    worst: dict[frozenset[int], tuple[str, str, float]] = {}
    for share, first, second in shares:
        if share >= _NOTABLE_SHARE:
            worst.setdefault(frozenset((first, second)), (model.places[first], model.places[second], float(share)))
    return list(worst.values())


def _one_way(model: Model) -> list[str]:
    """By the headings where there are poses; otherwise, the places whose doorways were each passed only one way."""
    views, doorways = model.views, model.views.doorways()
    crossings = set(zip(views.place[doorways], views.place[doorways + 1], strict=True))
    entered_and_left = {after for _, after in crossings} & {before for before, _ in crossings}
    passed_through = entered_and_left - {before for before, after in crossings if (after, before) in crossings}
    one_way = []
    for index, place in enumerate(model.places):
        yaws = views.pose[(views.place == index) & ~np.isnan(views.pose[:, 2]), 2]
        if abs(np.exp(1j * yaws).mean()) > _ONE_HEADING if len(yaws) else index in passed_through:
            one_way.append(place)
    return one_way
