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


class WorkerError(Exception):
    """The process has met a fault, or has died. The log says where."""


def in_own_process(work: Callable[[], _Result], patience_s: float | None = None) -> _Result:
    """Gives the result of `work`, which is pickled. A `RefereeError` comes back as it is; all else is a fault.

    It has the usual priority, since somebody waits for it. At a low one, a busy computer would take ten times as long.
    """
    command = [sys.executable, "-P", "-m", __name__]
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


def _main() -> None:
    try:
        result = pickle.load(sys.stdin.buffer)()
    except RefereeError as refusal:
        result = refusal
    except Exception as fault:  # its text may hold a name, which the log may not
        place = "".join(traceback.format_tb(fault.__traceback__)) + type(fault).__name__
        sys.stdout.buffer.write(place.encode(errors="replace"))  # Windows' own encoding may lack a letter of a path
        sys.exit(1)
    pickle.dump(result, sys.stdout.buffer)


if __name__ == "__main__":
    _main()
