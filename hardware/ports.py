"""Finds the controller's serial port, and finds it again under another name, without troubling other devices."""

from __future__ import annotations

import errno
import os
import re
import time
from contextlib import suppress
from dataclasses import dataclass

import serial
from serial.tools import list_ports

from hardware.adalight import MAGIC
from hardware.errors import LinkError

AUTO = "auto"
# Opening the port resets an Arduino, whose bootloader then listens for 1.4 s. A greeting ends the wait early.
RESET_S = 1.6
# A port that is not known must greet within this: WLED and the usual sketches do so as they start.
GREETING_S = 3.0
_WRITE_S = _ANSWER_S = 0.5
_GREETING = re.compile(MAGIC + rb"[\r\n]")
_WLED_VERSION = re.compile(rb"WLED \d")
# Arduino's own boards, the CH340, CP210x and FT232 adapters of their copies, and Espressif's chips.
_LIKELY_USB_IDS = frozenset(
    {
        "2341:0043",
        "2341:0001",
        "2a03:0043",
        "2341:0042",
        "2341:8036",
        "1a86:7523",
        "10c4:ea60",
        "0403:6001",
        "303a:1001",
    }
)


@dataclass(frozen=True)
class UsbPort:
    name: str
    usb_id: str
    description: str
    device: str  # the same for the same board whatever its port is called: its serial number, or else its socket

    @property
    def likely(self) -> bool:
        return self.usb_id in _LIKELY_USB_IDS


def usb_ports() -> list[UsbPort]:
    try:
        found = [(f"{port.vid:04x}:{port.pid:04x}", port) for port in list_ports.comports() if port.vid and port.pid]
    except (OSError, TypeError, ValueError):  # unplugged while it was being listed
        return []
    return [
        UsbPort(port.device, usb_id, port.description, f"{usb_id} {port.serial_number or port.location}")
        for usb_id, port in found
    ]


def open_port(name: str, baud: int) -> serial.Serial:
    try:
        port: serial.Serial = serial.serial_for_url(name, baud, timeout=0.05, write_timeout=_WRITE_S, exclusive=True)
    except (OSError, ValueError, KeyError, TypeError) as error:  # each of pyserial's URL handlers fails in its own way
        raise _why_not(name, error) from None
    return port


class Finder:
    def __init__(self, wanted: str, baud: int, known_device: str | None = None) -> None:
        self._wanted = wanted
        self._baud = baud
        self.device = known_device if wanted == AUTO else None  # of the board that was last used
        self._bystanders: set[UsbPort] | None = None  # those that were plugged in beside it
        self._strangers: set[UsbPort] = set()  # those that did not greet: each opening would reset them again

    def connect(self) -> serial.Serial:
        """Gives a port that is ready for frames. Raises `LinkError`."""
        present = usb_ports()
        self._strangers &= set(present)
        known = next((port.name for port in present if self._is_ours(port)), None)
        if known or (self._wanted != AUTO and not self.device):
            port = open_port(known or self._wanted, self._baud)
            _listen(port, _GREETING, 0 if "://" in (known or self._wanted) else RESET_S)
        else:
            port = self._listen_round(present)
        ours = next((each for each in present if each.name in (port.port, os.path.realpath(port.port or ""))), None)
        self.device = ours.device if ours else None
        self._bystanders = set(present) - {ours}
        return port

    def _is_ours(self, port: UsbPort) -> bool:
        """Whether a port is our board's. One of the same make that turns up after ours has gone is ours, moved."""
        arrived = self._bystanders is not None and port not in self._bystanders
        return self.device is not None and (
            port.device == self.device or (arrived and self.device.startswith(port.usb_id))
        )

    def _listen_round(self, present: list[UsbPort]) -> serial.Serial:
        if self._wanted != AUTO:
            raise LinkError("The LED controller on {port} is unplugged. Plug it in again.", port=self._wanted)
        refusal = None
        for candidate in (each for each in present if each.likely and each not in self._strangers):
            try:
                port = open_port(candidate.name, self._baud)
            except LinkError as error:
                refusal = error
                continue
            if _is_controller(port):
                return port
            port.close()
            self._strangers.add(candidate)
        raise refusal or _none_found(present)


def _none_found(present: list[UsbPort]) -> LinkError:
    if not present:
        return LinkError("No LED controller has made itself known. Plug it in.")
    return LinkError(
        "No LED controller has made itself known. If it is one of {ports}, name it once: referee leds test PORT",
        ports=", ".join(port.name for port in present),
    )


def _is_controller(port: serial.Serial) -> bool:
    """Whether a controller is on this port. WLED greets only as it boots, so a silent port is asked its version."""
    heard = _listen(port, _GREETING, GREETING_S) or _listen(port, _WLED_VERSION, _ANSWER_S, ask=b"v")
    return bool(_GREETING.search(heard) or _WLED_VERSION.search(heard))


def _listen(port: serial.Serial, awaited: re.Pattern[bytes], patience_s: float, ask: bytes = b"") -> bytes:
    heard = b""
    deadline = time.monotonic() + patience_s
    with suppress(OSError):  # the first frame will tell of it
        if ask:
            port.write(ask)
        while time.monotonic() < deadline and not awaited.search(heard):
            heard += port.read(256)
    return heard


def forbidden(name: str) -> LinkError:
    return LinkError(
        "The LED port {port} is not open to this user. Try: sudo usermod -aG dialout $USER, then log in again.",
        port=name,
    )


def _why_not(name: str, error: Exception) -> LinkError:
    code = getattr(error, "errno", None)
    text = str(error)
    # Windows says "Access is denied" of a port that is in use, and gives no number.
    if code in (errno.EBUSY, errno.EAGAIN) or "PermissionError" in text:
        return LinkError("The LED port {port} is busy. Close the Arduino IDE, or whatever else has it open.", port=name)
    if code in (errno.EACCES, errno.EPERM):
        return forbidden(name)
    if code == errno.ENOENT or "FileNotFoundError" in text:
        return LinkError(
            "There is no LED port {port}. Plug the controller in, or try: referee leds test auto", port=name
        )
    return LinkError(
        "The LED port {port} can't be opened ({cause}). Give a serial port, auto or a pyserial URL.",
        port=name,
        cause=text,
    )
