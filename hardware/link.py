"""Keeps a controller fed from a thread of its own, whatever happens to the way there."""

from __future__ import annotations

import logging
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Self

from hardware.adalight import HEADER_BYTES
from hardware.errors import LinkError

log = logging.getLogger(__name__)

# WLED goes back to its own effect after 2.5 s without a frame.
REPEAT_S = 0.5
SHORTEST_FRAME_S = 1 / 25
_CLOSING_S = 1.5
_SHOW_FAILS = LinkError("The LEDs are dark because of a fault in the referee, not in their wiring. The game goes on.")


class Link(ABC):
    """The way to one controller. The lights go off when it is closed.

    It asks for a frame only when it can send one, so none is ever stale.
    """

    def __init__(self, next_frame: Callable[[], bytes], after: Link | None = None) -> None:
        """Makes a link for Adalight frames.

        It begins once the link that it comes `after` has let go of its controller.
        """
        self._next_frame = next_frame
        self._after = after
        self._port_trouble: LinkError | None = None
        self.connected = self._show_fails = False
        self._dark = b""
        self._settled = threading.Event()
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._work, name="leds", daemon=True)

    def __enter__(self) -> Self:
        self.open()
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
        self.wait_until_dark()

    @property
    def trouble(self) -> LinkError | None:
        """Why the strip does not show the game, if it does not."""
        return self._port_trouble or (_SHOW_FAILS if self._show_fails else None)

    def open(self) -> None:
        self._thread.start()

    def close(self) -> None:
        """Closes the link without waiting, and leaves it to its thread to put the lights out."""
        self._closed.set()

    def wait(self, patience_s: float) -> bool:
        """Waits until the first try to connect is over, and says whether it is connected."""
        self._settled.wait(patience_s)
        return self.connected

    def wait_until_dark(self) -> None:
        self._thread.join(_CLOSING_S)

    @abstractmethod
    def _serve(self) -> None:
        """Sends frames until the link is closed, and then a dark one."""

    def _work(self) -> None:
        if self._after:
            self._after.wait_until_dark()
            self._after = None
        self._serve()

    def _painted(self) -> bytes:
        """Gives the next frame: a dark one while the show fails, so that the strip tells nothing that is not true."""
        try:
            frame = self._next_frame()
        except Exception:
            if not self._show_fails:
                log.exception(_SHOW_FAILS)
            self._show_fails = True
            return self._dark
        self._show_fails = False
        self._dark = frame[:HEADER_BYTES].ljust(len(frame), b"\0")
        return frame

    def _report(self, trouble: LinkError | None) -> None:
        """Notes how the way to the controller stands, and logs any change."""
        if str(trouble) != str(self._port_trouble) and not self._closed.is_set():
            log.warning("%s", trouble or "The LEDs are connected.")
        self._port_trouble = trouble
        self.connected = trouble is None
        self._settled.set()
