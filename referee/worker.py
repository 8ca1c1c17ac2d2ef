"""Does one long computation in a process of its own, so that no call waits for Python's lock."""

from __future__ import annotations

import logging
import pickle
import subprocess
import sys
import traceback
from collections.abc import Callable
from typing import TypeVar

from referee.errors import RefereeError
from referee.log_file import Nameless

log = logging.getLogger(__name__)

_Result = TypeVar("_Result")

_GIVE_WAY = "--give-way"


class WorkerError(Exception):
    """The process has met a fault, or has died. The log says where."""


def in_own_process(work: Callable[[], _Result], patience_s: float | None = None, *, gives_way: bool = True) -> _Result:
    """Gives the result of `work`, which is pickled. A `RefereeError` comes back as it is; all else is a fault.

    One that `gives_way` has a low priority. On a busy computer it then takes ten times as long, or more.
    """
    command = [sys.executable, "-P", "-m", __name__, *([_GIVE_WAY] if gives_way else [])]
    done = subprocess.run(command, input=pickle.dumps(work), capture_output=True, timeout=patience_s, check=False)
    if done.returncode:
        log.info(
            "A worker has ended with status %d.\n%s", done.returncode, Nameless(done.stdout.decode(errors="replace"))
        )
        raise WorkerError
    result: _Result | RefereeError = pickle.loads(done.stdout)
    if isinstance(result, RefereeError):
        raise result
    return result


def _lower_priority() -> None:
    import psutil  # noqa: PLC0415 (start-up is much of a short film)

    low = getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10)  # the first is Windows'
    psutil.Process().nice(max(low, psutil.Process().nice()) if psutil.POSIX else low)


def _main() -> None:
    if _GIVE_WAY in sys.argv:
        _lower_priority()
    try:
        result = pickle.load(sys.stdin.buffer)()
    except RefereeError as refusal:
        result = refusal
    except Exception as fault:  # its text may hold a name, which the log may not
        print(*traceback.format_tb(fault.__traceback__), type(fault).__name__, sep="")
        sys.exit(1)
    pickle.dump(result, sys.stdout.buffer)


if __name__ == "__main__":
    _main()
