"""Tells a match or an event at which a referee is at work from one whose referee has died."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from referee.records.locks import acquire, locked

if TYPE_CHECKING:
    from filelock import BaseFileLock

_GATE_S = 2.0  # it is held for a millisecond, unless its holder has been suspended


class Claims:
    """A lock file for each match or event that a referee is at work on.

    A lock can only be tested by taking it. So all go through one gate, and no claim ever meets a test.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._held: dict[str, BaseFileLock] = {}

    def take(self, uid: str) -> bool:
        """Claim a match or an event, and say whether that could be done."""
        with self._gate():
            if lock := self._lock(uid):
                self._held[uid] = lock
        return lock is not None

    def release(self, uid: str) -> None:
        if uid in self._held:
            with self._gate():
                self._unlock(uid, self._held.pop(uid))

    def is_taken(self, uid: str) -> bool:
        """Say whether a living referee has claimed this uid. A dead one's claim is cleared away."""
        if uid not in self._held and not os.path.exists(self._folder / uid):
            return False
        with self._gate():
            if lock := self._lock(uid):
                self._unlock(uid, lock)
        return lock is None

    def taken(self) -> set[str]:
        """Give all that living referees have claimed."""
        return {path.name for path in self._folder.glob("[!.]*") if self.is_taken(path.name)}

    def _lock(self, uid: str) -> BaseFileLock | None:
        with suppress(TimeoutError):
            return None if uid in self._held else acquire(self._folder / uid, 0)
        return None

    def _unlock(self, uid: str, lock: BaseFileLock) -> None:
        lock.release()
        with suppress(OSError):
            (self._folder / uid).unlink()

    @contextmanager
    def _gate(self) -> Iterator[None]:
        with ExitStack() as stack:
            with suppress(TimeoutError):
                stack.enter_context(locked(self._folder / ".gate", _GATE_S))
            yield
