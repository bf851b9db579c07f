"""Unpacking chunks, messages and whole files, as far as they go."""

import bz2
import math
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from typing import Any, BinaryIO

import lz4.frame
import zstandard

from .files import ZSTD_MAGIC

MAX_RECORD_BYTES = 2**29
"""The largest chunk or message. Recorders write chunks of about 1 MB, or of one message."""

_BLOCK_BYTES = 2**20
_LZ4_MAGIC = b"\x04\x22\x4d\x18"


def unpack_blocks(source: BinaryIO) -> Iterator[bytes]:
    """Yield a zstd, LZ4 or bz2 stream's contents, up to where it is cut off or damaged."""
    magic = source.read(4)
    source.seek(0)
    unpacker: Any
    if magic == ZSTD_MAGIC:
        unpacker = zstandard.ZstdDecompressor().stream_reader(source, read_across_frames=True)
    else:
        unpacker = lz4.frame.open(source) if magic == _LZ4_MAGIC else bz2.open(source)  # noqa: SIM115
    with suppress(EOFError, OSError, RuntimeError, zstandard.ZstdError):
        while block := unpacker.read1(_BLOCK_BYTES):
            yield block


class Unpacking(BytesIO):
    """Packed bytes, unpacked only as far as they are read.

    A chunk often holds a few poses and labels, and then one large frame that whoever reads those does not need.
    """

    def __init__(self, packed: bytes) -> None:
        super().__init__()
        self._blocks, self._size = unpack_blocks(BytesIO(packed)), 0

    def read(self, size: int | None = -1) -> bytes:
        start = self.tell()
        end = math.inf if size is None or size < 0 else start + size
        self.seek(self._size)
        while self._size < end and (block := next(self._blocks, b"")):
            if self._size + len(block) > MAX_RECORD_BYTES:
                raise ValueError(f"a record is past the limit of {MAX_RECORD_BYTES // 2**20} MB")
            self._size += self.write(block)
        self.seek(start)
        return super().read(size)
