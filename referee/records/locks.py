"""Locks that hold between threads and processes alike. The system frees those of a process that has died."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from filelock import BaseFileLock

_POLL_S = 0.005


def acquire(path: Path, wait_s: float) -> BaseFileLock:
    """Take the lock, or raise `TimeoutError`. In a folder that can't be written nobody has one, so none is needed."""
    from filelock import FileLock  # noqa: PLC0415 (start-up is much of a short command)

    lock = FileLock(path, thread_local=False)
    try:
        lock.acquire(timeout=wait_s, poll_interval=_POLL_S)
    except TimeoutError:
        raise
    except OSError:
        pass
    return lock


@contextmanager
def locked(path: Path, wait_s: float) -> Iterator[None]:
    """Hold the lock for a block. Raises `TimeoutError`."""
    lock = acquire(path, wait_s)
    try:
        yield
    finally:
        lock.release()
