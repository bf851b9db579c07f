"""Where a bag says that the robot was on the map. Odometry starts anew at every boot, so it is never taken."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from ...maps import map_identity, yaw_of
from ..poses import Track, is_map_frame
from .bag import Bag
from .namespaces import last_name, nearest
from .transforms import read_transforms

_POSE_KINDS = ("geometry_msgs/PoseWithCovarianceStamped", "geometry_msgs/PoseStamped", "nav_msgs/Odometry")
_LOCALISERS = re.compile(r"(amcl|robot|current|tracked|slam|ndt|pcl|locali[sz]ation)_pose")
_NOT_THE_ROBOT = re.compile(
    "goal|initial|target|setpoint|waypoint|dock|detect|object|marker|tag|person|click|place_recognizer", re.IGNORECASE
)


def read_poses(bag: Bag, camera_topic: str) -> Track | None:
    """Take a localiser's own topic if there is one, then TF, then any other pose on the map."""
    topics = [topic for topic in bag.topics(*_POSE_KINDS) if _is_robot_on_map(bag, topic)]
    localisers = [topic for topic in topics if _LOCALISERS.fullmatch(last_name(topic))]
    tracks = chain(
        _read_only_one(bag, nearest(bag, localisers, camera_topic)),
        read_transforms(bag, camera_topic),
        _read_only_one(bag, nearest(bag, topics, camera_topic)),
    )
    return next(tracks, None)


def read_map_id(bag: Bag, camera_topic: str) -> str:
    """The last map counts, since SLAM publishes one that grows. Costmaps have the same type and other names."""
    maps = nearest(bag, (t for t in bag.topics("nav_msgs/OccupancyGrid") if last_name(t) == "map"), camera_topic)
    if len(maps) != 1:
        return ""
    return next((map_identity(grid) for _, grid in bag.messages(maps[0], newest_first=True)), "")


def _is_robot_on_map(bag: Bag, topic: str) -> bool:
    if _NOT_THE_ROBOT.search("/".join(topic.split("/")[-2:])) and not _LOCALISERS.fullmatch(last_name(topic)):
        return False
    return any(is_map_frame(message.header.frame_id) for _, message in islice(bag.messages(topic), 1))


def _read_only_one(bag: Bag, topics: list[str]) -> Iterator[Track]:
    """Topics that tie from different namespaces may be different robots, and the wrong poses are worse than none."""
    if len({topic.rpartition("/")[0] for topic in topics}) != 1:
        return
    topic = max(topics, key=bag.counts.__getitem__)
    rows, frame = [], ""
    for time_s, message in bag.messages(topic):
        pose = getattr(message.pose, "pose", message.pose)
        if is_map_frame(message.header.frame_id):
            frame = message.header.frame_id.lstrip("/")
            rows.append((time_s, pose.position.x, pose.position.y, yaw_of(pose.orientation)))
    if track := Track.of(rows, frame, topic):
        yield track
