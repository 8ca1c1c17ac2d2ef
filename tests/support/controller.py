"""An LED controller on a pseudo-terminal. Its decoder shares no code with the referee's encoder. Not for Windows."""

from __future__ import annotations

import os
import select
import threading
import time
from collections import deque
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Self

_KEPT_FRAMES = 500


class Shown(NamedTuple):
    at: float
    colours: list[tuple[int, ...]]


class Controller:
    """`path` is a link to whichever terminal is plugged in, as /dev/serial/by-id has for a USB port."""

    def __init__(self, path: Path, greeting: bytes = b"Ada\n", version: bytes = b"") -> None:
        """`version` is its answer to `v`."""
        self.path, self._greeting, self._version = path, greeting, version
        self.frames: deque[Shown] = deque(maxlen=_KEPT_FRAMES)
        self.received = 0
        self.stalled = False
        self._unplugged = threading.Event()

    def __enter__(self) -> Self:
        self.plug_in()
        return self

    def __exit__(self, *_: object) -> None:
        self.unplug()

    def plug_in(self) -> None:
        self._ours, self._theirs = os.openpty()
        import tty  # noqa: PLC0415 (so that Windows can load the tests that it skips)

        tty.setraw(self._theirs)
        os.set_blocking(self._ours, False)
        self.path.symlink_to(os.ttyname(self._theirs))
        self._unplugged.clear()
        self._thread = threading.Thread(target=self._listen, daemon=True)
        self._thread.start()

    def unplug(self) -> None:
        if not self._unplugged.is_set():
            self.path.unlink()
            self._unplugged.set()
            self._thread.join()
            os.close(self._ours)
            os.close(self._theirs)

    def say(self, noise: bytes) -> None:
        with suppress(BlockingIOError):
            os.write(self._ours, noise)

    def _listen(self) -> None:
        stream, heard = bytearray(), False
        while not self._unplugged.is_set():
            if self.stalled:
                time.sleep(0.01)
            elif select.select([self._ours], [], [], 0.02)[0]:
                data = os.read(self._ours, 4096)
                self.received, heard = self.received + len(data), True
                stream += data
                if data == b"v":
                    self.say(self._version)
                self._decode(stream)
            elif not heard:
                self.say(self._greeting)

    def _decode(self, stream: bytearray) -> None:
        while len(stream) >= 6:
            size = 3 * (int.from_bytes(stream[3:5]) + 1)
            if stream[:3] != b"\x41\x64\x61" or stream[3] ^ stream[4] ^ stream[5] != 0x55:
                del stream[0]
            elif len(stream) < 6 + size:
                return
            else:
                self.frames.append(Shown(time.monotonic(), [tuple(stream[i : i + 3]) for i in range(6, 6 + size, 3)]))
                del stream[: 6 + size]
