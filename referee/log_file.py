"""`referee.log` in the data folder: what went wrong, with its traceback, and how each live run went.

It holds no player's name and no event's title, so that a deletion has nothing to take out of it. Of a message it has
the fixed words, and only such arguments as can't be one. Of an exception it has the place and the type.
"""

from __future__ import annotations

import copy
import logging
import re
import threading
import traceback
from collections.abc import Iterator, Mapping
from enum import Enum
from io import TextIOWrapper
from logging.handlers import RotatingFileHandler
from numbers import Number
from pathlib import Path

log = logging.getLogger(__name__)

_MOST_BYTES, _OLDER_FILES = 1_000_000, 2
_REPEAT_S = 60
_PACKAGES = ("calibration", "hardware", "referee", "vision")
# Cameras take their password before the host, in the path or in the query. The host's key is in a query.
_URL = re.compile(r"(?:(\w+://)(?:\S*@)?|\b\w+:\S*@)([^/\s?#]*)\S*")
# These know nothing of players or events, so all that they say is logged.
_NAMELESS_PACKAGES = ("calibration", "hardware", "vision")
_LEFT_OUT = "[left out]"
_LINE_WITH_NAMES = re.compile(rb"^\d{4}-\d\d-\d\d \d\d:", re.MULTILINE)  # as earlier versions began each


class Nameless(str):
    """Text that can hold no name or title, and so may go into the log."""


class _NamelessFormatter(logging.Formatter):
    default_time_format = "%Y-%m-%dT%H:%M:%S"

    def format(self, record: logging.LogRecord) -> str:
        record = copy.copy(record)  # the terminal gets it whole
        record.exc_text = None
        if not record.name.startswith(_NAMELESS_PACKAGES):
            arguments = record.args or ()
            record.msg = record.msg if isinstance(record.msg, str) else _nameless(record.msg)
            if isinstance(arguments, Mapping):
                record.args = None
            else:
                record.args = tuple(map(_nameless, arguments))
        return without_secrets(super().format(record))

    def formatException(self, exc_info: tuple[object, BaseException | None, object]) -> str:  # noqa: N802
        return "\n".join(_traceback_of(exc_info[1], set()))


class LogFile(RotatingFileHandler):
    """The log's handler. It makes no file until there is something to write."""

    def __init__(self, folder: Path) -> None:
        path = log_files(folder)[0]
        super().__init__(path, "a", _MOST_BYTES, _OLDER_FILES, encoding="utf-8", delay=True, errors="replace")
        self.setFormatter(_NamelessFormatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
        self.setLevel(logging.ERROR)

    def handleError(self, record: logging.LogRecord) -> None:  # noqa: N802
        """Does nothing, since a full disk is told of by the recorder, in one line."""

    def _open(self) -> TextIOWrapper:
        Path(self.baseFilename).parent.mkdir(parents=True, exist_ok=True)
        return super()._open()


class RepeatFilter(logging.Filter):
    """Lets a fault that comes with every picture through once a minute."""

    def __init__(self) -> None:
        super().__init__()
        self._told_at: dict[object, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if record.exc_info:
            fault = (record.getMessage(), record.exc_info[0])
            if record.created - self._told_at.get(fault, 0) < _REPEAT_S:
                return False
            self._told_at[fault] = record.created
        return True


def start_logging(*handlers: logging.Handler) -> None:
    for handler in handlers:
        handler.addFilter(RepeatFilter())
    logging.basicConfig(handlers=handlers)
    threading.excepthook = _log_thread_fault


def log_everything() -> None:
    """Logs all that happens, as a live run does. Any other command logs only its faults."""
    for package in _PACKAGES:
        logging.getLogger(package).setLevel(logging.INFO)
    for handler in logging.root.handlers:
        if isinstance(handler, LogFile):
            handler.setLevel(logging.INFO)


def log_files(folder: Path) -> list[Path]:
    """Gives the paths of the log's files, the newest first."""
    return [folder / "referee.log", *(folder / f"referee.log.{age + 1}" for age in range(_OLDER_FILES))]


def empty_logs_with_names(folder: Path) -> None:
    """Empty each file in which an earlier version has written. Raises `OSError`."""
    for path in log_files(folder):
        if path.exists() and has_names(path):
            path.write_bytes(b"")  # in place, since a live run may be adding to it


def has_names(path: Path) -> bool:
    """Says whether an earlier version, which logged names, has written in this file. Raises `OSError`."""
    return bool(_LINE_WITH_NAMES.search(path.read_bytes()))


def without_secrets(text: str) -> str:
    return _URL.sub(r"\1\2", text)


def _nameless(value: object) -> object:
    if isinstance(value, BaseException):
        kind = type(value)
        if kind.__module__.startswith(_NAMELESS_PACKAGES):
            return f"{kind.__name__}: {value}"
        return f"{kind.__name__}: {value.strerror if isinstance(value, OSError) else _LEFT_OUT}"
    return value if isinstance(value, Nameless | Number | Enum | None) else _LEFT_OUT


def _traceback_of(error: BaseException | None, told: set[int]) -> Iterator[str]:
    """Give the lines of an exception's traceback, after those of the exceptions that led to it."""
    if error is None or id(error) in told:
        return
    told.add(id(error))
    for earlier in error.exceptions if isinstance(error, BaseExceptionGroup) else ():
        yield from _traceback_of(earlier, told)
    yield from _traceback_of(error.__cause__ or error.__context__, told)
    yield "Traceback (most recent call last):"
    yield from (frame.rstrip() for frame in traceback.format_tb(error.__traceback__))
    yield str(_nameless(error))


def _log_thread_fault(fault: threading.ExceptHookArgs) -> None:
    log.error("The %s thread has failed.", Nameless(fault.thread and fault.thread.name), exc_info=fault.exc_value)
