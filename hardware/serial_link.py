"""Feeds a controller over a serial port, whatever happens to the port."""

from __future__ import annotations

import logging
import time
from collections.abc import Callable
from contextlib import suppress

import serial

from hardware.errors import LinkError
from hardware.link import REPEAT_S, SHORTEST_FRAME_S, Link
from hardware.ports import Finder

log = logging.getLogger(__name__)

# An Arduino is deaf for 30 microseconds an LED while it lights them. After that it takes a pause for a frame's end.
_LATCH_S, _PAUSE_S = 30e-6, 0.012
_BITS_PER_BYTE = 10
RETRY_S = 0.1
_UNPLUGGED = LinkError("The LEDs are unplugged. The game goes on, and they will catch up when they are back.")
_STALLED = LinkError("The LED controller is not taking its frames. Unplug it, and plug it in again.")


def frame_time_s(frame: bytes, baud: int) -> float:
    return max(SHORTEST_FRAME_S, len(frame) * (_BITS_PER_BYTE / baud + _LATCH_S / 3) + _PAUSE_S)


class SerialLink(Link):
    def __init__(self, finder: Finder, next_frame: Callable[[], bytes], after: Link | None = None) -> None:
        super().__init__(next_frame, after)
        self.finder = finder
        self._has_worked = False

    def _serve(self) -> None:
        while not self._closed.is_set():
            try:
                with self.finder.connect() as port:
                    self._feed(port)
            except LinkError as error:
                self._report(self._port_trouble if self._has_worked else error)  # an unplugging is told once
            except Exception:  # pyserial raises OSError, termios.error or worse once the device has gone
                log.info("The LED port has failed.", exc_info=True)
                self._report(_UNPLUGGED)
            self._closed.wait(RETRY_S)

    def _feed(self, port: serial.Serial) -> None:
        sent = b""
        sent_at = 0.0
        while not self._closed.is_set():
            frame = self._painted()
            port.reset_input_buffer()  # greetings and noise; this also fails as soon as the device has gone
            if frame != sent or time.monotonic() - sent_at > REPEAT_S:
                sent = frame if self._send(port, frame) else b""
                sent_at = time.monotonic()
            time.sleep(frame_time_s(frame, port.baudrate))
        self._send(port, self._dark)
        time.sleep(frame_time_s(self._dark, port.baudrate))

    def _send(self, port: serial.Serial, frame: bytes) -> bool:
        try:
            if getattr(port, "out_waiting", 0):  # the last frame has not left yet
                return False
            port.write(frame)
        except serial.SerialTimeoutException:
            with suppress(NotImplementedError):
                port.reset_output_buffer()
            self._report(_STALLED)
            return False
        self._has_worked = True
        self._report(None)
        return True
