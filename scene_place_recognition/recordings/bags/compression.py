"""Unpacking chunks, messages and whole files, as far as they go."""

import bz2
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


def unpack(data: bytes) -> bytes:
    blocks, size = [], 0
    for block in unpack_blocks(BytesIO(data)):
        blocks.append(block)
        size += len(block)
        if size > MAX_RECORD_BYTES:
            raise ValueError(f"a record is past the limit of {MAX_RECORD_BYTES // 2**20} MB")
    return b"".join(blocks)
