"""Hides a film's HDR tags from OpenCV, which would tone-map each frame at ten times the cost of decoding it.

Phones record in HLG, which is made to look right as ordinary video too. OpenCV has no setting for this, and the wheels
of the decoders that have one are under the GPL. A film that repeats its tags among its pictures, as x265 does unless
told not to, is still tone-mapped.
"""

from __future__ import annotations

import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from vision.sources.mp4 import index_of

# The primaries, transfer and matrix of ITU-T H.273. The container has 16 bits for each, and the codec's set-up 8.
_HLG, _UNSPECIFIED = (9, 18, 9), (2, 2, 9)
_TAGGED_BOX = re.compile(rb"\0\0(?P<size>..)(?:(?P<container>colr)|avcC|hvcC)", re.DOTALL)
_PART = b"subfile,,start,%d,end,%d,,:%b"  # an end of 0 is the file's own


@contextmanager
def address_of(path: Path) -> Iterator[bytes]:
    """Gives what FFmpeg is to open within the block: the file, or the file with a few bytes read from another.

    It is bytes, since OpenCV crashes on a name that is not UTF-8.
    """
    name = os.fsencode(path.resolve())
    start, index = index_of(path) if path.is_file() and b"|" not in name else (0, b"")
    untagged = _untagged(index)
    changed = np.flatnonzero(np.frombuffer(index, np.uint8) != np.frombuffer(untagged, np.uint8))
    if not len(changed):
        yield name
        return
    first = changed[0]
    end = changed[-1] + 1
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:  # Windows keeps a file that is open
        patch = Path(folder, "tags")
        patch.write_bytes(untagged[first:end])
        parts = (_PART % (0, start + first, name), os.fsencode(patch), _PART % (start + end, 0, name))
        yield b"concat:" + b"|".join(parts)


def _untagged(index: bytes) -> bytearray:
    """Gives the index without its HLG tags. Each box is searched as bits, since the codec's fields straddle bytes."""
    result = bytearray(index)
    for found in _TAGGED_BOX.finditer(index):
        box = slice(found.start(), found.start() + int.from_bytes(found["size"]))
        width = 16 if found["container"] else 8
        bits = "".join(f"{byte:08b}" for byte in result[box])
        old, new = ("".join(f"{tag:0{width}b}" for tag in tags) for tags in (_HLG, _UNSPECIFIED))
        result[box] = int("0" + bits.replace(old, new), 2).to_bytes(len(bits) // 8)
    return result
