"""ROS 1 bags, through rosbags' reading of the index, or by a scan where the recorder never wrote one."""

import os
from pathlib import Path
from typing import BinaryIO

from rosbags.rosbag1.reader import Header, Reader, RecordType, decompressors, read_uint32

from .files import ROS1_MAGIC
from .storage import NO_CHUNK, Channel, ChunkedStorage, read_exactly


class Ros1File(ChunkedStorage):
    kind = "ROS 1"

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        reader = Reader(path)
        try:
            reader.open()
        except Exception:  # whatever is wrong with the index, a scan does without
            self.is_cut_off = True
            with path.open("rb") as file:
                size = file.seek(0, os.SEEK_END)
                file.seek(len(ROS1_MAGIC))
                self.scan(file, size)
        else:
            self._take_index(reader)
            reader.close()

    def read_message(self, stream: BinaryIO) -> bytes:
        while Header.read(stream).get_uint8("op") == RecordType.CONNECTION:  # the index may point just before it
            stream.seek(read_uint32(stream), os.SEEK_CUR)
        return read_exactly(stream, read_uint32(stream))

    def scan_record(self, stream: BinaryIO, size: int, chunk: int) -> bool:
        offset = stream.tell()
        header = Header.read(stream)
        record, length = header.get_uint8("op"), read_uint32(stream)
        end = stream.tell() + length
        if record == RecordType.CHUNK and chunk == NO_CHUNK:
            if header.get_string("compression") == "none":
                return True  # its records follow in place
            end = end if length else size  # a chunk's length is filled in when it is finished
            self.scan_packed_chunk(stream, end - stream.tell())
        elif end > size:
            raise EOFError
        elif record == RecordType.MSGDATA:
            self.note(header.get_uint32("conn"), header.get_time("time"), chunk, offset)
        elif record == RecordType.CONNECTION:
            stream.seek(-4, os.SEEK_CUR)  # the data is laid out as a second header, length and all
            kind = Header.read(stream).get_string("type")
            self.channels[header.get_uint32("conn")] = Channel.of(header.get_string("topic"), kind, "ros1")
        stream.seek(end)
        return True

    def _take_index(self, reader: Reader) -> None:
        for connection in reader.connections:
            self.channels[connection.id] = Channel.of(connection.topic, connection.msgtype, "ros1")
            for entry in reader.indexes[connection.id]:
                chunk = reader.chunks[entry.chunk_pos]
                if chunk.decompressor is decompressors["none"]:
                    self.note(connection.id, entry.time, NO_CHUNK, chunk.datapos + entry.offset)
                else:
                    self.packed_sizes[chunk.datapos] = chunk.datasize
                    self.note(connection.id, entry.time, chunk.datapos, entry.offset)
