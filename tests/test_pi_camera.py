"""Against a stand-in for Picamera2, which installs only on a Pi."""

import sys
import time
from types import SimpleNamespace

import numpy as np
import pytest

from vision import SourceError, open_source


class Module:
    """Stalls after three pictures, each at the level of how many modules have been opened."""

    def __init__(self, opened):
        opened.append(self)
        self.level, self.left, self.closed = len(opened), 3, False

    def create_video_configuration(self, main):
        return main

    def configure(self, main):
        self.shape = (*main["size"][::-1], 3)

    def start(self):
        """Nothing to wake."""

    cancel_all_and_flush = start

    def capture_array(self, wait):
        self.left -= 1
        if self.left < 0:
            raise TimeoutError
        time.sleep(0.05)
        return np.full(self.shape, self.level, np.uint8)

    def close(self):
        self.closed = True


def test_a_module_that_stalls_is_opened_again(monkeypatch):
    opened = []
    monkeypatch.setitem(sys.modules, "picamera2", SimpleNamespace(Picamera2=lambda: Module(opened)))
    with open_source("pi") as source:
        pictures = (frame.image_bgr for frame in source if frame.image_bgr is not None)
        assert next(picture for picture in pictures if picture[0, 0, 0] == 2).shape == (720, 1280, 3)
    assert all(module.closed for module in opened)


@pytest.mark.parametrize(("picamera2", "cure"), [(None, "apt install"), (SimpleNamespace(Picamera2=[].pop), "ribbon")])
def test_without_the_library_or_the_module_it_says_what_to_try(monkeypatch, picamera2, cure):
    monkeypatch.setitem(sys.modules, "picamera2", picamera2)
    with pytest.raises(SourceError, match=cure):
        open_source("pi")
