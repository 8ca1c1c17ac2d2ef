"""One picture from a source."""

from __future__ import annotations

from dataclasses import dataclass

from vision.arrays import Array


@dataclass(frozen=True, eq=False)
class Frame:
    t: float  # the source's own time, in seconds
    image_bgr: Array | None  # None while a camera is lost
    settled: bool = False  # a photo, not a moment of a film
    scale: float = 1  # its size beside the original's, since a large photo is shrunk
    damaged: bool = False  # data was lost on the way, so parts of it may be left over from earlier pictures
