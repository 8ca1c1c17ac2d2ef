"""What every source offers."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Protocol

from vision.frame import Frame

PHOTO_SUFFIXES = frozenset(
    {".jpg", ".jpeg", ".jfif", ".png", ".webp", ".heic", ".heif", ".avif", ".bmp", ".tif", ".tiff"}
)
# A disc is called after several looks, and more than 15 a second would cost much and gain little.
LOOK_EVERY_S = 0.06
_SAMPLE_BYTES = 1 << 18


class Source(Protocol):
    wanted_t: float  # its reader has no use for frames before this time, so it may pass over them

    @property
    def name(self) -> str:
        """What people call it, without any password."""

    @property
    def identity(self) -> str:
        """A text that stays the same for a camera wherever it is plugged in, and for a film whatever it is called."""

    @property
    def live(self) -> bool: ...

    @property
    def duration_s(self) -> float | None:
        """The source's length. That is None for a live one, and for a film that does not say."""

    def __iter__(self) -> Iterator[Frame]: ...

    def close(self) -> None: ...


def fingerprint(paths: Iterable[Path]) -> str:
    """Hashes each file's size, start, middle and end, so that a long film costs no more than a short one."""
    digest = hashlib.sha256()
    for path in paths:
        if path.is_file() and os.access(path, os.R_OK):
            with path.open("rb") as file:
                size = file.seek(0, os.SEEK_END)
                digest.update(size.to_bytes(8))
                for start in (0, size // 2, max(0, size - _SAMPLE_BYTES)):
                    file.seek(start)
                    digest.update(file.read(_SAMPLE_BYTES))
    return digest.hexdigest()
