"""Perfect play in the classic game."""

from __future__ import annotations

import importlib.util
import json
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from referee.errors import RefereeError
from referee.rules import CELLS, COLUMNS, Ply, write_plies
from referee.words import Message

Scores = tuple[int | None, ...]  # of a drop in each column, for the side to move; None where it is full

HOW_TO_GET_IT = Message(
    'Perfect play needs the optional solver (AGPL-3.0). In the project\'s folder: pip install ".[analysis]"'
)


class SolverError(RefereeError):
    pass


def solver_is_installed() -> bool:
    return importlib.util.find_spec("bitbully") is not None


class Solver:
    """The solver's process, which starts when it is first asked. Threads take turns at it."""

    def __init__(self) -> None:
        self._worker: subprocess.Popen[str] | None = None
        self._lock = threading.Lock()

    def scores(self, plies: Sequence[Ply]) -> Scores:
        """Scores each column after these plies, which must be legal and have made no line. Raises `SolverError`."""
        if len(plies) == len(CELLS):
            return (None,) * len(COLUMNS)
        with self._lock:
            worker = self._worker = self._worker or _start_worker()
            with suppress(OSError, ValueError):
                print(write_plies(plies), file=worker.stdin, flush=True)
                return tuple(json.loads(worker.stdout.readline() if worker.stdout else ""))
        self.close()
        raise SolverError(Message("The solver has stopped. It needs about 200 MB of free memory; try again."))

    def close(self) -> None:
        worker = self._worker
        self._worker = None
        if worker:
            with suppress(OSError), worker:
                worker.kill()


def _start_worker() -> subprocess.Popen[str]:
    if not solver_is_installed():
        raise SolverError(HOW_TO_GET_IT)
    command = [sys.executable, "-P", str(Path(__file__).with_name("worker.py"))]
    return subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    )
