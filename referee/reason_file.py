"""Takes the reason why a command has failed to the dashboard that ran it, as words that can still be translated."""

from __future__ import annotations

import os
import pickle
from contextlib import suppress
from pathlib import Path

from referee.words import Words, reason

REASON_FILE = "REFEREE_REASON_FILE"  # the environment variable with which the dashboard asks for it


def leave_reason(error: Exception) -> None:
    """Writes down why the command has failed, if that was asked for."""
    if path := os.environ.get(REASON_FILE):
        with suppress(OSError):  # the page then says only that it has failed
            Path(path).write_bytes(pickle.dumps(reason(error)))


def read_reason(path: Path) -> Words | None:
    """Gives what the command has left, if anything. The file is pickled, so nobody else may be able to write it."""
    with suppress(OSError, EOFError, pickle.UnpicklingError):
        words: Words = pickle.loads(path.read_bytes())
        return words
    return None
