"""Telling one robot's topics from another's in a shared bag."""

from collections.abc import Iterable
from os.path import commonprefix

from .bag import Bag


def last_name(name: str) -> str:
    """A topic's or frame's name without its namespace."""
    return name.rpartition("/")[2]


def nearest(bag: Bag, topics: Iterable[str], camera_topic: str) -> list[str]:
    """The topics that share the most namespace with the camera, and of those the least deeply nested.

    Another robot's never count, even where the camera's own robot has none.
    """
    others = _other_robots(bag, camera_topic)

    def closeness(topic: str) -> tuple[int, int]:
        names = topic.strip("/").split("/")
        return len(commonprefix([names[:-1], camera_topic.strip("/").split("/")])), -len(names)

    scores = {topic: closeness(topic) for topic in topics if not topic.lstrip("/").startswith(others)}
    return [topic for topic, score in scores.items() if score == max(scores.values())]


def _other_robots(bag: Bag, camera_topic: str) -> tuple[str, ...]:
    """The namespaces, such as `robot2/`, that have the same camera topic as this camera's namespace has."""
    own, _, camera = camera_topic.strip("/").partition("/")
    split = (topic.strip("/").partition("/") for topic in bag.counts)
    return tuple(f"{robot}/" for robot, _, rest in split if camera and rest == camera and robot != own)
