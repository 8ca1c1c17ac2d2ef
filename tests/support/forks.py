"""Runs the command in a copy of a process that has done its imports, which are most of a short run."""

import multiprocessing
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from unittest import SkipTest

from referee.cli import main

CAN_FORK = sys.platform == "linux"  # macOS's own libraries do not survive it
_LOADED = [
    __name__,
    "referee.cli.commands.matches",
    "referee.cli.printing.terminal",
    "referee.cli.commands.watch",
    "referee.dashboard.server",
]


class Forked:
    """As much of `Popen` as the tests use. `prepare` is called in the new process."""

    def __init__(self, args, prepare=None):
        if not CAN_FORK:
            raise SkipTest("its stand-ins are put in place after a fork")
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(_LOADED)
        ours, theirs = zip(context.Pipe(duplex=False), context.Pipe(duplex=False), strict=True)
        self._process = context.Process(target=_run, args=(args, dict(os.environ), theirs, prepare), daemon=True)
        self._process.start()
        self.args, self.pid = args, self._process.pid
        self.stdout, self.stderr = (os.fdopen(os.dup(end.fileno()), encoding="utf-8", newline="") for end in ours)
        for end in (*ours, *theirs):
            end.close()

    def poll(self):
        return self._process.exitcode

    returncode = property(poll)

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.returncode is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.returncode

    def communicate(self):
        with self.stdout, self.stderr, ThreadPoolExecutor() as pool:
            printed = tuple(pool.map(lambda stream: stream.read(), (self.stdout, self.stderr)))
        self.wait()
        return printed

    def send_signal(self, number):
        if self.returncode is None:
            os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def _run(args, environment, outputs, prepare):
    os.environ.clear()
    os.environ.update(environment)
    for number, end in enumerate(outputs, 1):
        os.dup2(end.fileno(), number)
        end.close()
    if prepare:
        prepare()
    sys.exit(main(args))
