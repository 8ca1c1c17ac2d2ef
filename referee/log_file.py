"""`referee.log` in the data folder: what went wrong, with its traceback, and how each live run went."""

from __future__ import annotations

import logging
import re
import threading
from io import TextIOWrapper
from logging.handlers import RotatingFileHandler
from pathlib import Path

log = logging.getLogger(__name__)

_MOST_BYTES, _OLDER_FILES = 1_000_000, 2
_REPEAT_S = 60
_PACKAGES = ("calibration", "hardware", "referee", "vision")
# Cameras take their password before the host, in the path or in the query. The host's key is in a query.
_URL = re.compile(r"(?:(\w+://)(?:\S*@)?|\b\w+:\S*@)([^/\s?#]*)\S*")


class LogFile(RotatingFileHandler):
    """No file is made until there is something to write."""

    def __init__(self, folder: Path) -> None:
        path = log_files(folder)[0]
        super().__init__(path, "a", _MOST_BYTES, _OLDER_FILES, encoding="utf-8", delay=True, errors="replace")
        self.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
        self.setLevel(logging.ERROR)

    def format(self, record: logging.LogRecord) -> str:
        return without_secrets(super().format(record))

    def handleError(self, record: logging.LogRecord) -> None:  # noqa: N802
        """A full disk is told of by the recorder, in one line."""

    def _open(self) -> TextIOWrapper:
        Path(self.baseFilename).parent.mkdir(parents=True, exist_ok=True)
        return super()._open()


class Repeats(logging.Filter):
    """A fault that comes with every picture is let through once a minute."""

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
        handler.addFilter(Repeats())
    logging.basicConfig(handlers=handlers)
    threading.excepthook = _log_thread_fault


def log_everything() -> None:
    """For a live run. Any other command logs only its faults."""
    for package in _PACKAGES:
        logging.getLogger(package).setLevel(logging.INFO)
    for handler in logging.root.handlers:
        if isinstance(handler, LogFile):
            handler.setLevel(logging.INFO)


def log_files(folder: Path) -> list[Path]:
    """The newest first."""
    return [folder / "referee.log", *(folder / f"referee.log.{age + 1}" for age in range(_OLDER_FILES))]


def without_secrets(text: str) -> str:
    return _URL.sub(r"\1\2", text)


def _log_thread_fault(fault: threading.ExceptHookArgs) -> None:
    log.error("The %s thread has failed.", fault.thread and fault.thread.name, exc_info=fault.exc_value)
