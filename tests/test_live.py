import itertools
import queue
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2
import numpy as np
import pytest

from vision import SourceError, open_source
from vision.sources import cameras, live, newest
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

    def read(self):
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
    for module in (live, newest):
        monkeypatch.setattr(module, "LOST_AFTER_S", 0.3)
    return devices


def level_of(frame):
    return None if frame.image_bgr is None else int(frame.image_bgr[0, 0, 0])


@pytest.mark.parametrize("wanted", ["2", "integrated", "Integrated Camera", "/dev/video2"])
def test_a_camera_is_chosen_by_index_name_or_path_and_let_go_afterwards(plugged, wanted):
    plugged.update({WEBCAM: Device(1), LAPTOP: Device(2)})
    with open_source(wanted) as source:
        assert level_of(next(iter(source))) == 2
    assert plugged[LAPTOP].released.wait(5)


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
    device.read = lambda: (time.sleep(0.01) or True, np.full((1, 1, 3), next(levels) % 251, np.uint8))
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


@pytest.fixture
def stream_url():
    """A camera on loopback that hangs up after a while. Each connection shows a brighter grey."""
    levels = itertools.count(40, 40)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            if not self.path.startswith("/video"):
                self.send_error(404)
                return
            jpeg = cv2.imencode(".jpg", np.full((48, 64, 3), next(levels), np.uint8))[1].tobytes()
            self.send_response(200)
            self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
            self.end_headers()
            for _ in range(20):
                self.wfile.write(
                    b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%s\r\n" % (len(jpeg), jpeg)
                )
                time.sleep(0.02)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.handle_error = lambda *_: None
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://ann:secret@127.0.0.1:{server.server_port}"
        server.shutdown()


def test_a_stream_that_drops_is_opened_again(stream_url):
    with open_source(f"{stream_url}/video") as source:
        levels = filter(None, map(level_of, itertools.islice(source, 200)))
        first = next(levels)
        assert any(level > first + 20 for level in levels)


def test_a_wrong_address_is_refused_without_showing_its_password(stream_url):
    with pytest.raises(SourceError, match="No video comes from") as refusal:
        open_source(f"{stream_url}/wrong?pwd=secret")
    assert "secret" not in str(refusal.value)
