"""Poses on the floor as messages, and what the recogniser tells the navigation node about them."""

import json
import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field

from geometry_msgs.msg import Point, Pose, Quaternion


@dataclass(frozen=True)
class Goals:
    """The content of the recogniser's `~/goals`."""

    frame: str = ""
    poses: dict[str, list[float] | None] = field(default_factory=dict)
    """x, y and yaw for each of the model's places, or None for one that has no pose."""
    problem: str = ""
    """Why there are no poses at all, if there are none."""

    def to_json(self) -> str:
        return json.dumps(asdict(self), ensure_ascii=False)

    @classmethod
    def from_json(cls, text: str) -> "Goals":
        return cls(**json.loads(text))


def pose_message(pose: Sequence[float]) -> Pose:
    x, y, yaw = map(float, pose)
    return Pose(position=Point(x=x, y=y), orientation=Quaternion(z=math.sin(yaw / 2), w=math.cos(yaw / 2)))
