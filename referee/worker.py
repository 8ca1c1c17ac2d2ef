"""Does one long computation in a process of its own, at low priority, so that no call waits for Python's lock."""

from __future__ import annotations

import pickle
import subprocess
import sys
from collections.abc import Callable
from typing import TypeVar

from referee.errors import RefereeError

_Result = TypeVar("_Result")


class WorkerError(Exception):
    """The process has met a fault, or has died."""


def in_own_process(work: Callable[[], _Result], patience_s: float | None = None) -> _Result:
    """Gives the result of `work`, which is pickled. A `RefereeError` comes back as it is; all else is a fault."""
    command = [sys.executable, "-P", "-m", __name__]
    done = subprocess.run(command, input=pickle.dumps(work), capture_output=True, timeout=patience_s, check=False)
    if done.returncode:
        raise WorkerError(done.stderr.decode(errors="replace"))
    result: _Result | RefereeError = pickle.loads(done.stdout)
    if isinstance(result, RefereeError):
        raise result
    return result


def _main() -> None:
    import psutil  # noqa: PLC0415 (start-up is much of a short film)

    low = getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10)  # the first is Windows'
    psutil.Process().nice(max(low, psutil.Process().nice()) if psutil.POSIX else low)
    try:
        result = pickle.load(sys.stdin.buffer)()
    except RefereeError as refusal:
        result = refusal
    pickle.dump(result, sys.stdout.buffer)


if __name__ == "__main__":
    _main()
