"""A bag as topics of timed messages, whatever its files are."""

import logging
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from ...arrays import Array
from ...errors import RecordingError
from .parts import open_parts
from .serialization import ENCODINGS, deserialize
from .storage import Storage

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
        if any(part.is_cut_off for part in self._parts):
            found = f"{self.counts.total():,} messages over {self.duration_s:.1f} s"
            logger.warning("%s: the bag is cut off or was never closed; recovered %s", path, found)

    def topics(self, *kinds: str) -> list[str]:
        """The topics that have messages of these types, such as `std_msgs/String`."""
        return sorted(topic for topic, kind in self._kinds.items() if kind in kinds and topic not in self._foreign)

    def messages(self, topic: str, *, newest_first: bool = False) -> Iterator[tuple[float, Any]]:
        """Yield (seconds from the bag's first message, message). Damaged ones are skipped, with one notice."""
        direction = -1 if newest_first else 1
        lost = 0
        for part in self._parts[::direction]:
            locations = self._locate(part, topic)[::direction]
            with part.reading() as read:
                for time_ns, chunk, offset, number in map(np.ndarray.tolist, locations):
                    try:
                        message = deserialize(part.channels[number], read(chunk, offset))
                    except Exception:  # the parsers have many ways to fail on a damaged message
                        lost += 1
                    else:
                        yield (time_ns - self.start_ns) / 1e9, message
        if lost and topic not in self._reported:
            self._reported.add(topic)
            logger.warning("%s: %d of the %d messages on %s are damaged", self.path, lost, self.counts[topic], topic)

    def _locate(self, part: Storage, topic: str) -> Array:
        """Return (messages, 4) in order of time: time, chunk, offset and channel. Each publisher may have a channel."""
        tables = [np.empty((0, 4), np.int64)]
        for number, channel in part.channels.items():
            if (channel.topic, channel.kind) == (topic, self._kinds[topic]) and part.count(number):
                try:
                    tables.append(np.insert(part.locate(number), 3, number, axis=1))
                except Exception as error:
                    raise RecordingError(f"{part.path}: the index is damaged; `mcap recover` can rebuild it") from error
        table = np.concatenate(tables)
        return table[np.argsort(table[:, 0], kind="stable")]
