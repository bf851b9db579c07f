"""One file of a bag, as a table of where each message lies, so that no topic costs a pass over the others."""

from abc import ABC, abstractmethod
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import lru_cache, partial
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

import numpy as np

from ...arrays import Array
from .compression import MAX_RECORD_BYTES, Unpacking

Read = Callable[[int, int], bytes]
"""`read(chunk, offset)`: the serialised message at that location."""

NO_CHUNK = 0
"""The chunk of a message that can be read straight from the file."""


@dataclass(frozen=True)
class Channel:
    """`kind` is the type without its package's `/msg`, and `encoding` is `cdr`, `ros1` or one that we cannot read."""

    topic: str
    kind: str
    encoding: str

    @classmethod
    def of(cls, topic: str, kind: str, encoding: str) -> "Channel":
        return cls(topic, kind.replace("/msg/", "/"), encoding)


class Storage(ABC):
    """A subclass fills in `channels`, and notes each message unless it overrides the three methods that use them."""

    kind: str

    def __init__(self, path: Path) -> None:
        self.path = path
        self.channels: dict[int, Channel] = {}
        self.is_cut_off = False
        self._noted: dict[int, array[int]] = defaultdict(lambda: array("q"))

    def note(self, channel: int, time_ns: int, chunk: int, offset: int) -> None:
        self._noted[channel].extend(array("q", (time_ns, chunk, offset)))

    def locate(self, channel: int) -> Array:
        """Return (messages, 3) int64: record time in nanoseconds, chunk and offset."""
        return np.array(self._noted[channel], np.int64).reshape(-1, 3)

    def count(self, channel: int) -> int:
        return len(self._noted[channel]) // 3

    def time_span_ns(self) -> tuple[int, int]:
        times = np.concatenate([self.locate(channel)[:, 0] for channel in self.channels])
        return int(times.min()), int(times.max())

    @abstractmethod
    def reading(self) -> AbstractContextManager[Read]:
        """Open the file to fetch messages."""


class ChunkedStorage(Storage):
    """MCAP and ROS 1 files are both runs of records, some of them packed into compressed chunks."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.packed_sizes: dict[int, int] = {}
        """The length of each compressed chunk's data, by its position in the file."""

    @abstractmethod
    def read_message(self, stream: BinaryIO) -> bytes:
        """Read the message record at the stream's position."""

    @abstractmethod
    def scan_record(self, stream: BinaryIO, size: int, chunk: int) -> bool:
        """Note the record at the stream's position and move past it. Return whether more may follow."""

    def scan(self, stream: BinaryIO, size: int, chunk: int = NO_CHUNK) -> None:
        """Do without an index: walk the records, up to the first that is incomplete."""
        try:
            while stream.tell() < size and self.scan_record(stream, size, chunk):
                pass
        except Exception:  # the parsers have many ways to fail on half a record
            self.is_cut_off = True

    def scan_packed_chunk(self, file: BinaryIO, packed_size: int) -> None:
        chunk = file.tell()
        self.packed_sizes[chunk] = packed_size
        records = self._open_chunk(file, chunk).read()
        self.scan(BytesIO(records), len(records), chunk)

    @contextmanager
    def reading(self) -> Iterator[Read]:
        with self.path.open("rb") as file:
            records = lru_cache(maxsize=2)(partial(self._open_chunk, file))

            def read(chunk: int, offset: int) -> bytes:
                stream = file if chunk == NO_CHUNK else records(chunk)
                stream.seek(offset)
                return self.read_message(stream)

            yield read

    def _open_chunk(self, file: BinaryIO, chunk: int) -> BinaryIO:
        file.seek(chunk)
        return Unpacking(file.read(min(self.packed_sizes[chunk], MAX_RECORD_BYTES)))


def read_exactly(stream: BinaryIO, size: int) -> bytes:
    if not 0 <= size <= MAX_RECORD_BYTES or len(data := stream.read(size)) < size:
        raise EOFError
    return data
