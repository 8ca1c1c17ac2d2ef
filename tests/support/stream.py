"""A network camera on loopback, which shows whatever picture it is given."""

from __future__ import annotations

import threading
from contextlib import suppress
from functools import lru_cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Self

import cv2

from referee.garden.games import LAWN_VIEW, PINE_SET
from referee.garden.photos import photograph
from referee.rules import Position


@lru_cache
def _jpeg_of(position: Position) -> bytes:
    return cv2.imencode(".jpg", photograph(position, PINE_SET, LAWN_VIEW))[1].tobytes()


class StreamCamera:
    def __init__(self, repeat_s: float = 1 / 15) -> None:
        """A new picture goes to every client at once, and is sent again at this interval."""
        self._stopped, self._news = threading.Event(), threading.Condition()
        self.show(Position())
        camera = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                self.send_response(200)
                self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
                self.end_headers()
                with suppress(OSError):
                    while not camera._stopped.is_set():
                        with camera._news:
                            camera._news.wait(repeat_s)
                        self.wfile.write(camera._part)

            def log_message(self, *_: object) -> None:
                """Quietly."""

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}/video"

    def show(self, position: Position) -> None:
        self.show_jpeg(_jpeg_of(position))

    def show_jpeg(self, jpeg: bytes) -> None:
        self._part = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%b\r\n" % (len(jpeg), jpeg)
        with self._news:
            self._news.notify_all()

    def __enter__(self) -> Self:
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopped.set()
        self._server.shutdown()
        self._server.server_close()
