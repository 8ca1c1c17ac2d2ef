"""Reads the index of an MP4 or QuickTime film, for the little that OpenCV does not tell."""

from __future__ import annotations

import re
import struct
from datetime import UTC, datetime, timedelta
from pathlib import Path

_MOST_BOXES, _LARGEST_INDEX = 20, 100_000_000
_CREATED = re.compile(rb"mvhd(?:\0...(.{4})|\x01...(.{8}))", re.DOTALL)
_EPOCH = datetime(1904, 1, 1, tzinfo=UTC)
_EARLIEST = datetime(2001, 1, 1, tzinfo=UTC)  # a camera whose clock was never set says less


def index_of(path: Path) -> tuple[int, bytes]:
    """Where the `moov` box starts, and its bytes; none for another kind of file. Phones put it after the pictures."""
    with path.open("rb") as file:
        for _ in range(_MOST_BOXES):
            start = file.tell()
            header = file.read(16)
            size, kind, long_size = struct.unpack(">I4sQ", header.ljust(16, b"\0"))
            if kind == b"moov":
                return start, header + file.read(min(size, _LARGEST_INDEX))
            file.seek(min(start + (long_size if size == 1 else size), path.stat().st_size))
    return 0, b""


def filmed_at(path: Path) -> datetime:
    """As the camera stamped it, or else when the file was last written."""
    now, found = datetime.now(UTC), _CREATED.search(index_of(path)[1])
    seconds = int.from_bytes(found[1] or found[2]) if found else 0
    if (_EARLIEST - _EPOCH).total_seconds() < seconds < (now - _EPOCH).total_seconds():
        return _EPOCH + timedelta(seconds=seconds)
    return datetime.fromtimestamp(min(max(path.stat().st_mtime, 0), now.timestamp()), UTC)
