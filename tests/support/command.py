"""Runs the command as a user would."""

import json
import os
import subprocess
import sys

from tests.support.forks import CAN_FORK, Forked


def referee(*args, stdin=b"", module="referee", **environment):
    """A new interpreter is started only for what a fork cannot be given."""
    if CAN_FORK and module == "referee" and not (stdin or environment):
        process = Forked([*map(str, args)])
        stdout, stderr = process.communicate()
        return subprocess.CompletedProcess(args, process.returncode, stdout, stderr)
    command = [sys.executable, "-m", module, *map(str, args)]
    done = subprocess.run(command, input=stdin, capture_output=True, env=os.environ | environment, check=False)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    return done


def lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def calls(done):
    return [line for line in lines(done) if line["type"] not in ("status", "match_start", "round_start", "colours")]


def assert_refused(done, cause, status=1):
    assert (done.returncode, done.stderr.count("\n")) == (status, 1)
    assert cause in done.stderr
