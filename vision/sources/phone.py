"""A source whose pictures are sent to it, as JPEGs, by a phone's browser."""

from __future__ import annotations

import io
import math
import threading
from collections.abc import Iterator

from vision.errors import SourceError
from vision.frame import Frame
from vision.sources.latest_frame import LOST_AFTER_S, LatestFrame
from vision.sources.pictures import decode_picture

MOST_PIXELS = 9_000_000  # 4K


class AnotherPhoneError(SourceError):
    """A second phone has sent a picture while the first is still sending."""


class Phone:
    name = "A phone"
    identity = "phone"
    live = True
    duration_s = None
    wanted_t = 0.0

    def __init__(self) -> None:
        self._newest = LatestFrame()
        self._lock = threading.Lock()
        self._sender = ""
        self._heard_t = -math.inf

    def send(self, jpeg: bytes, sender: str) -> None:
        """Takes in a picture. Phones are never mixed: the first sends until it falls silent. Raises `SourceError`."""
        image_bgr, _ = decode_picture(io.BytesIO(jpeg), "The frame", MOST_PIXELS)
        with self._lock:
            if sender != self._sender and self._newest.now() - self._heard_t < LOST_AFTER_S:
                raise AnotherPhoneError("Another phone is the camera. Close the page on that one to use this.")
            self._sender = sender
            self._heard_t = self._newest.now()
        self._newest.put(image_bgr)

    def __iter__(self) -> Iterator[Frame]:
        return self._newest.frames_from(self._newest.take(0))

    def close(self) -> None:
        self._newest.closed.set()
