"""`scripts/start.py` and the Mac's launcher, with the real pip and a folder of wheels in place of an index."""

import os
import shutil
import socket
import sqlite3
import subprocess
import sys
import tarfile
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.support.marks import needs_shell
from tests.support.paths import ROOT

START = (sys.executable, "scripts/start.py")
PROJECT = """
[build-system]
requires = []
build-backend = "backend"
backend-path = ["."]

[project]
name = "game"
version = "1"
dependencies = ["eyes>=1", "pi-heif>=1.4"]
optional-dependencies.analysis = ["bitbully"]
"""
BACKEND = """
import shutil

def build_editable(wheel_directory, *_, **__):
    shutil.copy("game-1-py3-none-any.whl", wheel_directory)
    return "game-1-py3-none-any.whl"
"""


def write_wheel(folder, name, **modules):
    with zipfile.ZipFile(folder / f"{name}-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr(f"{name}-1.dist-info/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n")
        wheel.writestr(f"{name}-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        wheel.writestr(f"{name}-1.dist-info/RECORD", "")
        for module, code in modules.items():
            wheel.writestr(f"{module}.py", code)


@pytest.fixture
def project(tmp_path):
    """Its one required package has a newer version that comes only as source, as OpenCV does on a Mac."""
    for folder in ("scripts", "index"):
        (tmp_path / folder).mkdir()
    for name in ("scripts/start.py", "Start-Mac.command"):
        shutil.copy(ROOT / name, tmp_path / name)
    (tmp_path / "pyproject.toml").write_text(PROJECT)
    (tmp_path / "backend.py").write_text(BACKEND)
    write_wheel(tmp_path, "game", referee="import eyes, sys; print('refereeing', *sys.argv[1:])")
    tarfile.open(tmp_path / "index/eyes-2.tar.gz", "w:gz").close()
    return tmp_path


def environment_for(project, path=os.environ["PATH"], **pip_settings):
    clean = {key: value for key, value in os.environ.items() if not key.startswith(("PIP_", "PYTHON"))}
    settings = {"PIP_CONFIG_FILE": os.devnull, "PIP_FIND_LINKS": str(project / "index"), "no_proxy": "*"}
    settings["PYTHONIOENCODING"] = "ascii:replace"  # on Windows, pip falls silent in a pipe at a letter such as Ł
    return clean | settings | (pip_settings or {"PIP_NO_INDEX": "1"}) | {"PATH": str(path)}


def start(project, command=START, **settings):
    environment = environment_for(project, **settings)
    return subprocess.run(command, cwd=project, env=environment, input="", capture_output=True, text=True, check=False)


def test_of_two_double_clicks_one_sets_up_and_the_other_waits_for_it(project):
    write_wheel(project / "index", "eyes", eyes="")
    how = {"cwd": project, "env": environment_for(project), "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with closing(sqlite3.connect(project / ".setting-up")) as lock:  # so that both have come before either is done
        lock.execute("BEGIN EXCLUSIVE")
        clicks = [subprocess.Popen(START, text=True, **how) for _ in range(2)]
        first_lines = [click.stderr.readline() for click in clicks]
    with ThreadPoolExecutor() as pool:
        printed, said = zip(*pool.map(subprocess.Popen.communicate, clicks), strict=True)
    assert first_lines == ["Another window is setting up. This one waits for it.\n"] * 2
    assert (printed, "".join(said).count("Step 4 of 4")) == (("refereeing dashboard --single\n",) * 2, 1)


def test_an_older_wheel_is_taken_before_newer_source_and_the_heic_decoder_may_be_missing(project):
    write_wheel(project / "index", "eyes", eyes="")
    done = start(project)
    assert (done.stdout, "All but reading HEIC photos works" in done.stderr) == (
        "refereeing dashboard --single\n",
        True,
    )
    assert ("Step 2 of 4" in done.stderr, "Successfully installed eyes" in done.stderr) == (True, True)


def test_a_package_with_no_wheel_is_named_and_the_internet_is_not_blamed(project):
    done = start(project)
    assert (done.returncode, done.stderr.splitlines()[-1].startswith("eyes>=1 has no wheel for Python")) == (1, True)


def test_an_index_that_cannot_be_reached_is_told_from_a_missing_wheel(project):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        done = start(project, PIP_INDEX_URL=f"http://127.0.0.1:{deaf.getsockname()[1]}/", PIP_RETRIES="1")
    assert (done.returncode, "Check the internet connection" in done.stderr) == (1, True)


# What stands in for curl prints this, as uv's installer. The uv that it leaves "fetches" the tests' own Python.
INSTALLER = f"""
mkdir -p "$UV_UNMANAGED_INSTALL"
cat >"$UV_UNMANAGED_INSTALL/uv" <<'END'
#!/bin/sh
mkdir -p .python/cpython-3/bin && ln -s '{os.path.realpath(sys.executable)}' .python/cpython-3/bin/python3
END
chmod +x "$UV_UNMANAGED_INSTALL/uv"
"""


@pytest.fixture
def with_no_python(project):
    """Gives a function that double-clicks the Mac's launcher, where `curl` is this script and no Python is found."""
    (tools := project / "tools").mkdir()
    for name in ("cat", "chmod", "dirname", "ln", "mkdir", "sh"):
        (tools / name).symlink_to(shutil.which(name))

    def double_click(curl):
        (tools / "curl").write_text(f"#!/bin/sh\n{curl}")
        (tools / "curl").chmod(0o755)
        return start(project, [project / "Start-Mac.command"], path=tools)

    return double_click


@needs_shell
def test_a_mac_with_no_python_fetches_one_and_then_needs_no_internet(project, with_no_python):
    write_wheel(project / "index", "eyes", eyes="")
    (project / "installer").write_text(INSTALLER)
    assert with_no_python("cat installer").stdout == "refereeing dashboard --single\n"
    again = with_no_python("exit 6")
    assert (again.stdout, "Setting up" in again.stderr) == ("refereeing dashboard --single\n", False)


@needs_shell
def test_a_mac_with_no_python_and_no_internet_is_told_what_to_try(with_no_python):
    done = with_no_python("exit 6")
    assert (done.returncode, "Check the internet" in done.stderr, "Press Return" in done.stderr) == (1, True, True)
