"""Keeps a controller fed from a thread of its own, whatever happens to the port."""

from __future__ import annotations

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Self

import serial

from hardware.adalight import HEADER_BYTES
from hardware.ports import Finder, PortError

log = logging.getLogger(__name__)

# WLED goes back to its own effect after 2.5 s without a frame.
REPEAT_S = 0.5
_SHORTEST_FRAME_S = 1 / 25
# An Arduino is deaf for 30 microseconds an LED while it lights them. After that it takes a pause for a frame's end.
_LATCH_S, _PAUSE_S = 30e-6, 0.012
_BITS_PER_BYTE = 10
RETRY_S = 0.1
_CLOSING_S = 1.5
_SHOW_FAILS = "The LEDs are dark because of a fault in the referee, not in their wiring. The game goes on."


def frame_time_s(frame: bytes, baud: int) -> float:
    return max(_SHORTEST_FRAME_S, len(frame) * (_BITS_PER_BYTE / baud + _LATCH_S / 3) + _PAUSE_S)


class Link:
    """Asks for a frame only when it can send one, so none is ever stale. The lights go off when it is closed."""

    def __init__(self, finder: Finder, next_frame: Callable[[], bytes]) -> None:
        self._finder, self._next_frame = finder, next_frame
        self._port_trouble: str | None = None
        self.connected = self._has_worked = self._show_fails = False
        self._dark = b""
        self._settled, self._closed = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._keep_open, name="leds", daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closed.set()
        self._thread.join(_CLOSING_S)

    @property
    def trouble(self) -> str | None:
        return self._port_trouble or (_SHOW_FAILS if self._show_fails else None)

    def wait(self, patience_s: float) -> bool:
        """Until the first try to connect is over. Says whether it is connected."""
        self._settled.wait(patience_s)
        return self.connected

    def _keep_open(self) -> None:
        while not self._closed.is_set():
            try:
                with self._finder.connect() as port:
                    self._feed(port)
            except PortError as error:
                self._report(self._port_trouble if self._has_worked else str(error))  # an unplugging is told once
            except Exception:  # pyserial raises OSError, termios.error or worse once the device has gone
                log.info("The LED port has failed.", exc_info=True)
                self._report("The LEDs are unplugged. The game goes on, and they will catch up when they are back.")
            self._closed.wait(RETRY_S)

    def _feed(self, port: serial.Serial) -> None:
        sent, sent_at = b"", 0.0
        while not self._closed.is_set():
            frame = self._painted()
            port.reset_input_buffer()  # greetings and noise; this also fails as soon as the device has gone
            if frame != sent or time.monotonic() - sent_at > REPEAT_S:
                sent, sent_at = frame if self._send(port, frame) else b"", time.monotonic()
            time.sleep(frame_time_s(frame, port.baudrate))
        self._send(port, self._dark)
        time.sleep(frame_time_s(self._dark, port.baudrate))

    def _painted(self) -> bytes:
        """Dark for as long as the show fails, so that the strip tells nothing that is no longer true."""
        try:
            frame = self._next_frame()
        except Exception:
            if not self._show_fails:
                log.exception(_SHOW_FAILS)
            self._show_fails = True
            return self._dark
        self._show_fails, self._dark = False, frame[:HEADER_BYTES].ljust(len(frame), b"\0")
        return frame

    def _send(self, port: serial.Serial, frame: bytes) -> bool:
        try:
            if getattr(port, "out_waiting", 0):  # the last frame has not left yet
                return False
            port.write(frame)
        except serial.SerialTimeoutException:
            with suppress(NotImplementedError):
                port.reset_output_buffer()
            self._report("The LED controller is not taking its frames. Unplug it, and plug it in again.")
            return False
        self._has_worked = True
        self._report(None)
        return True

    def _report(self, trouble: str | None) -> None:
        if trouble != self._port_trouble and not self._closed.is_set():
            log.warning("%s", trouble or "The LEDs are connected.")
        self._port_trouble, self.connected = trouble, trouble is None
        self._settled.set()
