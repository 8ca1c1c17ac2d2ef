"""Tells a match that is being played from one whose referee died: the system frees a dead process's locks."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from filelock import BaseFileLock


class Claims:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._held: dict[str, BaseFileLock] = {}

    def take(self, uid: str) -> bool:
        """False if another referee has it."""
        from filelock import FileLock, Timeout  # noqa: PLC0415 (a film needs none, and start-up is much of one)

        if uid in self._held:
            return False
        lock = FileLock(self._folder / uid, thread_local=False)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            return False
        except OSError:  # a folder that can't be written holds nobody's claims
            return True
        self._held[uid] = lock
        return True

    def release(self, uid: str) -> None:
        if lock := self._held.pop(uid, None):
            lock.release()
            with suppress(OSError):
                (self._folder / uid).unlink()

    def is_taken(self, uid: str) -> bool:
        if not self.take(uid):
            return True
        self.release(uid)
        return False
