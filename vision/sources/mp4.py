"""Reads the index of an MP4 or QuickTime film, for the little that OpenCV does not tell."""

from __future__ import annotations

import re
import struct
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

Matrix = tuple[tuple[int, int], tuple[int, int]]  # a stored (x, y), as a row, times this is where it is shown

_MOST_BOXES, _LARGEST_INDEX = 20, 100_000_000
_HEADER_BYTES = 8
_CREATED = re.compile(rb"mvhd(?:\0...(.{4})|\x01...(.{8}))", re.DOTALL)
_EPOCH = datetime(1904, 1, 1, tzinfo=UTC)
_EARLIEST = datetime(2001, 1, 1, tzinfo=UTC)  # a camera whose clock was never set says less


class VideoTrack(NamedTuple):
    matrix: Matrix = ((1, 0), (0, 1))
    shown_s: float | None = None  # by its edit list

    @property
    def is_mirrored(self) -> bool:
        (a, b), (c, d) = self.matrix
        return a * d < b * c


def index_of(path: Path) -> tuple[int, bytes]:
    """Gives where the `moov` box starts, and its bytes, which are none for another kind of file. It may come last."""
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
    """Gives when a film was made: as the camera stamped it, or else when the file was last written."""
    now = datetime.now(UTC)
    found = _CREATED.search(index_of(path)[1])
    seconds = int.from_bytes(found[1] or found[2]) if found else 0
    if (_EARLIEST - _EPOCH).total_seconds() < seconds < (now - _EPOCH).total_seconds():
        return _EPOCH + timedelta(seconds=seconds)
    return datetime.fromtimestamp(min(max(path.stat().st_mtime, 0), now.timestamp()), UTC)


def video_track(path: Path) -> VideoTrack:
    """Reads how the first video track is to be shown (ISO 14496-12). In a box's version 1, times have 64 bits."""
    index = index_of(path)[1]
    try:
        movie = next(_boxes(index, b"moov", b"mvhd"))
        (ticks_per_s,) = struct.unpack_from(">I", movie, 20 if movie[0] else 12)
        tracks = _boxes(index, b"moov", b"trak")
        track = next(each for each in tracks if next(_boxes(each, b"mdia", b"hdlr"), b"")[8:12] == b"vide")
        header = next(_boxes(track, b"tkhd"))
        edits = next(_boxes(track, b"edts", b"elst"), bytes(8))
        a, b, _, c, d = struct.unpack_from(">5i", header, 52 if header[0] else 40)
        ticks = sum(
            length for length, start in struct.iter_unpack(">Qq4x" if edits[0] else ">Ii4x", edits[8:]) if start >= 0
        )
        return VideoTrack(((a, b), (c, d)), ticks / ticks_per_s or None)
    except (StopIteration, IndexError, ZeroDivisionError, struct.error):  # another kind of file, or a damaged index
        return VideoTrack()


def _boxes(content: bytes, kind: bytes, *within: bytes) -> Iterator[bytes]:
    """Yields what is in each box of this kind, or in the boxes `within` those."""
    start = 0
    while (size := int.from_bytes(content[start : start + 4])) >= _HEADER_BYTES:
        if content[start + 4 : start + _HEADER_BYTES] == kind:
            inside = content[start + _HEADER_BYTES : start + size]
            yield from _boxes(inside, *within) if within else [inside]
        start += size
