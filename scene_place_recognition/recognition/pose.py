"""Where on the map the robot is, from where it stood when it saw the matched views; and where to send it."""

import math
from dataclasses import dataclass

import numpy as np

from .. import UNKNOWN
from ..arrays import Array
from .answer import Answer
from .model import Model
from .views import Views

# When there is a pose. Likeness is 0 for a match that chance would give, and 1 for the very same picture.
_LEAST_CONFIDENCE = 0.8  # however low the threshold, since a pose in the wrong room is outside any ellipse
_LEAST_AGREEMENT = 0.8  # the same, for the share of the belief that is at one spot
_LEAST_LIKENESS = 0.1
_SAME_HEADING_RAD = math.pi / 4  # further apart, two views of an ordinary camera share little

# How far the robot is from views that it matches perfectly. A poorer match widens both in proportion.
_OFFSET_IN_RANGES = 0.17
_OFFSET_RAD = 0.12
_LOCALISER_M = 0.1  # the error of the training poses themselves

# For a model that cannot tell: `parzen` has no measure of chance, and a drive may have no straight stretch.
_USUAL_LIKENESS = 0.5
_USUAL_RANGE_M = 1.2

_LAGS = (1, 2, 4, 8, 16, 32)
_STRAIGHT_RAD = 0.2
_LEAST_PAIRS = 20

_WELL_INSIDE_M = 2.0  # a robot's length and Nav2's goal tolerance, with room to spare
_GOAL_CANDIDATES = 100


@dataclass(frozen=True)
class PoseEstimate:
    pose: Array
    """(3,) x, y and yaw in `model.pose_frame`."""
    covariance: Array
    """(3, 3) in the same order."""


class PoseEstimator:
    """The weighted mean of the matched views' poses.

    Their scatter says little about the error, since they all lie on the training drive and the robot need not. So the
    covariance also grows as the match gets poorer, on a scale that is measured along that drive.
    """

    def __init__(self, model: Model) -> None:
        self._model = model
        self._chance = float(model.kernels.offsets[0].mean())
        self._spacing_m = _spacing_m(model.views)
        self._range_m = self._measure_range_m() if model.settings.method == "route" else _USUAL_RANGE_M

    def estimate(self, answer: Answer) -> PoseEstimate | None:
        """None unless the place is known, and most of the belief is at one spot and heading."""
        if answer.place == UNKNOWN or answer.confidence < _LEAST_CONFIDENCE or not answer.usable:
            return None
        views, likeness = self._model.views, self._likeness(answer)
        if likeness < _LEAST_LIKENESS or not len(answer.views):
            return None
        poses = views.pose[answer.views].astype(float)
        offsets = _differences(poses, poses[0])
        is_near = np.hypot(offsets[:, 0], offsets[:, 1]) <= self._range_m + self._spacing_m
        agrees = is_near & (np.abs(offsets[:, 2]) <= _SAME_HEADING_RAD)  # False for a view without a pose
        weights, offsets = answer.weights[agrees], offsets[agrees]
        # The place is a mean over the window, so this frame's views may be of another.
        in_place = self._model.places.index(answer.place) in views.place[answer.views[agrees]]
        if weights.sum() < _LEAST_AGREEMENT or not in_place:
            return None
        # Doubt counts twice, since it is the chance of being somewhere else altogether.
        quality = likeness * (answer.confidence * float(weights.sum())) ** 2
        weights = weights / weights.sum()
        mean = weights @ offsets
        scatter = (offsets - mean).T * weights @ (offsets - mean)
        return PoseEstimate(_differences(poses[0], -mean), scatter + self._uncertainty(quality))

    def _likeness(self, answer: Answer) -> float:
        if answer.match is None:
            return _USUAL_LIKENESS
        return min(answer.match * self._model.kernels.width / (1 - self._chance), 1.0)

    def _uncertainty(self, quality: float) -> Array:
        between_views = self._spacing_m**2 / 12  # the variance of an even spread
        position = (_OFFSET_IN_RANGES * self._range_m / quality) ** 2 + between_views + _LOCALISER_M**2
        return np.diag([position, position, (_OFFSET_RAD / quality) ** 2])

    def _measure_range_m(self) -> float:
        """How far the robot drives straight on until a view's likeness has gone. It is longer in a hall than a room."""
        views, features = self._model.views, self._model.kernels.features
        lengths, ranges_m = np.linalg.norm(features, axis=0) + 1e-9, []
        for lag in _LAGS:
            cosines = np.einsum("ij,ij->j", features[:, lag:], features[:, :-lag]) / (lengths[lag:] * lengths[:-lag])
            lost = (1 - cosines) / (1 - self._chance)
            moved_m, turned_rad = _moves(views, lag)
            telling = (moved_m > _LOCALISER_M) & (turned_rad < _STRAIGHT_RAD) & (np.abs(lost - 0.5) < 0.4)
            ranges_m += (moved_m[telling] / lost[telling]).tolist()
        return float(np.median(ranges_m)) if len(ranges_m) >= _LEAST_PAIRS else _USUAL_RANGE_M


def goal_poses(model: Model) -> dict[str, Array]:
    """For each place that has poses, one (3,) that the robot stood at: central, and clear of the other places."""
    views = model.views[np.flatnonzero(np.isfinite(model.views.pose).all(axis=1))]
    points, goals = views.pose[:, 0] + 1j * views.pose[:, 1], {}
    for place in np.unique(views.place):
        rows = np.flatnonzero(views.place == place)
        rows = rows[:: math.ceil(len(rows) / _GOAL_CANDIDATES)]
        centre = complex(*np.median(views.pose[rows, :2], axis=0))  # medians, since a localiser may have jumped
        from_centre_m = np.abs(points - centre)
        others = points[(views.place != place) & (from_centre_m < from_centre_m[rows].max() + _WELL_INSIDE_M)]
        depths_m = np.abs(points[rows, None] - others).min(axis=1, initial=_WELL_INSIDE_M)
        deep = rows[depths_m >= np.quantile(depths_m, 0.75)]
        goals[model.places[place]] = views.pose[deep[from_centre_m[deep].argmin()]]
    return goals


def _spacing_m(views: Views) -> float:
    """The usual distance from one view to the next."""
    moved_m, _ = _moves(views, 1)
    moved_m = moved_m[moved_m > 0]
    return float(np.median(moved_m)) if len(moved_m) else 0.0


def _moves(views: Views, lag: int) -> tuple[Array, Array]:
    """The distances and turns between views that are `lag` apart: NaN across drives, or without poses."""
    moves = _differences(views.pose[lag:], views.pose[:-lag])
    moves[views.drive[lag:] != views.drive[:-lag]] = np.nan
    return np.hypot(moves[:, 0], moves[:, 1]), np.abs(moves[:, 2])


def _differences(poses: Array, origins: Array) -> Array:
    """`poses - origins`, with the yaw brought within half a turn."""
    differences: Array = poses - origins
    differences[..., 2] -= math.tau * np.rint(differences[..., 2] / math.tau)
    return differences
