"""A forward filter over the training views: the paper's p(t|v) (eq. 4), carried from frame to frame."""

import math
from functools import lru_cache

import cv2
import numpy as np

from ...arrays import Array
from ..views import Views
from .evidence import Evidence
from .visits import Visits

# Rates of the things that a robot does, per second.
_LEAVE_ROUTE = 0.05
_REJOIN_ROUTE = 1.0
_CHANGE_PLACE_OFF_ROUTE = 0.1
_BE_CARRIED = 0.003

_PACE, _PACE_SPREAD = 1.3, 0.9  # the robot's speed along the route, as a multiple of the training drive's
_LONGEST_DRIFT_S = 1.5
_SHORTEST_STEP_S = 0.03

# Off the route, a frame is somewhat like the nearest view of its place. These are logs of kernels.
_OFF_ROUTE_LEVEL = -4.0
_OFF_ROUTE_LIKENESS = 0.3
_OFF_ROUTE_FLOOR = -2.0
_NEGLIGIBLE = -30.0  # keeps float32 clear of the slow arithmetic near zero


class RouteFilter:
    """The robot is either on the route, near one of the views, or off it, somewhere in one of the places.

    On the route it drifts from view to view as the training drive did. Off it, it can only use the doorways that the
    training drives used.
    """

    def __init__(self, views: Views, places: int) -> None:
        self._visits = Visits(views.place, places)
        self._step_s = _usual_step_s(views)
        self._neighbours = _neighbours(views, places)
        self.reset()

    def reset(self) -> None:
        self._on_route = self._off_route = np.full(len(self._neighbours), 0.5 / len(self._neighbours))
        self._views = self._visits.spread(self._on_route) * np.array([[1], [0]], np.float32)
        """(2, m): the belief at each view, and the part of it that is traced."""

    @property
    def places(self) -> Array:
        """(places,) the belief, on the route or off it."""
        return np.asarray(self._on_route + self._off_route)

    @property
    def views(self) -> Array:
        """(m,) the belief at each view."""
        return self._views[0, :]

    def traced_share(self) -> float:
        """The share of the belief on the route that is at a view with no twin, or has come along the route from one.

        The rest could as well be in the twin room, however much better one of the two happens to match.
        """
        everything, traced = self._views.sum(axis=1).tolist()
        return float(traced / everything)

    def update(self, evidence: Evidence, dt_s: float, weight: float) -> None:
        """Take in a frame that comes after `dt_s` of driving, and counts as `weight` of an independent one."""
        self._drift(dt_s)
        self._weigh(evidence.log_kernels, weight)
        np.copyto(self._views[1], self._views[0], where=~evidence.twins)

    def _drift(self, dt_s: float) -> None:
        leave, rejoin, change, carried = (
            -math.expm1(-rate * dt_s) for rate in (_LEAVE_ROUTE, _REJOIN_ROUTE, _CHANGE_PLACE_OFF_ROUTE, _BE_CARRIED)
        )
        off_route = self._off_route + leave * self._on_route
        off_route += change * (off_route @ self._neighbours - off_route) + carried / len(off_route)
        self._off_route = off_route * (1 - rejoin)
        steps = _step_chances(round(min(dt_s, max(_LONGEST_DRIFT_S, self._step_s)) / self._step_s, 1))
        stay = np.array([1 - leave], np.float32)
        self._views = cv2.sepFilter2D(self._views, -1, steps, stay, borderType=cv2.BORDER_CONSTANT)  # a convolution
        self._views[0] += self._visits.spread(rejoin * off_route)

    def _weigh(self, log_kernels: Array, weight: float) -> None:
        nearest = self._visits.maxima(log_kernels)
        off_route = _OFF_ROUTE_LEVEL + _OFF_ROUTE_LIKENESS * np.maximum(nearest - _OFF_ROUTE_LEVEL, _OFF_ROUTE_FLOOR)
        logs = np.concatenate([log_kernels, off_route])
        likelihoods = np.exp(np.maximum((logs - logs.max()) * weight, _NEGLIGIBLE))
        self._views *= likelihoods[: len(log_kernels)]
        on_route, off_route = self._visits.sums(self._views[0]), self._off_route * likelihoods[len(log_kernels) :]
        total = float((on_route + off_route).sum())
        self._on_route, self._off_route = on_route / total, off_route / total
        self._views /= total


def _usual_step_s(views: Views) -> float:
    """The mean time from one view to the next, but for the stops."""
    steps_s = np.diff(views.time_s)[np.diff(views.drive) == 0]
    if not len(steps_s):
        return 1.0
    return max(float(steps_s[steps_s <= 3.5 * np.median(steps_s)].mean()), _SHORTEST_STEP_S)


def _neighbours(views: Views, places: int) -> Array:
    """(places, places): the chance of each next place. One with no known doorway may lead anywhere."""
    rows = views.doorways()
    linked = np.zeros((places, places))
    linked[views.place[rows], views.place[rows + 1]] = linked[views.place[rows + 1], views.place[rows]] = 1
    linked[~linked.any(axis=1)] = 1
    return np.asarray(linked / linked.sum(axis=1, keepdims=True))


@lru_cache(maxsize=256)
def _step_chances(steps: float) -> Array:
    """The chances of moving r to -r views, in the time in which the training drive moved `steps`."""
    mean, deviation = _PACE * steps, 0.3 + _PACE_SPREAD * steps
    reach = math.ceil(mean + 2.5 * deviation)
    chances = np.exp(-0.5 * ((np.arange(-reach, reach + 1) + mean) / deviation) ** 2) + 1e-6
    return np.asarray(chances / chances.sum(), np.float32)
