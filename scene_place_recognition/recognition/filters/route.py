"""A forward filter over the training views: the paper's p(t|v) (eq. 4), carried from frame to frame."""

import math
from functools import lru_cache

import numpy as np

from ...arrays import Array
from ..views import Views

# Rates of the things that a robot does, per second.
_LEAVE_ROUTE = 0.05
_REJOIN_ROUTE = 1.0
_CHANGE_PLACE_OFF_ROUTE = 0.1
_BE_CARRIED = 0.002

_PACE, _PACE_SPREAD = 1.3, 0.9  # the robot's speed along the route, as a multiple of the training drive's
_LONGEST_DRIFT_S = 1.5

# Off the route, a frame is somewhat like the nearest view of its place. These are logs of kernels.
_OFF_ROUTE_LEVEL = -3.5
_OFF_ROUTE_LIKENESS = 0.3
_OFF_ROUTE_FLOOR = -2.0
_NEGLIGIBLE = -30.0  # keeps float32 clear of the slow arithmetic near zero


class RouteFilter:
    """The robot is either on the route, near one of the views, or off it, somewhere in one of the places.

    On the route it drifts from view to view as the training drive did. Off it, it can only use the doorways that the
    training drives used.
    """

    def __init__(self, views: Views, places: int) -> None:
        self._places = places
        self._visit_starts = np.flatnonzero(np.diff(views.place, prepend=-1))
        self._visit_lengths = np.diff(self._visit_starts, append=len(views))
        self._visit_place = views.place[self._visit_starts]
        self._view_counts = np.maximum(np.bincount(views.place, minlength=places), 1)
        steps_s = np.diff(views.time_s)[np.diff(views.drive) == 0]
        self._step_s = max(float(np.median(steps_s)), 0.03) if len(steps_s) else 1.0
        self._neighbours = _neighbours(views, places)
        self.reset()

    def reset(self) -> None:
        self.off_route = np.full(self._places, 0.5 / self._places)
        """(places,)"""
        self.on_route = self._spread(self.off_route)
        """(m,)"""
        self._traced = np.zeros_like(self.on_route)

    def drift(self, dt_s: float) -> None:
        """Move the belief on by `dt_s` of driving."""
        leave, rejoin, change, carried = (
            -math.expm1(-rate * dt_s) for rate in (_LEAVE_ROUTE, _REJOIN_ROUTE, _CHANGE_PLACE_OFF_ROUTE, _BE_CARRIED)
        )
        steps = _step_chances(round(min(dt_s, max(_LONGEST_DRIFT_S, self._step_s)) / self._step_s, 1)) * (1 - leave)
        off_route = self.off_route + leave * self.by_place(self.on_route)
        off_route += change * (off_route @ self._neighbours - off_route) + carried / self._places
        self.on_route = _advance(self.on_route, steps) + self._spread(rejoin * off_route)
        self._traced = _advance(self._traced, steps)
        self.off_route = off_route * (1 - rejoin)

    def weigh(self, log_kernels: Array, twins: Array, weight: float) -> None:
        """Bayes' rule, with the frame counted as `weight` of an independent one."""
        nearest = np.full(self._places, -np.inf)
        np.maximum.at(nearest, self._visit_place, np.maximum.reduceat(log_kernels, self._visit_starts))
        off_route = _OFF_ROUTE_LEVEL + _OFF_ROUTE_LIKENESS * np.maximum(nearest - _OFF_ROUTE_LEVEL, _OFF_ROUTE_FLOOR)
        top = float(max(nearest.max(), off_route.max()))
        likelihoods = np.exp(np.maximum((log_kernels - top) * weight, _NEGLIGIBLE))
        self.off_route *= np.exp(np.maximum((off_route - top) * weight, _NEGLIGIBLE))
        total = float(self.on_route.dot(likelihoods) + self.off_route.sum())
        likelihoods /= total
        self.off_route /= total
        self.on_route *= likelihoods
        self._traced = np.where(twins, self._traced * likelihoods, self.on_route)

    def traced_share(self) -> float:
        """The share of the belief on the route that is at a view with no twin, or has come along the route from one.

        The rest could as well be in the twin room, however much better one of the two happens to match.
        """
        return float(self._traced.sum() / self.on_route.sum())

    def by_place(self, weights: Array) -> Array:
        """(m,) -> (places,) sums."""
        return np.bincount(self._visit_place, np.add.reduceat(weights, self._visit_starts), self._places)

    def _spread(self, weights: Array) -> Array:
        """(places,) -> (m,) even shares, so that a well-visited place is no likelier than another."""
        return np.asarray((weights / self._view_counts)[self._visit_place], np.float32).repeat(self._visit_lengths)


def _neighbours(views: Views, places: int) -> Array:
    """(places, places): the chance of each next place. One with no known doorway may lead anywhere."""
    rows = views.doorways()
    linked = np.zeros((places, places))
    linked[views.place[rows], views.place[rows + 1]] = linked[views.place[rows + 1], views.place[rows]] = 1
    linked[~linked.any(axis=1)] = 1
    return np.asarray(linked / linked.sum(axis=1, keepdims=True))


@lru_cache(maxsize=256)
def _step_chances(steps: float) -> Array:
    """The chances of moving -r to r views, in the time in which the training drive moved `steps`."""
    mean, deviation = _PACE * steps, 0.3 + _PACE_SPREAD * steps
    reach = math.ceil(mean + 2.5 * deviation)
    chances = np.exp(-0.5 * ((np.arange(-reach, reach + 1) - mean) / deviation) ** 2) + 1e-6
    return np.asarray(chances / chances.sum(), np.float32)


def _advance(weights: Array, chances: Array) -> Array:
    reach = len(chances) // 2
    return np.convolve(weights, chances)[reach:-reach]
