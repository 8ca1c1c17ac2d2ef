"""Hands pictures from the thread that gets them to the one that reads them: always the newest, never a queue."""

from __future__ import annotations

import threading
import time
from collections.abc import Iterator

from vision.arrays import Array
from vision.frame import Frame
from vision.sources.main_loop import hear_of_cameras
from vision.sources.source import LOOK_EVERY_S

LOST_AFTER_S = 1.5
_WHILE_LOST_S = 0.2  # the reader has other work between frames, such as a host's corrections


class LatestFrame:
    def __init__(self) -> None:
        self.closed = threading.Event()
        self._frame: Frame | None = None
        self._arrival = threading.Condition()
        self._start = time.monotonic()

    def now(self) -> float:
        return time.monotonic() - self._start

    def put(self, image_bgr: Array) -> None:
        with self._arrival:
            self._frame = Frame(self.now(), image_bgr)
            self._arrival.notify()

    def take(self, patience_s: float) -> Frame:
        """Waits for the next frame. If none comes in time, it gives one with no picture."""
        with self._arrival:
            self._arrival.wait_for(lambda: self._frame, patience_s)
            frame = self._frame
            self._frame = None
            return frame or Frame(self.now(), None)

    def frames_from(self, frame: Frame) -> Iterator[Frame]:
        while not self.closed.is_set():
            yield frame
            hear_of_cameras()  # every live source comes by here, on the main thread, with a picture or without
            # Not `closed.wait`: a signal that came just as it had taken its lock would leave `closed.set` stuck.
            time.sleep(max(0, frame.t + LOOK_EVERY_S - self.now()))
            frame = self.take(_WHILE_LOST_S if frame.image_bgr is None else LOST_AFTER_S)
