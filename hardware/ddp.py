"""Feeds WLED over the network, by the Distributed Display Protocol: a header of ten bytes, and then the colours."""

from __future__ import annotations

import itertools
import math
import socket
import struct
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from urllib.parse import urlsplit

from hardware.adalight import HEADER_BYTES
from hardware.errors import LinkError
from hardware.link import REPEAT_S, SHORTEST_FRAME_S, Link

SCHEME, PORT = "ddp://", 4048
_HEADER = struct.Struct(">BBBBIH")  # flags, sequence number, kind of data, destination, offset, length
_VERSION_1, _PUSH, _RGB_8_BITS, _DISPLAY = 0x40, 0x01, 0x0B, 1
_SEQUENCE = range(1, 16)
_REFUSAL_S = 2.5  # a computer tells of a closed port about once a second, however often it is sent to
_KNOCK_S, _KNOCK_EVERY_S = 4.0, 5.0  # Windows takes 2 s to believe a refusal
_LOOK_UP_AGAIN_S = 10.0  # a router may have given the name another address
_DARK_FRAMES = 3  # a packet may be lost
_BAD_ADDRESS = LinkError(
    "That is no address for the LEDs. Give WLED's, as in ddp://192.168.1.9 or ddp://wled.local:4048"
)


def is_ddp(port: str) -> bool:
    return port.lower().startswith(SCHEME)


def address_of(url: str) -> tuple[str, int]:
    """Gives the host and the port of `ddp://HOST[:PORT]`. Raises `ValueError`."""
    with suppress(ValueError):
        parts = urlsplit(url)
        host = (parts.hostname or "").encode("idna").decode()
        if host.replace(".", "").replace("-", "").replace("_", "").isalnum() and parts.port != 0:
            return host, parts.port or PORT
    raise ValueError(str(_BAD_ADDRESS))


def packet_of(frame: bytes, sequence: int) -> bytes:
    """Makes one packet of an Adalight frame. A packet has room for 480 LEDs, which is more than any layout has."""
    levels = frame[HEADER_BYTES:]
    return _HEADER.pack(_VERSION_1 | _PUSH, sequence, _RGB_8_BITS, _DISPLAY, 0, len(levels)) + levels


def is_there(address: tuple[str, int]) -> bool:
    """Says whether any device has that address. WLED never answers a frame, but it refuses a TCP connection at once."""
    try:
        socket.create_connection(address, _KNOCK_S).close()
    except OSError as error:
        return isinstance(error, ConnectionError)
    return True


def _absent(host: str) -> LinkError:
    return LinkError(
        "WLED does not answer at {host}. Check that it is on, and on this network. The game goes on.", host=host
    )


def _not_wled(host: str) -> LinkError:
    return LinkError(
        "Nothing takes the LEDs' frames at {host}. Check that it is WLED's address. The game goes on.", host=host
    )


class DdpLink(Link):
    """A link to WLED.

    It sends its frames whether or not the controller seems to be there, since that is only a guess.
    """

    def __init__(self, url: str, next_frame: Callable[[], bytes], after: Link | None = None) -> None:
        super().__init__(next_frame, after)
        self._url = url
        self._sequence = itertools.cycle(_SEQUENCE)
        self._is_absent = False

    def _serve(self) -> None:
        try:
            address = address_of(self._url)
        except ValueError:
            self._report(_BAD_ADDRESS)
            return
        threading.Thread(target=self._keep_knocking, args=(address,), name="leds' address", daemon=True).start()
        while not self._closed.is_set():
            try:
                with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as line:
                    line.connect(address)
                    line.setblocking(False)
                    self._feed(line, address[0])
            except OSError:  # the name is unknown, or this computer is on no network
                self._report(_absent(address[0]))
                self._closed.wait(REPEAT_S)

    def _keep_knocking(self, address: tuple[str, int]) -> None:
        while not self._closed.is_set():
            self._is_absent = not is_there(address)
            self._closed.wait(_KNOCK_EVERY_S)

    def _feed(self, line: socket.socket, host: str) -> None:
        sent = b""
        sent_at = 0.0
        refused_at = -math.inf
        opened_at = time.monotonic()
        while not self._closed.is_set():
            frame = self._painted()
            now = time.monotonic()
            if self._port_trouble and now - opened_at > _LOOK_UP_AGAIN_S:
                return
            try:
                if frame != sent or now - sent_at > REPEAT_S:
                    sent = frame
                    sent_at = now
                    line.send(packet_of(frame, next(self._sequence)))
                time.sleep(SHORTEST_FRAME_S)
                line.recv(1)  # which raises any refusal that has come back
            except BlockingIOError:
                pass
            except ConnectionError:
                refused_at = now
            if now - refused_at < _REFUSAL_S:
                self._report(_not_wled(host))
            else:
                self._report(_absent(host) if self._is_absent else None)
        for _ in range(_DARK_FRAMES):
            line.send(packet_of(self._dark, next(self._sequence)))
