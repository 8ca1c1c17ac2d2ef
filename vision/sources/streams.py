"""A network camera, by its URL: a stream, or a snapshot that is fetched again and again."""

from __future__ import annotations

import hashlib
import os
import re
import time
from urllib.parse import quote, unquote_to_bytes

import cv2

from vision.arrays import Array
from vision.errors import SourceError
from vision.ffmpeg_options import KEY_FRAME_S
from vision.sources.capture import open_capture
from vision.sources.chapter import Chapter
from vision.sources.film import Film
from vision.sources.live import Live
from vision.sources.source import PHOTO_SUFFIXES, Source

_SNAPSHOT_EVERY_S = 0.1
# Digits and then / or ? may be a port, and the @ a part of the path.
_PASSWORD = re.compile(r"(?P<before>^\w+://[^/?#:\[]*:)(?!\d+[/?])(?P<password>.*)(?=@)")


class _StreamConnection:
    """A connection that reads as OpenCV's captures do. One that ends after a single picture is made again."""

    def __init__(self, url: str, capture: cv2.VideoCapture) -> None:
        self._url = url
        self._capture = capture
        self._pictures = 0
        self._made_at = time.monotonic()

    def read(self) -> tuple[bool, Array]:
        decoded, image_bgr = self._capture.read()
        if not decoded and self._pictures == 1:
            self._capture.release()
            time.sleep(max(0, self._made_at + _SNAPSHOT_EVERY_S - time.monotonic()))
            self._pictures = 0
            self._made_at = time.monotonic()
            self._capture = _connect(self._url) or self._capture
            decoded, image_bgr = self._capture.read()
        self._pictures += decoded
        return decoded, image_bgr

    def release(self) -> None:
        self._capture.release()


def open_stream(typed: str) -> Source:
    for url in _readings_of(typed):
        if capture := _connect(url):
            break
    name = re.sub(r"(?<=://).*@|\?.*", "", url)  # cameras take their password before the host, or in the query
    if capture is None:
        raise _no_video_from(url, name)
    address = hashlib.sha256(os.fsencode(re.sub(r"(?<=://).*@", "", url))).hexdigest()  # the query may name a channel
    if (count := capture.get(cv2.CAP_PROP_FRAME_COUNT)) > 1:  # a file on a web server
        return Film([Chapter(capture, name)], f"film {address} {count:.0f}")

    def reconnect() -> _StreamConnection | None:
        again = _connect(url)
        return _StreamConnection(url, again) if again else None

    return Live(name, f"stream {address}", _StreamConnection(url, capture), reconnect, waking_s=KEY_FRAME_S)


def _no_video_from(url: str, name: str) -> SourceError:
    if re.search(r"://.*[/?].*@|#", url):
        return SourceError(
            "No video comes from {address}. Check the address and password, and that the camera is on. "
            "In a password, write # as %23, ? as %3F and / as %2F.",
            address=name,
        )
    return SourceError(
        "No video comes from {address}. Check the address and password, and that the camera is on.", address=name
    )


def _readings_of(typed: str) -> list[str]:
    """Gives each URL that may be meant. A % in a password may be itself, or begin a code such as %23."""
    if not (parts := _PASSWORD.match(typed)):
        return [typed]
    password = os.fsencode(parts["password"])
    spellings = dict.fromkeys(quote(each, safe="") for each in (password, unquote_to_bytes(password)))
    return [parts["before"] + spelling + typed[parts.end() :] for spelling in spellings]


def _connect(url: str) -> cv2.VideoCapture | None:
    """Opens a stream, or gives None.

    FFmpeg takes an address that ends in .jpg for a file of known size, and reads only the start of any other. With an
    empty fragment, which is not sent, it goes by what comes.
    """
    names_a_photo = url.lower().startswith("http") and url.lower().endswith(tuple(PHOTO_SUFFIXES))
    return open_capture(f"{url}#" if names_a_photo else url)
