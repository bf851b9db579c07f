"""The default's posterior: where on the route the robot is, times the chance that it is in a known place at all."""

import numpy as np

from ...arrays import Array
from ..model import Model
from .chance import Chance
from .evidence import Belief, Evidence, Sight, strongest
from .familiarity import Familiarity
from .pace import Pace
from .route import RouteFilter

_LONGEST_BLIND_S = 2.0


class Tracker:
    """Steps the route filter on the frames that count, and scales its belief by the familiarity."""

    def __init__(self, model: Model) -> None:
        self._pace = Pace(model.describer.descriptors[model.leader].spread)
        self._route = RouteFilter(model.views, len(model.places))
        self._chance = Chance(model)
        self._familiarity = Familiarity()
        across = model.views.place_across()
        self._doorway_views = np.flatnonzero(across != model.views.place)
        self._doorway_sides = model.views.place[self._doorway_views], across[self._doorway_views]
        self.reset()

    def reset(self) -> None:
        for part in (self._pace, self._route, self._chance, self._familiarity):
            part.reset()
        self._blind_s = self._margin = 0.0
        self._belief = Belief(self._route.places, np.empty(0, int), np.empty(0))

    def stand_in(self, glimpse: Array, dt_s: float) -> Sight | None:
        """A sight that gives the same answer as this frame's would, if the frame need not be described."""
        return self._pace.last if self._pace.is_too_soon(glimpse, dt_s) else None

    def update(self, evidence: Evidence | None, dt_s: float) -> Belief:
        if evidence and self._blind_s > _LONGEST_BLIND_S:
            self.reset()
        self._blind_s = 0.0 if evidence else self._blind_s + dt_s
        weight, driven_s = self._pace.update(evidence.sight if evidence else None, dt_s)
        if evidence and weight:
            self._step(evidence, driven_s, weight)
        familiarity = self._familiarity.update(self._margin if evidence else None, weight, dt_s)
        belief = self._belief
        return Belief(belief.places * familiarity, belief.views, belief.weights, belief.match)

    def _step(self, evidence: Evidence, dt_s: float, weight: float) -> None:
        route = self._route
        route.update(evidence, dt_s, weight)
        on_route = route.views / route.views.sum()
        self._margin = self._chance.margin(evidence, on_route, weight)
        places = self._share_doorways(route.places) * (1 + route.traced_share()) / 2
        self._belief = Belief(places, *strongest(route.views), match=float(on_route.dot(evidence.log_kernels)))

    def _share_doorways(self, places: Array) -> Array:
        """A doorway belongs to both rooms, so the likeliest place takes the belief on the far side of its own."""
        own, across = self._doorway_sides
        best = places.argmax()
        moved = np.bincount(own, self._route.views[self._doorway_views] * (across == best), len(places))
        places = np.maximum(places - moved, 0)
        places[best] += moved.sum()
        return places
