"""One camera of a bag, with the labels, poses and map that belong to it."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from ...images import Picture
from ..base import Frame, IndexedRecording
from ..labels.spans import Spans
from ..poses import Track
from .bag import Bag
from .cameras import choose_camera, find_cameras
from .label_topic import read_labels
from .pose_topics import read_map_id, read_poses


class BagRecording(IndexedRecording):
    def __init__(self, bag: Bag, topic: str | None) -> None:
        self._bag = bag
        self.kind, self.path = bag.kind, bag.path
        self.start_s, self.duration_s = bag.start_s, bag.duration_s
        self.camera = choose_camera(bag, find_cameras(bag), topic)
        self.times_s = bag.times_s(self.camera.topic)

    def read(self, rows: Iterable[int]) -> Iterator[Frame | None]:
        for time_s, message in self._bag.read(self.camera.topic, rows):
            if message is None:
                yield None
            else:
                stamp = message.header.stamp
                yield Frame(time_s, stamp.sec + stamp.nanosec * 1e-9, Picture.from_message(message))

    @cached_property
    def labels(self) -> Spans | None:
        return read_labels(self._bag, self.camera.topic)

    @cached_property
    def track(self) -> Track | None:
        return read_poses(self._bag, self.camera.topic)

    def read_map_id(self) -> str:
        return read_map_id(self._bag, self.camera.topic)
