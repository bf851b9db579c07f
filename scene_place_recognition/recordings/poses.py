"""The robot's path over the map, and its pose between the moments at which it was recorded."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array

_MAX_GAP_S = 2.0
_STILL_M = 0.5  # AMCL says nothing until the robot has moved by a quarter of a metre
_MAX_SPEED_M_S = 5.0
_HOLD_S = 0.5


def is_map_frame(frame: str) -> bool:
    """`map`, with or without a robot's prefix."""
    return frame == "map" or frame.endswith(("/map", "_map"))


@dataclass(frozen=True)
class Track:
    """`poses` is (n, 3): x, y and yaw in `frame`, at the sorted `times_s`. `source` is the topic, for people."""

    times_s: Array
    poses: Array
    frame: str
    source: str

    @classmethod
    def of(cls, rows: ArrayLike, frame: str, source: str) -> "Track | None":
        """Make a track from rows of time, x, y and yaw, if any of them is finite."""
        table = np.asarray(rows, float).reshape(-1, 4)
        table = table[np.isfinite(table).all(axis=1)]
        return cls(table[:, 0], table[:, 1:], frame, source) if len(table) else None

    def poses_at(self, times_s: Array) -> Array:
        """Return (n, 3), with NaN where the localiser was silent while the robot moved.

        Across a silence or a jump, such as a relocalisation, a recorded pose counts only for a moment.
        """
        after = np.searchsorted(self.times_s, times_s, side="right")
        first, second = np.maximum(after - 1, 0), np.minimum(after, len(self.times_s) - 1)
        since_s, gap_s = times_s - self.times_s[first], self.times_s[second] - self.times_s[first]
        change = self.poses[second] - self.poses[first]
        change[:, 2] = _wrap(change[:, 2])
        distance_m = np.hypot(change[:, 0], change[:, 1])
        driven = (gap_s <= _MAX_GAP_S) & (distance_m <= _MAX_SPEED_M_S * gap_s)
        smooth = (gap_s > 0) & (driven | (distance_m <= _STILL_M))
        # After standing still, the robot made the whole move just before it was reported.
        share = np.clip(1 - (gap_s - since_s) / np.clip(gap_s, 1e-9, _MAX_GAP_S), 0, 1) * smooth
        poses: Array = self.poses[first] + share[:, None] * change
        poses[:, 2] = _wrap(poses[:, 2])
        poses[~smooth & (np.abs(since_s) > _HOLD_S)] = np.nan
        return poses


def _wrap(angles: Array) -> Array:
    return np.asarray((angles + np.pi) % (2 * np.pi) - np.pi)
