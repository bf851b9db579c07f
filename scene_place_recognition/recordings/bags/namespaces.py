"""Telling one robot's topics from another's in a shared bag."""

from collections.abc import Iterable
from os.path import commonprefix


def last_name(name: str) -> str:
    """A topic's or frame's name without its namespace."""
    return name.rpartition("/")[2]


def nearest(topics: Iterable[str], camera_topic: str) -> list[str]:
    """The topics that share the most namespace with the camera, and of those the least deeply nested."""

    def closeness(topic: str) -> tuple[int, int]:
        names = topic.strip("/").split("/")
        return len(commonprefix([names[:-1], camera_topic.strip("/").split("/")])), -len(names)

    scores = {topic: closeness(topic) for topic in topics}
    return [topic for topic, score in scores.items() if score == max(scores.values())]
