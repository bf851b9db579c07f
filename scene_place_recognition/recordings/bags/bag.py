"""A bag as topics of timed messages, whatever its files are."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

import numpy as np

from ...arrays import Array
from ...errors import RecordingError
from .parts import open_parts
from .serialization import ENCODINGS, deserialize

logger = logging.getLogger(__name__)


class Bag:
    def __init__(self, path: Path, files: list[Path]) -> None:
        self.path = path
        self._parts = open_parts(path, files)
        self.kind = f"{self._parts[0].kind} bag"
        spans_ns = [part.time_span_ns() for part in self._parts]
        self.start_ns = spans_ns[0][0]
        self.start_s = self.start_ns / 1e9
        self.duration_s = (max(end for _, end in spans_ns) - self.start_ns) / 1e9
        self.counts: Counter[str] = Counter()
        self._kinds: dict[str, str] = {}
        for part in self._parts:
            for number, channel in part.channels.items():
                if part.count(number) and self._kinds.setdefault(channel.topic, channel.kind) == channel.kind:
                    self.counts[channel.topic] += part.count(number)
        self._foreign = {c.topic for p in self._parts for c in p.channels.values() if c.encoding not in ENCODINGS}
        self._reported: set[str] = set()
        self._indexes: dict[str, Array] = {}
        if any(part.is_cut_off for part in self._parts):
            found = f"{self.counts.total():,} messages over {self.duration_s:.1f} s"
            logger.warning("%s: the bag is cut off or was never closed; recovered %s", path, found)

    def topics(self, *kinds: str) -> list[str]:
        """The topics that have messages of these types, such as `std_msgs/String`."""
        return sorted(topic for topic, kind in self._kinds.items() if kind in kinds and topic not in self._foreign)

    def times_s(self, topic: str) -> Array:
        """Each message's record time from the bag's first message, in order, without reading any."""
        return np.asarray((self._index(topic)[:, 0] - self.start_ns) / 1e9)

    def read(self, topic: str, rows: Iterable[int]) -> Iterator[tuple[float, Any]]:
        """Yield the time and the message at each of these indices into `times_s`. A damaged message is None."""
        index = self._index(topic)
        for number, locations in groupby((index[row].tolist() for row in rows), itemgetter(-1)):
            part = self._parts[number]
            with part.reading() as read:
                for time_ns, chunk, offset, channel, _ in locations:
                    try:
                        message = deserialize(part.channels[channel], read(chunk, offset))
                    except Exception:  # the parsers have many ways to fail on a damaged message
                        message = None
                    yield (time_ns - self.start_ns) / 1e9, message

    def messages(self, topic: str, *, newest_first: bool = False) -> Iterator[tuple[float, Any]]:
        """Yield each time and message of a topic. Damaged ones are skipped, with one notice."""
        rows, lost = range(len(self._index(topic))), 0
        for time_s, message in self.read(topic, reversed(rows) if newest_first else rows):
            if message is None:
                lost += 1
            else:
                yield time_s, message
        if lost and topic not in self._reported:
            self._reported.add(topic)
            logger.warning("%s: %d of the %d messages on %s are damaged", self.path, lost, len(rows), topic)

    def _index(self, topic: str) -> Array:
        """(messages, 5) in order of time: time, chunk, offset, channel and part."""
        if topic not in self._indexes:
            table = np.concatenate(list(self._locate(topic)))
            self._indexes[topic] = table[np.argsort(table[:, 0], kind="stable")]
        return self._indexes[topic]

    def _locate(self, topic: str) -> Iterator[Array]:
        """Each publisher of a topic may have a channel of its own."""
        for part_number, part in enumerate(self._parts):
            for number, channel in part.channels.items():
                if (channel.topic, channel.kind) == (topic, self._kinds[topic]) and part.count(number):
                    try:
                        found = part.locate(number)
                    except Exception as error:
                        message = f"{part.path}: the index is damaged; `mcap recover` can rebuild it"
                        raise RecordingError(message) from error
                    yield np.hstack([found, np.tile([number, part_number], (len(found), 1))])
