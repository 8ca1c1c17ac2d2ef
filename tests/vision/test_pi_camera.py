"""Against a stand-in for Picamera2, which installs only on a Pi."""

import sys
import time
from types import SimpleNamespace

import numpy as np
import pytest

from vision import SourceError, open_source
from vision.sources import cameras
from vision.sources.pi_camera import has_camera_module


class Module:
    """Stalls after three pictures, each at the level of how many modules have been opened."""

    sensor_modes = (  # a Camera Module 3's
        {"size": (1536, 864), "crop_limits": (768, 432, 3072, 1728)},
        {"size": (2304, 1296), "crop_limits": (0, 0, 4608, 2592)},
        {"size": (4608, 2592), "crop_limits": (0, 0, 4608, 2592)},
    )

    def __init__(self, opened, controls=("AfMode",)):
        self.camera_controls = controls
        opened.append(self)
        self.level, self.left, self.closed = len(opened), 3, False

    def create_video_configuration(self, main, raw=sensor_modes[0], controls=()):
        if not set(controls) <= set(self.camera_controls):
            raise RuntimeError("Control is not advertised by libcamera")
        self.sensor_size, self.controls = raw["size"], controls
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


@pytest.mark.parametrize("controls", [{"AfMode": 2}, {}])
def test_the_whole_sensor_is_used_and_a_lens_that_can_focus_does(monkeypatch, controls):
    opened = []
    monkeypatch.setitem(sys.modules, "picamera2", SimpleNamespace(Picamera2=lambda: Module(opened, controls)))
    with open_source("pi"):
        assert (opened[0].sensor_size, opened[0].controls) == ((2304, 1296), controls)


def test_on_bookworm_it_names_the_package_that_was_built_for_an_older_numpy(monkeypatch, tmp_path):
    (tmp_path / "picamera2.py").write_text("raise ValueError('numpy.dtype size changed')")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(SourceError, match="pip install --force-reinstall simplejpeg"):
        open_source("pi")


def test_the_pis_image_processor_is_no_camera(monkeypatch):
    names = ["HD Webcam", "unicam-image", "bcm2835-isp-capture0", "bcm2835-isp-capture1"]
    nodes = [SimpleNamespace(index=n, name=name, path="", vid=None, pid=None) for n, name in enumerate(names)]
    monkeypatch.setattr(cameras, "enumerate_cameras", lambda _: nodes)
    assert [camera.name for camera in cameras.list_cameras()] == ["HD Webcam"]


@pytest.mark.parametrize(("picamera2", "cure"), [(None, "apt install"), (SimpleNamespace(Picamera2=[].pop), "ribbon")])
def test_without_the_library_or_the_module_it_says_what_to_try(monkeypatch, picamera2, cure):
    monkeypatch.setitem(sys.modules, "picamera2", picamera2)
    with pytest.raises(SourceError, match=cure):
        open_source("pi")


@pytest.mark.parametrize(
    ("ids", "is_offered"),
    [([], False), (["/base/scb/pcie@7d500000/pci@0,0/usb@0,0-1.1"], False), (["/base/soc/i2c0mux/imx708@1a"], True)],
)
def test_the_page_is_offered_a_camera_module_and_not_a_webcam_again(monkeypatch, ids, is_offered):
    listing = SimpleNamespace(global_camera_info=lambda: [{"Id": each} for each in ids])
    monkeypatch.setitem(sys.modules, "picamera2", SimpleNamespace(Picamera2=listing))
    assert has_camera_module() == is_offered
