"""Standard output and error, which may be full, closed, or stopped with Ctrl-S, and must never hold up the judge."""

from __future__ import annotations

import errno
import io
import logging
import os
import sys
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import TYPE_CHECKING, BinaryIO, TextIO

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

log = logging.getLogger(__name__)

_LAST_LINES_S = 2.0


class OutputStream(io.RawIOBase):
    """A standard stream that can be written to in the background, and that survives its own failure.

    What can't be written is told of once, and dropped. But a reader that has gone, as `head` does, ends the run.
    """

    def __init__(self, target: BinaryIO | None) -> None:
        self._target = target
        self.error: OSError | None = None
        self._waiting: deque[bytes] = deque()
        self._news = threading.Condition()
        self._in_background = False

    @property
    def behind(self) -> bool:
        return bool(self._waiting)

    def writable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return bool(self._target and self._target.isatty())

    def fileno(self) -> int:
        return self._target.fileno() if self._target else super().fileno()

    def write(self, content: ReadableBuffer) -> int:
        piece = bytes(content)
        if self._in_background and not self.error:
            with self._news:
                self._waiting.append(piece)
                self._news.notify_all()
        else:
            self._send(piece)
        if isinstance(self.error, BrokenPipeError) and self._target:
            self._target = None
            raise self.error
        return len(piece)

    def write_in_background(self) -> None:
        if not self._in_background:
            self._in_background = True
            threading.Thread(target=self._keep_sending, name="output", daemon=True).start()

    def catch_up(self) -> None:
        """Waits a short while for what is still to be written."""
        with self._news:
            self._news.wait_for(lambda: not self._waiting, _LAST_LINES_S)

    def _keep_sending(self) -> None:
        while True:
            with self._news:
                self._news.wait_for(lambda: self._waiting)
            self._send(self._waiting[0])
            with self._news:
                self._waiting.popleft()
                self._news.notify_all()

    def _send(self, piece: bytes) -> None:
        try:
            while piece and not self.error:
                if self._target is None:
                    raise OSError(errno.EBADF, "it is closed")
                piece = piece[self._target.write(piece) or 0 :]
        except OSError as error:
            self.error = error
            if self is _streams[0] and not isinstance(error, BrokenPipeError):
                log.warning("The output can't be written: %s. Send it somewhere else.", error.strerror)


_streams: list[OutputStream] = []  # standard output's, then standard error's


@contextmanager
def output_streams() -> Iterator[OutputStream]:
    """Puts an `OutputStream` behind standard output and standard error, and gives that of standard output."""
    output, errors = map(_wrapped, (sys.stdout, sys.stderr))
    try:
        with redirect_stdout(output), redirect_stderr(errors):
            yield _streams[0]
    finally:
        for stream, raw in zip((output, errors), _streams, strict=True):
            with suppress(BrokenPipeError):
                stream.flush()
            raw.catch_up()
        _streams.clear()


def never_wait_for_a_reader() -> None:
    """Moves the writing to background threads, as a live run needs. A film can wait."""
    for raw in _streams:
        raw.write_in_background()


def reader_is_behind() -> bool:
    return any(raw.behind for raw in _streams)


def _wrapped(stream: TextIO | None) -> TextIO:
    """Gives a text stream that writes to the same place through an `OutputStream`.

    It goes past the stream's own buffer, whose lock a thread that is stuck would hold at exit.
    """
    raw = OutputStream(getattr(stream.buffer, "raw", stream.buffer) if stream else None)
    _streams.append(raw)
    encoding = "utf-8" if stream is None or _has_only_a_code_page(stream) else stream.encoding
    # An old console must not choke on a player's name.
    return io.TextIOWrapper(raw, encoding, errors="replace", line_buffering=True)  # type: ignore[type-var]


def _has_only_a_code_page(stream: TextIO) -> bool:
    """Says whether it is a pipe or a file on Windows, for which Python picks an encoding that lacks most letters."""
    return sys.platform == "win32" and not stream.isatty() and "PYTHONIOENCODING" not in os.environ
