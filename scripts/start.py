"""Set up `.venv` if need be, then run the referee or its tests. Needs nothing but Python.

python scripts/start.py demo        any arguments of the referee command
python scripts/start.py test        any further arguments go to pytest
"""

from __future__ import annotations

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)


def set_up(extras: str) -> None:
    """Install only when the project's needs have changed, so that later starts work with no internet."""
    needs = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT) + extras.encode()).hexdigest()
    done = VENV / f"installed-{needs[:12]}"
    if done.exists() and PYTHON.exists():
        return
    print("Setting up; this takes a minute, once.", file=sys.stderr)
    if subprocess.call([sys.executable, "-m", "venv", VENV], stdout=subprocess.DEVNULL):
        sys.exit("Python could not make a virtual environment. On Debian or Ubuntu: sudo apt install python3-venv")
    install = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable"]
    if subprocess.call([*install, f".{extras}"], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The packages could not be installed. Check the internet connection, and try again.")
    solver = subprocess.run(
        [*install, ".[analysis]", "--only-binary=bitbully"], cwd=ROOT, capture_output=True, check=False
    )
    if solver.returncode:
        print("The optional solver has no wheel for this computer. All but `analyse` works.", file=sys.stderr)
    done.touch()


def main(args: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("The referee needs Python 3.11 or newer. Get it from python.org.")
    testing = args[:1] == ["test"]
    set_up("[dev]" if testing else "")
    command = ["pytest", *args[1:]] if testing else ["referee", *args]
    with subprocess.Popen([PYTHON, "-m", *command], cwd=ROOT if testing else None) as running:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the command itself
        signal.signal(signal.SIGTERM, lambda *_: running.terminate())
        return running.wait()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
