"""The source that stands in until a camera is chosen. It gives no picture, but keeps the referee's loop turning."""

from __future__ import annotations

from collections.abc import Iterator

from vision.frame import Frame
from vision.sources.latest_frame import LatestFrame


class NoCamera:
    name = "No camera"
    identity = "none"
    live = True
    duration_s = None
    wanted_t = 0.0

    def __init__(self) -> None:
        self._newest = LatestFrame()

    def __iter__(self) -> Iterator[Frame]:
        return self._newest.frames_from(self._newest.take(0))

    def close(self) -> None:
        self._newest.closed.set()
