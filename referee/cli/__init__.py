"""The `referee` command. Each subcommand is loaded only when it is run."""

from __future__ import annotations

import importlib
import logging
import os
import signal
from argparse import Namespace
from collections.abc import Sequence
from typing import NoReturn

from referee.cli.arguments import parse
from referee.cli.printing.output_stream import output_streams
from referee.cli.printing.text import StderrHandler, complain_of
from referee.errors import RefereeError
from referee.home import home
from referee.log_file import LogFile, start_logging
from referee.records.folder import DataFolder
from referee.words import Message

log = logging.getLogger(__name__)

_NO_MEMORY = Message("There is not enough memory for that. Close other programs, or give a smaller file.")


class Terminated(KeyboardInterrupt):
    """The system has asked the referee to stop, as it does when a battery runs out. Nobody at the board has."""


def main(argv: Sequence[str] | None = None) -> int:
    """Runs the command that the arguments name, and gives its exit status."""
    args = parse(argv)
    start_logging(LogFile(home()), StderrHandler(logging.WARNING))
    signal.signal(signal.SIGTERM, _terminate)
    with output_streams() as output:
        status = _status_of(args)
    return status or int(output.error is not None and not isinstance(output.error, BrokenPipeError))


def _status_of(args: Namespace) -> int:
    """Runs the command, and turns whatever stops it into one line and an exit status."""
    try:
        return _run(args)
    except (KeyboardInterrupt, BrokenPipeError):  # the second as after `| head`
        return 0
    except MemoryError:
        complain_of(MemoryError(_NO_MEMORY))
    except Exception as error:
        log.exception("The referee has met a fault of its own, and has stopped: %r.", error)
    return 1


def _run(args: Namespace) -> int:
    # The pictures and arrays are small, and idle worker threads spin. The first must be set before NumPy loads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    import cv2  # noqa: PLC0415 (so that --help is instant)

    from vision import SourceError  # noqa: PLC0415

    cv2.setNumThreads(1)
    try:
        if args.command != "doctor":  # which changes nothing
            _finish_any_restore()
        return int(importlib.import_module(f"referee.cli.commands.{args.command}").run(args))
    except (SourceError, RefereeError) as error:
        log.info("Stopped: %s", error)
        complain_of(error)
        return 1


def _finish_any_restore() -> None:
    """Sees to it that no command reads the settings of one data folder and the records of another."""
    if DataFolder(home()).has_unfinished_restore:
        from referee.records.restoring import finish_restore  # noqa: PLC0415 (it is slow to load)

        finish_restore(home())


def _terminate(*_: object) -> NoReturn:
    raise Terminated
