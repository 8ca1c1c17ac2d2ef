"""Network cameras, on loopback."""

import base64
import io
import itertools
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import av
import cv2
import numpy as np
import pytest

from tests.support.marks import not_on_windows
from vision import SourceError, open_source


def grey(level):
    return np.full((48, 64, 3), level, np.uint8)


def jpeg_of(level):
    return cv2.imencode(".jpg", grey(level))[1].tobytes()


@contextmanager
def camera(media_type, pieces, password=None):
    """`pieces()` gives what it sends on each connection to `/video`."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            key = base64.b64encode(f"ann:{password}".encode()).decode()
            let_in = password is None or self.headers["Authorization"] == f"Basic {key}"
            self.send_response(
                401 if not let_in else 200 if self.path.startswith("/video") and "#" not in self.path else 404
            )
            self.send_header("WWW-Authenticate", 'Basic realm="camera"')
            self.send_header("Content-Type", media_type)
            self.end_headers()
            for piece in pieces() if let_in else ():
                self.wfile.write(piece)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.handle_error = lambda *_: None
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"127.0.0.1:{server.server_port}"
        server.shutdown()


def mjpeg_camera(password=None):
    """It hangs up after a while. Each connection shows a brighter grey."""
    levels = itertools.count(40, 40)

    def parts():
        jpeg = jpeg_of(next(levels))
        for _ in range(20):
            yield b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%s\r\n" % (len(jpeg), jpeg)
            time.sleep(0.02)

    return camera("multipart/x-mixed-replace; boundary=frame", parts, password)


def levels_from(source):
    return (int(frame.image_bgr[0, 0, 0]) for frame in itertools.islice(source, 200) if frame.image_bgr is not None)


def test_a_stream_that_drops_is_opened_again():
    with mjpeg_camera() as host, open_source(f"http://{host}/video") as source:
        levels = levels_from(source)
        first = next(levels)
        assert any(level > first + 20 for level in levels)


@pytest.mark.parametrize("path", ["video.jpg", "video.cgi?channel=1"])
def test_a_snapshot_is_fetched_again_and_again(path):
    levels = itertools.count(10, 10)
    with camera("image/jpeg", lambda: [jpeg_of(next(levels))]) as host, open_source(f"http://{host}/{path}") as source:
        assert source.live
        assert len(set(itertools.islice(levels_from(source), 8))) == 8


@pytest.mark.parametrize(
    "path",
    [
        "video.jpg",
        "video/now.JPEG",
        "video?name=now.jpg",
        pytest.param("video.png", marks=not_on_windows("its FFmpeg has no decoder for PNG")),
    ],
)
def test_a_snapshot_of_unstated_length_comes_whole(path):
    picture = cv2.blur(np.random.default_rng(0).integers(255, size=(360, 640, 3), dtype=np.uint8), (5, 5))
    sent = cv2.imencode(kind := ".png" if path.endswith("png") else ".jpeg", picture)[1].tobytes()

    def in_pieces():
        for start in range(0, len(sent), len(sent) // 4):
            yield sent[start : start + len(sent) // 4]
            time.sleep(0.01)

    with camera(f"image/{kind[1:]}", in_pieces) as host, open_source(f"http://{host}/{path}") as source:
        pictures = (frame.image_bgr for frame in itertools.islice(source, 200) if frame.image_bgr is not None)
        assert [cv2.absdiff(next(pictures), picture).mean() < 8 for _ in range(2)] == [True, True]


@pytest.mark.parametrize("codec", ["x264", "x265"])
def test_a_stream_is_waited_for_until_its_next_key_frame(codec):
    options = {f"{codec}-params": "keyint=195:scenecut=0:bframes=0" + ":log-level=none" * (codec == "x265")}
    with av.open(sent := io.BytesIO(), "w", "mpegts") as film:
        stream = film.add_stream(f"lib{codec}", rate=15, options=options)
        stream.width, stream.height = 64, 48
        for number in range(300):
            film.mux(stream.encode(av.VideoFrame.from_ndarray(grey(100 + number % 9), format="bgr24")))
    with av.open(io.BytesIO(sent.getvalue())) as film:
        starts = [packet.pos for packet in film.demux() if packet.size]

    def from_its_second_second():
        for start, end in itertools.pairwise(starts[15:]):
            yield sent.getvalue()[start:end]
            time.sleep(1 / 15)

    with camera("video/mp2t", from_its_second_second) as host, open_source(f"http://{host}/video") as source:
        assert any(95 < level < 115 for level in levels_from(source))


@pytest.mark.parametrize(
    ("password", "typed"),
    [(each, each) for each in ("a#b", "a?b", "a/b@c", "Win50%ace", "50%", "a%23b")] + [("a#b", "a%23b")],
)
def test_a_password_may_be_typed_as_it_is(password, typed):
    with mjpeg_camera(password) as host, open_source(f"http://ann:{typed}@{host}/video") as source:
        assert (next(levels_from(source)) > 0, source.name) == (True, f"http://{host}/video")


@pytest.mark.parametrize(
    ("url", "cure"), [("http://ann:secret@{}/wrong?pwd=secret", "Check the"), ("http://{}/video?pwd=secret#1", "%23")]
)
def test_a_wrong_address_is_refused_without_showing_its_password(url, cure):
    with mjpeg_camera("secret") as host, pytest.raises(SourceError, match=f"No video comes from.*{cure}") as refusal:
        open_source(url.format(host))
    assert "secret" not in str(refusal.value)
