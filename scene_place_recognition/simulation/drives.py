"""A robot's tour of the rendered building. No two seeds give the same path, speed, light or noise."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from scipy.ndimage import gaussian_filter1d

from ..arrays import Array
from .building import CAMERA_HEIGHT_M, SIZE, Building
from .floor_plan import CORRIDOR, ROOMS, Room

_STEP_M = 0.02
_CLEARANCE_M = 1.5
_SPEED_M_S = 1.1
_TURN_RATE_RAD_S = 1.3
_NOISE = 3


@dataclass(frozen=True)
class Tour:
    """One entry for each frame: `times_s` (n,), `poses` (n, 3) of x, y and yaw, `places`, and the light's `gains`."""

    building: Building
    seed: int
    times_s: Array
    poses: Array
    places: tuple[str, ...]
    gains: Array

    def __len__(self) -> int:
        return len(self.times_s)

    def frame(self, index: int, size: tuple[int, int] = SIZE, camera_height_m: float = CAMERA_HEIGHT_M) -> Array:
        """Return what the camera gives, as (height, width, 3) BGR: the view in this tour's light, with noise."""
        view = self.building.render(self.poses[index], size, camera_height_m)
        noise = np.random.default_rng([self.seed, index % len(self)]).integers(0, 2 * _NOISE + 1, view.shape, np.uint8)
        return cv2.addWeighted(view, float(self.gains[index]), noise, 1, -_NOISE)

    def frames(self, size: tuple[int, int] = SIZE, camera_height_m: float = CAMERA_HEIGHT_M) -> Iterator[Array]:
        return (self.frame(index, size, camera_height_m) for index in range(len(self)))


def drive(
    building: Building, seed: int = 0, fps: float = 5.0, rooms: Sequence[str] = ROOMS, clockwise: bool = False
) -> Tour:
    """Drive along the corridor, once around each of `rooms` on the way, and back."""
    rng = np.random.default_rng(seed)
    path = _smooth(_waypoints(building, rooms, clockwise, rng))
    step_x, step_y = np.gradient(path, axis=0).T
    headings = np.unwrap(np.arctan2(step_y, step_x))
    straight_s = np.hypot(step_x, step_y) / _SPEED_M_S
    steps_s = np.hypot(straight_s, np.gradient(headings) / _TURN_RATE_RAD_S)  # it slows down to turn
    arrivals_s = np.cumsum(steps_s * rng.uniform(0.9, 1.1) * (1 + 0.12 * _drift(len(path), 2.0, rng)))
    headings += 0.05 * _drift(len(path), 0.5, rng)
    gains = rng.uniform(0.88, 1.06) + 0.03 * _drift(len(path), 3.0, rng)
    times_s = np.arange(int(arrivals_s[-1] * fps)) / fps
    x, y, yaw, gains = (np.interp(times_s, arrivals_s, track) for track in (*path.T, headings, gains))
    poses = np.column_stack([x, y, (yaw + np.pi) % (2 * np.pi) - np.pi])
    return Tour(building, seed, times_s, poses, tuple(str(building.place_at(*pose[:2])) for pose in poses), gains)


def _waypoints(building: Building, rooms: Sequence[str], clockwise: bool, rng: np.random.Generator) -> Array:
    corridor = building.rooms[CORRIDOR]
    middle = corridor.centre[1]
    points = [(corridor.west + 0.7, middle)]
    for room in sorted((building.rooms[name] for name in rooms), key=lambda room: room.door):
        outside = room.door[0], middle
        points += [outside, *_lap(room, clockwise, rng), outside]
    turn = corridor.east - 0.9
    points += [(turn, middle - 0.45), (turn, middle + 0.45), (turn - 2, middle + 0.1), (corridor.west + 2, middle)]
    return np.asarray(rng.uniform(-0.15, 0.15, (len(points), 2)) + points)


def _lap(room: Room, clockwise: bool, rng: np.random.Generator) -> list[tuple[float, float]]:
    """In through the door, around an ellipse that clears the furniture, and out again."""
    x, y = room.centre
    inward = np.sign(y - room.door[1])
    radii = np.array([room.east - x, room.north - y]) - _CLEARANCE_M + rng.uniform(-0.15, 0.15, 2)
    angles = np.radians([75, 130, 180, 230, 285]) * (-1 if clockwise else 1)
    inside = room.door[0], room.door[1] + 0.9 * inward
    ellipse = [(x + inward * radii[0] * np.sin(angle), y - inward * radii[1] * np.cos(angle)) for angle in angles]
    return [inside, *ellipse, inside]


def _smooth(waypoints: Array) -> Array:
    """Return (steps, 2) closely spaced points along the waypoints, with the corners rounded."""
    distances = np.concatenate([[0], np.linalg.norm(np.diff(waypoints, axis=0), axis=1).cumsum()])
    path = [np.interp(np.arange(0, distances[-1], _STEP_M), distances, axis) for axis in waypoints.T]
    return np.column_stack(gaussian_filter1d(path, 0.4 / _STEP_M, mode="nearest"))


def _drift(steps: int, scale_m: float, rng: np.random.Generator) -> Array:
    """Noise of unit deviation that changes over about `scale_m` of the path."""
    noise: Array = gaussian_filter1d(rng.standard_normal(steps), scale_m / _STEP_M, mode="wrap")
    return np.asarray((noise - noise.mean()) / noise.std())
