"""The default's posterior: where on the route the robot is, times the chance that it is in a known place at all."""

import numpy as np

from ...arrays import Array
from ...descriptors.change import STILL, novelty
from ..model import Model
from .chance import Chance
from .evidence import Belief, Evidence, strongest
from .familiarity import Familiarity
from .route import RouteFilter

_PERIOD_S = 0.18  # frames that come faster add nothing, unless the view jumps
_JUMP = 0.8
_LONGEST_BLIND_S = 2.0


class Tracker:
    """Steps the route filter when the view has changed, so that neither staring nor a fast camera makes it surer."""

    def __init__(self, model: Model, spread: float) -> None:
        self._route = RouteFilter(model.views, len(model.places))
        self._chance = Chance(model)
        self._familiarity = Familiarity()
        self._spread = spread
        across = model.views.place_across()
        self._doorway_views = np.flatnonzero(across != model.views.place)
        self._doorway_sides = model.views.place[self._doorway_views], across[self._doorway_views]
        self.reset()

    def reset(self) -> None:
        self._route.reset()
        self._chance.reset()
        self._familiarity.reset()
        self._last_block: Array | None = None
        self._waited_s = self._blind_s = self._margin = 0.0
        self._belief = Belief(self._route.places, np.empty(0, int), np.empty(0))

    def update(self, evidence: Evidence | None, dt_s: float) -> Belief:
        if evidence is None:
            self._blind_s += dt_s
            self._last_block = None
            return self._scaled(self._familiarity.update(None, 0, dt_s))
        if self._blind_s > _LONGEST_BLIND_S:
            self.reset()
        self._waited_s += dt_s + self._blind_s
        self._blind_s = 0
        change = 1.0 if self._last_block is None else novelty(evidence.sight.block, self._last_block, self._spread)
        if change < STILL:
            self._waited_s = min(self._waited_s, _PERIOD_S)
        if change < STILL or (self._waited_s < _PERIOD_S and change < _JUMP):
            change = 0
        else:
            self._step(evidence, change)
        return self._scaled(self._familiarity.update(self._margin, change, dt_s))

    def _step(self, evidence: Evidence, weight: float) -> None:
        route = self._route
        route.update(evidence, self._waited_s, weight)
        self._last_block, self._waited_s = evidence.sight.block, 0
        on_route = route.views / route.views.sum()
        self._margin = self._chance.margin(evidence, on_route, weight)
        places = self._share_doorways(route.places)
        match = float(on_route.dot(evidence.log_kernels))
        self._belief = Belief(places * (1 + route.traced_share()) / 2, *strongest(route.views), match)

    def _share_doorways(self, places: Array) -> Array:
        """A doorway belongs to both rooms, so the likeliest place takes the belief on the far side of its own."""
        own, across = self._doorway_sides
        best = places.argmax()
        moved = np.bincount(own, self._route.views[self._doorway_views] * (across == best), len(places))
        places = np.maximum(places - moved, 0)
        places[best] += moved.sum()
        return places

    def _scaled(self, factor: float) -> Belief:
        return Belief(self._belief.places * factor, self._belief.views, self._belief.weights, self._belief.match)
