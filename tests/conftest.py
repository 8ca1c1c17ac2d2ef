import os
import signal

# Before NumPy and PyTorch load. Tests run side by side, and idle worker threads spin.
os.environ.setdefault("OMP_NUM_THREADS", "1")
# Or else every process that a test starts would compile the referee again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

import cv2
import pytest
from hypothesis import settings
from hypothesis.internal.conjecture import providers

from tests.support.browser import kept_open
from tests.support.media import write_short_game

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=int(os.environ.get("REFEREE_FUZZ", "40"))
)
settings.load_profile("seeded")
# Hypothesis also draws on the constants in whatever modules are loaded, so its examples would vary with earlier tests.
providers._get_local_constants = providers.Constants
cv2.setNumThreads(1)
# A shell ignores Ctrl-C for a job in the background, and the referees that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_sessionfinish():
    kept_open.close()


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test touches the user's own records."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("REFEREE_HOME", str(folder))
    return folder


@pytest.fixture
def patched(tmp_path, monkeypatch):
    """Gives the name of a module that runs this code, and then the `referee` command."""

    def patched(code):
        (tmp_path / "patched.py").write_text(f"{code}\nfrom referee.cli import main\nexit(main())", encoding="utf-8")
        monkeypatch.setenv("PYTHONPATH", str(tmp_path))
        return "patched"

    return patched


@pytest.fixture(scope="session")
def film(tmp_path_factory):
    return write_short_game(tmp_path_factory.mktemp("films") / "partie d'été.mp4")
