"""Set up `.venv` if need be, then run the referee or its tests. Needs nothing but Python.

python scripts/start.py demo        any arguments of the referee command
python scripts/start.py test        any further arguments go to pytest
"""

from __future__ import annotations

import hashlib
import os
import platform
import re
import signal
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)
OPTIONAL = {"pi-heif": "reading HEIC photos", "bitbully": "`analyse`"}


def set_up(*extras: str) -> None:
    """Install only when the project's needs have changed, so that later starts work with no internet."""
    import tomllib  # noqa: PLC0415 (a Python that lacks it has been told that it is too old)

    written = (ROOT / "pyproject.toml").read_bytes()
    done = VENV / f"installed-{hashlib.sha256(written + bytes(ROOT) + ''.join(extras).encode()).hexdigest()[:12]}"
    if done.exists() and PYTHON.exists():
        return
    print("Setting up; this takes a minute, once.", file=sys.stderr)
    shared = ["--system-site-packages"] if find_spec("picamera2") else []  # it comes only with the system's Python
    if subprocess.call([sys.executable, "-m", "venv", *shared, VENV], stdout=subprocess.DEVNULL):
        sys.exit("Python could not make a virtual environment. On Debian or Ubuntu: sudo apt install python3-venv")
    project = tomllib.loads(written.decode())["project"]
    groups = project["optional-dependencies"]
    needs = [*project["dependencies"], *(need for extra in extras for need in groups[extra])]
    required = [need for need in needs if not need.startswith(tuple(OPTIONAL))]
    if failure := install(*required) or install("--no-deps", "--editable", "."):
        sys.exit(cause_of(failure))
    for name, loss in OPTIONAL.items():
        if install(next(need for need in needs + groups["analysis"] if need.startswith(name)).split(";")[0]):
            print(f"{name} has no wheel for this computer. All but {loss} works.", file=sys.stderr)
    done.touch()


def install(*args: str) -> str | None:
    """Gives pip's complaint, if it fails. It takes only wheels: to build OpenCV takes a compiler, and hours."""
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--only-binary=:all:"]
    done = subprocess.run([*pip, *args], cwd=ROOT, capture_output=True, text=True, errors="replace", check=False)
    return (done.stderr.strip() or "pip was stopped") if done.returncode else None


def cause_of(complaint: str) -> str:
    if "connection broken" in complaint:
        return "The packages could not be fetched. Check the internet connection, and try again."
    if missing := re.search(r"No matching distribution found for (\S+)", complaint):
        computer = f"Python {platform.python_version()} on {platform.platform()}"
        return f"{missing[1]} has no wheel for {computer}. Try a 64-bit Python 3.11 to 3.14, or upgrade the system."
    return f"The packages could not be installed. {complaint.splitlines()[-1]}"


def main(args: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("The referee needs Python 3.11 or newer. Get it from python.org.")
    testing = args[:1] == ["test"]
    set_up(*["dev"] * testing)
    command = ["pytest", *args[1:]] if testing else ["referee", *args]
    with subprocess.Popen([PYTHON, "-m", *command], cwd=ROOT if testing else None) as running:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the command itself
        signal.signal(signal.SIGTERM, lambda *_: running.terminate())
        return running.wait()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
