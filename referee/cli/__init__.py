"""The `referee` command."""

from __future__ import annotations

import io
import os
import signal
import sys
from collections.abc import Sequence

from referee.cli.arguments import parse


def main(argv: Sequence[str] | None = None) -> int:
    args = parse(argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # an old console must not choke on a player's name
    # The arrays are small, and idle worker threads spin. This must be set before NumPy loads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        from referee.cli import commands  # noqa: PLC0415 (so that --help is instant)

        return commands.run(args)
    except KeyboardInterrupt:
        return 0
    except BrokenPipeError:  # as after `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
