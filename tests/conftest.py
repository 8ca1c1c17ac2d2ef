import cv2
import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")
cv2.setNumThreads(1)


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test touches the user's own records."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("REFEREE_HOME", str(folder))
    return folder
