"""MCAP files (https://mcap.dev/spec), through their index where it is whole and by a scan where it is not.

The mcap library's readers load every chunk that a topic touches and drop an unfinished one, so only its records
and its summary are used here.
"""

import os
import struct
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

import numpy as np
from mcap import records
from mcap.data_stream import ReadDataStream
from mcap.opcode import Opcode
from mcap.reader import SeekingReader
from mcap.summary import Summary

from ...arrays import Array
from .files import MCAP_MAGIC
from .storage import NO_CHUNK, Channel, ChunkedStorage, read_exactly

_RECORD = struct.Struct("<BQ")  # opcode, length
_MESSAGE = struct.Struct("<HIQQ")  # channel, sequence, log time, publish time
_CHUNK = struct.Struct("<QQQII")  # first and last time, unpacked size, CRC, length of the compression's name
_MESSAGE_INDEX = struct.Struct("<BQHI")  # opcode, length, channel, bytes of (time, offset) pairs
_LENGTH = struct.Struct("<Q")


class McapFile(ChunkedStorage):
    """Use `open_mcap`."""

    kind = "MCAP"

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self._type_names: dict[int, str] = {}

    def read_message(self, stream: BinaryIO) -> bytes:
        opcode, length = _RECORD.unpack_from(stream.read(_RECORD.size + _MESSAGE.size))
        if opcode != Opcode.MESSAGE:
            raise EOFError
        return read_exactly(stream, length - _MESSAGE.size)

    def scan_record(self, stream: BinaryIO, size: int, chunk: int) -> bool:
        offset = stream.tell()
        opcode, length = _RECORD.unpack(stream.read(_RECORD.size))
        end = stream.tell() + length
        if opcode == Opcode.CHUNK and chunk == NO_CHUNK:
            compression = read_exactly(stream, _CHUNK.unpack(stream.read(_CHUNK.size))[-1])
            (packed_size,) = _LENGTH.unpack(stream.read(_LENGTH.size))
            if not compression:
                return True  # its records follow in place
            self.scan_packed_chunk(stream, packed_size)
        elif opcode == 0 or end > size:  # a power loss may leave zeros
            raise EOFError
        elif opcode == Opcode.MESSAGE:
            channel, _, time_ns, _ = _MESSAGE.unpack(stream.read(_MESSAGE.size))
            self.note(channel, time_ns, chunk, offset)
        elif opcode == Opcode.SCHEMA:
            self.add_schema(records.Schema.read(ReadDataStream(stream)))
        elif opcode == Opcode.CHANNEL:
            self.add_channel(records.Channel.read(ReadDataStream(stream)))
        stream.seek(end)
        return bool(opcode != Opcode.DATA_END)

    def add_schema(self, schema: records.Schema) -> None:
        self._type_names[schema.id] = schema.name

    def add_channel(self, channel: records.Channel) -> None:
        kind = self._type_names.get(channel.schema_id, "")
        self.channels[channel.id] = Channel.of(channel.topic, kind, channel.message_encoding)


class IndexedMcapFile(McapFile):
    """Reads a channel's part of the index only when that channel is asked for."""

    def __init__(self, path: Path, summary: Summary, statistics: records.Statistics) -> None:
        super().__init__(path)
        self._chunks = summary.chunk_indexes
        self._counts = statistics.channel_message_counts
        for schema in summary.schemas.values():
            self.add_schema(schema)
        for channel in summary.channels.values():
            self.add_channel(channel)
        self.packed_sizes = {_data_position(chunk): chunk.compressed_size for chunk in self._chunks}

    def locate(self, channel: int) -> Array:
        chunks = [chunk for chunk in self._chunks if channel in chunk.message_index_offsets]
        with self.path.open("rb") as file:
            indexes = [_read_message_index(file, chunk.message_index_offsets[channel]) for chunk in chunks]
        times, offsets = np.frombuffer(b"".join(indexes), "<i8").reshape(-1, 2).T
        counts = [len(index) // 16 for index in indexes]
        positions = np.repeat([_data_position(chunk) for chunk in chunks], counts)
        packed = np.repeat([bool(chunk.compression) for chunk in chunks], counts)
        return np.column_stack(
            [times, np.where(packed, positions, NO_CHUNK), np.where(packed, offsets, positions + offsets)]
        )

    def count(self, channel: int) -> int:
        return self._counts.get(channel, 0)

    def time_span_ns(self) -> tuple[int, int]:
        return min(c.message_start_time for c in self._chunks), max(c.message_end_time for c in self._chunks)


def open_mcap(path: Path) -> McapFile:
    with path.open("rb") as file:
        size = file.seek(0, os.SEEK_END)
        file.seek(size - len(MCAP_MAGIC))
        is_closed = size > len(MCAP_MAGIC) and file.read() == MCAP_MAGIC
        if is_closed and (summary := _read_summary(file)) and summary.statistics and _is_whole(summary):
            return IndexedMcapFile(path, summary, summary.statistics)
        storage = McapFile(path)
        storage.is_cut_off = not is_closed
        file.seek(len(MCAP_MAGIC))
        storage.scan(file, size)
        return storage


def _read_summary(file: BinaryIO) -> Summary | None:
    file.seek(0)
    with suppress(Exception):  # whatever is wrong with it, a scan does without
        return SeekingReader(file).get_summary()
    return None


def _is_whole(summary: Summary) -> bool:
    """Each part of the summary is optional."""
    counted = summary.statistics.channel_message_counts if summary.statistics else {}
    indexed = {channel for chunk in summary.chunk_indexes for channel in chunk.message_index_offsets}
    return (
        bool(indexed and summary.schemas)
        and all(chunk.message_index_offsets for chunk in summary.chunk_indexes)
        and indexed <= summary.channels.keys()
        and indexed == {channel for channel, count in counted.items() if count}
    )


def _data_position(chunk: records.ChunkIndex) -> int:
    return chunk.chunk_start_offset + _RECORD.size + _CHUNK.size + len(chunk.compression) + _LENGTH.size


def _read_message_index(file: BinaryIO, position: int) -> bytes:
    file.seek(position)
    opcode, _, _, size = _MESSAGE_INDEX.unpack(file.read(_MESSAGE_INDEX.size))
    if opcode != Opcode.MESSAGE_INDEX or size % 16:
        raise EOFError
    return read_exactly(file, size)
