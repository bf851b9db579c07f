"""The robot's pose from `/tf` and `/tf_static`: the chain of transforms from the map down to its base."""

from array import array
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from ...arrays import Array
from ..poses import Track, is_map_frame
from .bag import Bag
from .namespaces import last_name, nearest

_KINDS = ("tf2_msgs/TFMessage", "tf/tfMessage")
_BASE_FRAMES = ("base_link", "base_footprint")
_MAX_AGE_S = 10.0  # localisers repeat their correction many times a second, and SLAM every few seconds


@dataclass
class Link:
    """A frame's pose in its parent over time: rows of time, translation and quaternion."""

    parent: str = ""
    is_static: bool = False
    rows: "array[float]" = field(default_factory=lambda: array("d"))

    def table(self) -> Array:
        table = np.array(self.rows).reshape(-1, 8)
        return np.asarray(table[np.isfinite(table).all(axis=1) & (np.linalg.norm(table[:, 4:], axis=1) > 0.5)])


def read_transforms(bag: Bag, camera_topic: str) -> Iterator[Track]:
    """Yield the track of the camera's robot, if TF links it to the map."""
    links: dict[str, Link] = defaultdict(Link)
    for name in ("tf_static", "tf"):
        for topic in nearest(bag, (t for t in bag.topics(*_KINDS) if last_name(t) == name), camera_topic)[:1]:
            _collect(bag, topic, links)
    for name in _BASE_FRAMES:
        bases = nearest(bag, (frame for frame in links if last_name(frame) == name), camera_topic)
        if len(bases) == 1 and (chain := _chain_to_map(bases[0], links)):
            frame = chain[-1].parent
            if track := Track.of(_compose(chain), frame, f"TF {frame} to {bases[0]}"):
                yield track


def _collect(bag: Bag, topic: str, links: dict[str, Link]) -> None:
    for time_s, message in bag.messages(topic):
        for stamped in message.transforms:
            link = links[stamped.child_frame_id.lstrip("/")]
            parent = stamped.header.frame_id.lstrip("/")
            if parent != link.parent:  # rows measured from another parent cannot be mixed with these
                link.parent, link.rows = parent, array("d")
            link.is_static = last_name(topic) == "tf_static"
            shift, turn = stamped.transform.translation, stamped.transform.rotation
            link.rows.extend((time_s, shift.x, shift.y, shift.z, turn.x, turn.y, turn.z, turn.w))


def _chain_to_map(frame: str, links: dict[str, Link]) -> list[Link]:
    """The links from `frame` up to the map, or none if they lead elsewhere."""
    chain: list[Link] = []
    while frame in links and len(chain) < len(links):
        chain.append(links[frame])
        child, frame = frame, links[frame].parent
        if is_map_frame(frame):
            return [] if _renames_odometry(child, chain[-1]) else chain
    return []


def _renames_odometry(child: str, link: Link) -> bool:
    """Robots with no localiser often publish a static identity from `map` to `odom`, to keep RViz and Nav2 quiet."""
    return "odom" in child and link.is_static and not any(link.rows[-7:-1])


def _compose(chain: list[Link]) -> Array:
    """Return (n, 4): time, x, y and yaw at each update of the busiest link, with the others' latest values."""
    from scipy.spatial.transform import Rotation  # slow to load, and only needed here

    tables = [link.table() for link in chain]
    moving = [table for link, table in zip(chain, tables, strict=True) if not link.is_static]
    if not moving or not all(map(len, tables)):
        return np.empty((0, 4))
    times_s = max(moving, key=len)[:, 0]
    position, rotation = np.zeros((len(times_s), 3)), Rotation.identity(len(times_s))
    known = np.ones(len(times_s), bool)
    for link, table in zip(chain, tables, strict=True):
        latest = np.searchsorted(table[:, 0], times_s, side="right") - 1
        rows = table[np.full_like(latest, -1) if link.is_static else latest]
        if not link.is_static:
            known &= (latest >= 0) & (times_s - rows[:, 0] <= _MAX_AGE_S)
        turn = Rotation.from_quat(rows[:, 4:])
        position, rotation = turn.apply(position) + rows[:, 1:4], turn * rotation
    forward = rotation.apply([1.0, 0.0, 0.0])
    return np.column_stack([times_s, position[:, :2], np.arctan2(forward[:, 1], forward[:, 0])])[known]
