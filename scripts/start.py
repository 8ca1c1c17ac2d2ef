"""Set up `.venv` if need be, then run the referee or its tests. Needs nothing but Python.

python scripts/start.py             opens the dashboard, or the page of the one that it has opened before
python scripts/start.py demo        any arguments of the referee command
python scripts/start.py test        any further arguments go to pytest
"""

from __future__ import annotations

import hashlib
import os
import platform
import re
import signal
import sqlite3
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON, NEWEST_WITH_ALL_WHEELS = (3, 11), (3, 14)
OPTIONAL = {"pi-heif": "reading HEIC photos", "bitbully": "`analyse`"}


def set_up(*extras: str) -> None:
    """Install only when the project's needs have changed, so that later starts work with no internet."""
    import tomllib  # noqa: PLC0415 (a Python that lacks it has been told that it is too old)

    written = (ROOT / "pyproject.toml").read_bytes()
    done = VENV / f"installed-{hashlib.sha256(written + bytes(ROOT) + ''.join(extras).encode()).hexdigest()[:12]}"
    if done.exists() and runs(PYTHON):
        return
    with alone_in_setting_up():
        if not (done.exists() and runs(PYTHON)):  # another window may have done it meanwhile
            install_all(tomllib.loads(written.decode())["project"], extras)
            done.touch()
    say("All is set up.")


@contextmanager
def alone_in_setting_up() -> Iterator[None]:
    """Waits for any other window that is setting up. SQLite's is the one file lock that Python has on every system."""
    try:
        lock = sqlite3.connect(ROOT / ".setting-up", timeout=0)
    except sqlite3.OperationalError:
        sys.exit(f"Nothing can be written in {ROOT}. Move that folder into one of your own, such as Documents.")
    with closing(lock):
        if not could_take(lock):
            say("Another window is setting up. This one waits for it.")
            while not could_take(lock):
                time.sleep(1)
        yield


def could_take(lock: sqlite3.Connection) -> bool:
    """Takes the lock if it is free, and says whether this process now has it."""
    try:
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        return error.sqlite_errorcode != sqlite3.SQLITE_BUSY  # on a drive with no locks, nobody can be waited for
    return True


def install_all(project: dict[str, Any], extras: tuple[str, ...]) -> None:
    say("Setting up. This needs the internet, and takes a few minutes, once.")
    say("Step 1 of 4: making room for the packages.")
    is_broken = VENV.exists() and not runs(PYTHON)  # as when the Python that it was made with has been removed
    options = ["--clear"] if is_broken else []
    if find_spec("picamera2"):  # it comes only with the system's Python
        options.append("--system-site-packages")
    if subprocess.call([sys.executable, "-m", "venv", *options, VENV], stdout=subprocess.DEVNULL):
        sys.exit("Python could not make a virtual environment. On Debian or Ubuntu: sudo apt install python3-venv")
    groups = project["optional-dependencies"]
    needs = [*project["dependencies"], *(need for extra in extras for need in groups[extra])]
    required = [need for need in needs if not need.startswith(tuple(OPTIONAL))]
    say("Step 2 of 4: fetching and installing the packages.")
    if failure := install(*required):
        sys.exit(cause_of(failure))
    say("Step 3 of 4: installing the referee.")
    if failure := install("--quiet", "--no-deps", "--editable", "."):
        sys.exit(cause_of(failure))
    # On Windows, Python before 3.13 reads this pointer in the code page, and fails on a folder such as C:\Users\Łukasz.
    for pointer in VENV.glob("Lib/site-packages/*giant_four_referee*.pth"):
        pointer.write_text(os.path.relpath(ROOT, pointer.parent))
    say("Step 4 of 4: installing what is optional.")
    for name, loss in OPTIONAL.items():
        if install(next(need for need in needs + groups["analysis"] if need.startswith(name)).split(";")[0]):
            say(f"{name} has no wheel for this computer. All but {loss} works.")


def say(words: str) -> None:
    """Tells the user, on standard error: standard output may be for a program."""
    print(words, file=sys.stderr, flush=True)


def runs(python: Path) -> bool:
    return python.exists() and subprocess.call([python, "-c", ""], stderr=subprocess.DEVNULL) == 0


def suits() -> bool:
    """Says whether every package has a wheel for this Python. If not, a launcher looks for another."""
    is_64_bit = sys.maxsize > 2**32
    return (
        OLDEST_PYTHON <= sys.version_info[:2] <= NEWEST_WITH_ALL_WHEELS and is_64_bit and bool(find_spec("ensurepip"))
    )


def install(*args: str) -> str | None:
    """Shows pip's progress, and gives its complaint if it fails. It takes only wheels: OpenCV takes hours to build."""
    pip = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", "--only-binary=:all:"]
    done = subprocess.run(
        [*pip, *args], cwd=ROOT, stdout=sys.stderr, stderr=subprocess.PIPE, text=True, errors="replace", check=False
    )
    return (done.stderr.strip() or "pip was stopped") if done.returncode else None


def cause_of(complaint: str) -> str:
    if "connection broken" in complaint:
        return "The packages could not be fetched. Check the internet connection, and try again."
    if missing := re.search(r"No matching distribution found for (\S+)", complaint):
        computer = f"Python {platform.python_version()} on {platform.platform()}"
        return f"{missing[1]} has no wheel for {computer}. Try a 64-bit Python 3.11 to 3.14, or upgrade the system."
    return f"The packages could not be installed. {complaint.splitlines()[-1]}"


def main(args: list[str]) -> int:
    if args == ["--check-python"]:
        return int(not suits())
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("The referee needs Python 3.11 or newer. Get it from python.org.")
    testing = args[:1] == ["test"]
    set_up(*["dev"] * testing)
    command = ["pytest", *args[1:]] if testing else ["referee", *(args or ["dashboard", "--single"])]
    if not args:
        say("The dashboard opens in your browser. Leave this window open while you play.")
    with subprocess.Popen([PYTHON, "-m", *command], cwd=ROOT if testing else None) as running:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the command itself
        signal.signal(signal.SIGTERM, lambda *_: running.terminate())
        return running.wait()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
