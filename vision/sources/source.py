"""What every source offers."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Protocol

from vision.frame import Frame

PHOTO_SUFFIXES = frozenset(
    {".jpg", ".jpeg", ".jfif", ".png", ".webp", ".heic", ".heif", ".avif", ".bmp", ".tif", ".tiff"}
)
# A disc is called after several looks, and more than 15 a second would cost much and gain little.
LOOK_EVERY_S = 0.06


class Source(Protocol):
    @property
    def name(self) -> str:
        """For people, without any password."""

    @property
    def duration_s(self) -> float | None:
        """None for a live source, and for a film that does not say."""

    def __iter__(self) -> Iterator[Frame]: ...

    def close(self) -> None: ...
