"""A camera or a stream as a source: always the newest picture, and opened again whenever it drops or freezes."""

from __future__ import annotations

import logging
import threading
from collections.abc import Callable, Iterator
from typing import Protocol

import cv2
import numpy as np

from vision.arrays import Array
from vision.errors import SourceError
from vision.frame import Frame
from vision.sources.latest_frame import LOST_AFTER_S, LatestFrame
from vision.sources.source import LOOK_EVERY_S

log = logging.getLogger(__name__)

FROZEN_S, _COMPARE_EVERY_S = 30.0, 0.5  # a real picture always has noise
FIRST_PICTURE_S = 6.0  # some webcams take three seconds to wake
FIRST_RETRY_S, LONGEST_RETRY_S = 0.25, 4.0
_FAILED_READS = 10  # in a row: a camera that is waking or adjusting fails a few


class Capture(Protocol):
    def read(self) -> tuple[bool, Array]: ...

    def release(self) -> None: ...


class Live:
    live, duration_s, wanted_t = True, None, 0.0

    def __init__(
        self, name: str, identity: str, capture: Capture, reopen: Callable[[], Capture | None], waking_s: float = 0
    ) -> None:
        """Starts to take pictures. `waking_s` is how much longer than a webcam it may take to give its first."""
        self.name = name
        self.identity = identity
        self._reopen = reopen
        self._patience_s = FIRST_PICTURE_S + waking_s
        self._newest = LatestFrame()
        # A driver queues pictures for a slow reader, so a thread takes them as fast as they come.
        self._thread = threading.Thread(target=self._keep_open, args=(capture,), name="capture", daemon=True)
        self._thread.start()

    def first_picture(self) -> Array:
        """Waits for the camera to wake. If it never does, it is closed."""
        image_bgr = self._newest.take(self._patience_s).image_bgr
        if image_bgr is None:
            self.close()
            raise SourceError(
                "{camera} opens but gives no picture. Close programs that use it, or restart it.", camera=self.name
            )
        return image_bgr

    def __iter__(self) -> Iterator[Frame]:
        image_bgr = self.first_picture()
        yield from self._newest.frames_from(Frame(self._newest.now(), image_bgr))

    def close(self) -> None:
        self._newest.closed.set()
        self._thread.join(LOST_AFTER_S)

    def _keep_open(self, capture: Capture | None) -> None:
        retry_s = FIRST_RETRY_S
        while True:
            if capture and self._drain(capture):
                retry_s = FIRST_RETRY_S
            if self._newest.closed.wait(retry_s):
                return
            capture = self._reopen()
            retry_s = min(2 * retry_s, LONGEST_RETRY_S)

    def _drain(self, capture: Capture) -> bool:
        """Read until the capture fails or freezes, and say whether it gave anything."""
        gave = False
        failures = 0
        alive_t = self._newest.now()
        changed_t = alive_t
        changed_bgr = np.empty(0)
        try:
            while not self._newest.closed.is_set() and failures < _FAILED_READS:
                decoded, image_bgr = capture.read()
                if decoded:
                    gave = True
                    failures = 0
                    alive_t = self._newest.now()
                    self._newest.put(image_bgr)
                    if alive_t - changed_t > _COMPARE_EVERY_S and not np.array_equal(image_bgr, changed_bgr):
                        changed_t = alive_t
                        changed_bgr = image_bgr
                    if alive_t - changed_t > FROZEN_S:
                        log.warning("The picture from %s has frozen, so it is being opened again.", self.name)
                        break
                elif self._newest.now() - alive_t > LOST_AFTER_S:
                    break
                else:
                    failures += 1
                    self._newest.closed.wait(LOOK_EVERY_S)
        except cv2.error:
            pass  # some drivers raise on a torn picture; opening again is the cure for that too
        finally:
            capture.release()
        return gave
