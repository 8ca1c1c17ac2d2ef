import itertools
import queue
import threading
import time

import cv2
import numpy as np
import pytest

from tests.support.marks import not_on_windows
from vision import SourceError, open_source
from vision.sources import cameras, latest_frame, live
from vision.sources.cameras import Camera

WEBCAM = Camera(0, "HD Webcam", "/dev/video0", (1, 2))
LAPTOP = Camera(2, "Integrated Camera", "/dev/video2", (3, 4))


class Device:
    """Gives the pictures that it is fed, each one pixel of the given level."""

    def __init__(self, *levels):
        self.queued, self.drained, self.released = queue.Queue(), threading.Event(), threading.Event()
        self.feed(*levels)

    def feed(self, *levels):
        for level in levels:
            self.queued.put(level)

    def grab(self):
        return True

    def retrieve(self):
        try:
            level = self.queued.get(timeout=0.02)
        except queue.Empty:
            self.drained.set()
            return False, None
        return True, np.full((1, 1, 3), level, np.uint8)

    def set(self, *_):
        return True

    def release(self):
        self.released.set()


@pytest.fixture
def plugged(monkeypatch):
    """The cameras on this computer, each with its device, or with None if it is busy."""
    devices = {}
    monkeypatch.setattr(cameras, "list_cameras", lambda: list(devices))
    monkeypatch.setattr(cameras, "open_capture", lambda index, _: {c.index: d for c, d in devices.items()}.get(index))
    for module in (live, latest_frame):
        monkeypatch.setattr(module, "LOST_AFTER_S", 0.3)
    return devices


def level_of(frame):
    return None if frame.image_bgr is None else int(frame.image_bgr[0, 0, 0])


@pytest.mark.parametrize(
    "wanted",
    ["2", "integrated", "Integrated Camera", pytest.param("/dev/video2", marks=not_on_windows("it has no /dev"))],
)
def test_a_camera_is_chosen_by_index_name_or_path_and_let_go_afterwards(plugged, wanted):
    plugged.update({WEBCAM: Device(1), LAPTOP: Device(2)})
    with open_source(wanted) as source:
        assert level_of(next(iter(source))) == 2
    assert plugged[LAPTOP].released.wait(5)


def test_on_macos_the_camera_is_waited_for_while_the_permission_prompt_is_up(plugged, monkeypatch, caplog):
    monkeypatch.setattr(cameras, "_BACKEND", cv2.CAP_AVFOUNDATION)
    plugged[WEBCAM] = None
    threading.Timer(1.2, plugged.update, [{WEBCAM: Device(1)}]).start()
    with open_source("0") as source:
        assert (level_of(next(iter(source))), caplog.text.count("Allow it if macOS asks")) == (1, 1)


def test_mjpg_outlasts_directshow_which_forgets_it_at_each_later_setting(plugged):
    device = plugged[WEBCAM] = Device(1)
    device.set = lambda key, value: setattr(device, "format", value if key == cv2.CAP_PROP_FOURCC else None)
    with open_source("0"):
        assert device.format == cv2.VideoWriter.fourcc(*"MJPG")


def test_a_slow_reader_gets_the_newest_picture(plugged):
    plugged[WEBCAM] = Device(*range(100))
    with open_source("0") as source:
        assert plugged[WEBCAM].drained.wait(5)
        assert level_of(next(iter(source))) == 99


@pytest.mark.parametrize(("levels", "frozen"), [(itertools.repeat(7), True), (itertools.count(), False)])
def test_a_camera_is_opened_again_with_a_warning_only_if_its_picture_freezes(
    plugged, monkeypatch, caplog, levels, frozen
):
    monkeypatch.setattr(live, "FROZEN_S", 1)
    device = plugged[WEBCAM] = Device()
    device.retrieve = lambda: (time.sleep(0.01) or True, np.full((1, 1, 3), next(levels) % 251, np.uint8))
    with open_source("0") as source:
        next(frame for frame in source if frame.t > 2.5 and frame.image_bgr is not None)
        assert (device.released.is_set(), "has frozen" in caplog.text) == (frozen, frozen)


def test_a_replugged_camera_is_found_by_what_it_is_and_not_by_its_index(plugged):
    twin = Camera(6, WEBCAM.name, "/dev/video6", WEBCAM.usb_id)
    plugged.update({WEBCAM: Device(1), twin: Device(6)})
    with open_source("0") as source:
        levels = map(level_of, source)
        assert next(levels) == 1
        del plugged[WEBCAM]
        plugged[Camera(0, LAPTOP.name, "/dev/video0", LAPTOP.usb_id)] = Device(2)
        assert next(levels) is None
        plugged[Camera(4, WEBCAM.name, "/dev/video4", WEBCAM.usb_id)] = Device(3)
        assert next(filter(None, itertools.islice(levels, 100))) == 3


@pytest.mark.parametrize(
    ("wanted", "message"),
    [
        ("5", r"No camera at index 5. Found: 0 \(HD Webcam\), 2 \(Integrated Camera\). Try: referee watch 0"),
        ("gopro", "No camera, file or folder is called gopro"),
        ("cam", "Several cameras match"),
        ("2", "is busy"),
        ("0", "opens but gives no picture"),
    ],
)
def test_a_camera_that_cannot_be_used_says_why(plugged, monkeypatch, wanted, message):
    monkeypatch.setattr(live, "FIRST_PICTURE_S", 0.2)
    plugged.update({WEBCAM: Device(), LAPTOP: None})
    with pytest.raises(SourceError, match=message), open_source(wanted) as source:
        next(iter(source))
