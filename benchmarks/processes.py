"""What a whole process costs, start-up included. For Linux."""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

# The peak that wait4 reports includes the parent's memory at the fork, so each child reports its own.
_PEAK = "import atexit; atexit.register(lambda: print(open('/proc/self/status').read(), file=sys.stderr))"
_REFEREE = "from referee.cli import main; main()"
_READ_FRAMES = "import cv2\nfilm = cv2.VideoCapture(sys.argv[1])\nwhile film.read()[0]: pass"
_GRAB_FRAMES = "import cv2\nfilm = cv2.VideoCapture(sys.argv[1])\nwhile film.grab(): pass"


class Cost(NamedTuple):
    cpu_s: float
    peak_mb: float


def referee(*args: str | Path) -> Cost:
    with tempfile.TemporaryDirectory() as home:
        return _cost(f"import os; os.environ['REFEREE_HOME'] = {home!r}\n{_REFEREE}", *args, "--json")


def command(*args: str) -> Cost:
    return _cost(_REFEREE, *args)


def reading_frames(film: Path) -> Cost:
    return _cost(_READ_FRAMES, film)


def decoding_frames(film: Path) -> Cost:
    """Measures the decoding of a film's pictures, without turning them into colour."""
    return _cost(_GRAB_FRAMES, film)


def _cost(code: str, *args: str | Path) -> Cost:
    before = os.times()
    done = subprocess.run(
        [sys.executable, "-c", f"import sys\n{_PEAK}\n{code}", *args], capture_output=True, check=True
    )
    after = os.times()
    cpu_s = after.children_user + after.children_system - before.children_user - before.children_system
    return Cost(cpu_s, int(done.stderr.split(b"VmHWM:")[1].split()[0]) / 1024)
