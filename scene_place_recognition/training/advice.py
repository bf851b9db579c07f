"""What a user should know of a new model, and what to do about it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ..recognition.model import Model
from ..recognition.views import Views
from ..wording import listed
from .estimate import Estimate
from .rivals import find_rivals
from .thinning import evenly

_FEW_VIEWS = 20
_MOST_COMPARED = 2000
_ALIKE = 0.6  # the cosine at which a view could pass for another
_NOTABLE_SHARE = 0.2
_ONE_HEADING = 0.7  # the length of the mean heading; 0.7 is a fan of about 160 degrees
_ENOUGH_POSES = 0.8  # of a place's views; the drive without poses may be the one that went the other way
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
    unused: list[str]
    """The descriptors that saw too little of some place to be used."""
    added: tuple[str, ...] = ()
    """The places that a grown model did not have before. A misspelt name shows up here."""

    @classmethod
    def on(cls, model: Model, estimate: Estimate | None) -> "Advice":
        counts = np.bincount(model.views.place)
        enough = min(_FEW_VIEWS, model.settings.views_per_place)
        return cls(
            model.places,
            len(model.views),
            len(model.drives),
            estimate,
            _confused(model),
            sparse=[place for place, count in zip(model.places, counts, strict=True) if count < enough],
            one_way=[model.places[index] for index in _one_way(model.views) if counts[index] >= _FEW_VIEWS],
            unused=[name for name in model.settings.descriptors if name not in model.projections],
        )

    def lines(self) -> list[str]:
        drives = f"{self.drives} drive{'s' * (self.drives > 1)}"
        lines = [f"{len(self.places)} places in {self.views:,} views from {drives}: {_listed(self.places)}."]
        if self.added:
            lines.append(f"New places: {_listed(self.added)}.")
        lines.append(_estimate_line(self.estimate, len(self.places)))
        if self.confused:
            pairs = _listed([f"{first} like {second} ({share:.0%})" for first, second, share in self.confused])
            lines.append(
                f"Look alike: {pairs}. Expect `unknown` or mistakes; merge them, or put up something distinct."
            )
        if self.sparse:
            lines.append(f"Too few views: {_listed(self.sparse)}. Expect mistakes; drive around in them for longer.")
        if self.one_way:
            lines.append(f"Seen in one direction only: {_listed(self.one_way)}. Drive through the other way too.")
        if self.unused:
            lines.append(f"Not used: {_listed(self.unused)}, which is missing from most views of at least one place.")
        return lines


def _listed(names: Sequence[str]) -> str:
    return listed(names, _MOST_NAMED)


def _estimate_line(estimate: Estimate | None, places: int) -> str:
    if estimate is None:
        return "Accuracy: one drive through each place cannot give an honest estimate. Add a second drive through them."
    precision = "" if estimate.precision is None else f", {estimate.precision:.1%} of them rightly"
    part = f" ({estimate.places} of the {places} places)" if estimate.places < places else ""
    return (
        f"Accuracy: {estimate.accuracy:.1%} on {_listed(estimate.drives)}{part}, by a model of the other drives alone, "
        f"which named {estimate.labelled:.0%} of the views{precision}."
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


def _one_way(views: Views) -> Iterator[int]:
    """By the headings where there are poses; otherwise, the places whose doorways were each passed only one way."""
    doorways = views.doorways()
    crossings = set(zip(views.place[doorways], views.place[doorways + 1], strict=True))
    entered_and_left = {after for _, after in crossings} & {before for before, _ in crossings}
    passed_through = entered_and_left - {before for before, after in crossings if (after, before) in crossings}
    for place in np.unique(views.place):
        yaws = views.pose[views.place == place, 2]
        known = yaws[~np.isnan(yaws)]
        has_poses = len(known) >= _ENOUGH_POSES * len(yaws)
        if abs(np.exp(1j * known).mean()) > _ONE_HEADING if has_poses else place in passed_through:
            yield place
