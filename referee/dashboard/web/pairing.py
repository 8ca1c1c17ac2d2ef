"""How a computer with a TV and no keyboard gets its host: the first phone to scan a code on that screen becomes one."""

from __future__ import annotations

import hashlib
import hmac
import secrets
import threading
from contextlib import suppress
from pathlib import Path

from starlette.requests import HTTPConnection

from referee.dashboard.web.network import LOOPBACK
from referee.files import write_whole

_CODE_BYTES = 8


class Pairing:
    """The code that makes a kiosk's host.

    It is not the key, and works once, so a photo of the TV is of no use later.
    """

    def __init__(self, folder: Path, key: str, *, is_kiosk: bool) -> None:
        self._path = folder / "host"
        self._lock = threading.Lock()
        self._mark = hashlib.sha256(key.encode()).hexdigest().encode()  # so that a new key wants a new host
        self.code = secrets.token_hex(_CODE_BYTES) if is_kiosk and not self._is_marked() else None

    def redeem(self, code: str) -> bool:
        """Says whether this is the code on the screen, which is then used up."""
        with self._lock:
            is_right = self.code is not None and hmac.compare_digest(code.encode(errors="replace"), self.code.encode())
            if is_right:
                self.note_host()
            return is_right

    def note_host(self) -> None:
        """Takes the code off the screen for good, since a device has the key."""
        if self.code:
            self.code = None
            with suppress(OSError):  # a new code then shows after a restart
                write_whole(self._path, self._mark)

    def _is_marked(self) -> bool:
        with suppress(OSError):
            return self._path.read_bytes() == self._mark
        return False


def is_own_screen(connection: HTTPConnection) -> bool:
    """Says whether a request comes from the referee's own computer: nobody else can send to its loopback address."""
    return all(end and end[0] == LOOPBACK for end in (connection.scope["server"], connection.scope["client"]))
