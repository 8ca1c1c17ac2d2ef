"""A camera or a stream as a source: always the newest picture, and opened again whenever it drops."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Iterator
from typing import Protocol

import cv2

from vision.arrays import Array
from vision.errors import SourceError
from vision.frame import Frame
from vision.sources.source import LOOK_EVERY_S

FIRST_PICTURE_S = 6.0  # some webcams take three seconds to wake
LOST_AFTER_S = 1.5
FIRST_RETRY_S, LONGEST_RETRY_S = 0.25, 4.0
_FAILED_READS = 10  # in a row: a camera that is waking or adjusting fails a few


class Capture(Protocol):
    def read(self) -> tuple[bool, Array]: ...

    def release(self) -> None: ...


class Live:
    live, duration_s = True, None

    def __init__(self, name: str, identity: str, capture: Capture, reopen: Callable[[], Capture | None]) -> None:
        self.name, self.identity, self._reopen = name, identity, reopen
        self._newest: Frame | None = None
        self._arrival, self._closed = threading.Condition(), threading.Event()
        self._start = time.monotonic()
        # A driver queues pictures for a slow reader, so a thread takes them as fast as they come.
        self._thread = threading.Thread(target=self._keep_open, args=(capture,), name="capture", daemon=True)
        self._thread.start()

    def __iter__(self) -> Iterator[Frame]:
        frame = self._take(FIRST_PICTURE_S)
        if frame.image_bgr is None:
            raise SourceError(
                f"{self.name} opens but gives no picture. Close other programs that use it, or restart it."
            )
        while not self._closed.is_set():
            yield frame
            self._closed.wait(frame.t + LOOK_EVERY_S - self._now())
            frame = self._take(LOST_AFTER_S)

    def close(self) -> None:
        self._closed.set()
        self._thread.join(LOST_AFTER_S)

    def _now(self) -> float:
        return time.monotonic() - self._start

    def _take(self, patience_s: float) -> Frame:
        with self._arrival:
            self._arrival.wait_for(lambda: self._newest, patience_s)
            frame, self._newest = self._newest, None
            return frame or Frame(self._now(), None)

    def _keep_open(self, capture: Capture | None) -> None:
        retry_s = FIRST_RETRY_S
        while True:
            if capture and self._drain(capture):
                retry_s = FIRST_RETRY_S
            if self._closed.wait(retry_s):
                return
            capture, retry_s = self._reopen(), min(2 * retry_s, LONGEST_RETRY_S)

    def _drain(self, capture: Capture) -> bool:
        """Read until the capture fails, and say whether it gave anything."""
        gave, failures, alive_t = False, 0, self._now()
        try:
            while not self._closed.is_set() and failures < _FAILED_READS:
                decoded, image_bgr = capture.read()
                if decoded:
                    gave, failures, alive_t = True, 0, self._now()
                    with self._arrival:
                        self._newest = Frame(self._now(), image_bgr)
                        self._arrival.notify()
                elif self._now() - alive_t > LOST_AFTER_S:
                    break
                else:
                    failures += 1
                    self._closed.wait(LOOK_EVERY_S)
        except cv2.error:
            pass  # some drivers raise on a torn picture; opening again is the cure for that too
        finally:
            capture.release()
        return gave
