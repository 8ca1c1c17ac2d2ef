"""One video file, timed by its frames' own stamps."""

from __future__ import annotations

import logging
import os
import re
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

import cv2

from vision.arrays import Array
from vision.errors import SourceError, empty_file
from vision.frame import Frame
from vision.sources.capture import open_capture
from vision.sources.hdr import address_of
from vision.sources.lost_packets import SYNC, damaged_spans
from vision.sources.mp4 import Matrix, filmed_at, video_track
from vision.sources.source import LOOK_EVERY_S

log = logging.getLogger(__name__)

# A decoder often picks up again after a damaged stretch.
_MOST_FAILED_GRABS = 200
# A falling disc may hang in a hole until a whole key frame comes. The judge waits for that, but not for ever.
_LONG_DAMAGE_S = 10.0
# A stated length is not exact, as when the frame rate varies.
_MISSING_S, _MISSING_SHARE = 1.5, 0.04
# To share out the decoding of a frame this small costs a third more CPU, and gains little time.
_SMALL_PX = 1280 * 720
# FFmpeg would show a text file as a film of its letters.
_TEXT_CODECS = frozenset(cv2.VideoWriter.fourcc(*name) for name in ("ansi", "bint", "xbin"))
_MATROSKA_SEGMENT = re.compile(rb"\x18\x53\x80\x67\x01(?P<size>.{7})", re.DOTALL)


class Chapter:
    def __init__(self, capture: cv2.VideoCapture, name: str) -> None:
        self.name = name
        self._capture = capture
        self.end_t = 0.0  # once it has been gone through
        self._mirror: Matrix | None = None
        self.filmed_at: datetime | None = None
        self._damaged: list[tuple[float, float]] = []
        self.wanted_t = 0.0  # turning a frame into BGR costs as much as decoding it, so earlier ones are passed over
        capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        count = capture.get(cv2.CAP_PROP_FRAME_COUNT)
        rate = capture.get(cv2.CAP_PROP_FPS)
        self._interval_s = 1 / rate if rate > 0 else LOOK_EVERY_S
        self.duration_s = count * self._interval_s if count > 0 else None

    @classmethod
    def open(cls, path: Path) -> Chapter:
        if not os.access(path, os.R_OK):
            raise SourceError("{name} may not be read. Check its permissions.", name=path)
        if path.is_file() and path.stat().st_size == 0:
            raise empty_file(path)
        capture = _open(path)
        if capture is None or capture.get(cv2.CAP_PROP_FOURCC) in _TEXT_CODECS:
            raise _not_a_film(str(path))
        if capture.get(cv2.CAP_PROP_FRAME_WIDTH) * capture.get(cv2.CAP_PROP_FRAME_HEIGHT) <= _SMALL_PX:
            capture = _open(path, threads=1) or capture
        chapter = cls(capture, str(path))
        track = video_track(path)
        chapter._damaged = damaged_spans(path)
        chapter.filmed_at = filmed_at(path)
        if track.shown_s and chapter.duration_s:  # a trimmed film keeps frames that it never shows
            chapter.duration_s = min(chapter.duration_s, track.shown_s)
        if track.is_mirrored:  # OpenCV knows only of turns, and takes a mirror for one
            capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 0)
            chapter._mirror = track.matrix
        if any(min(end, chapter.duration_s or 0) - start > _LONG_DAMAGE_S for start, end in chapter._damaged):
            log.warning("%s has lost so much data that calls may be wrong or missing. Record it over a cable.", path)
        return chapter

    def __iter__(self) -> Iterator[Frame]:
        t = shown_t = -float("inf")
        grabbed = 0
        while any(self._capture.grab() for _ in range(_MOST_FAILED_GRABS)):
            stamp = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            grabbed = grabbed + 1
            t = stamp if stamp > t else t + self._interval_s  # a raw stream has no stamps
            if t - shown_t >= LOOK_EVERY_S and t >= self.wanted_t:
                decoded, image_bgr = self._capture.retrieve()
                if decoded:
                    shown_t = t
                    image_bgr = _as_shown(image_bgr, self._mirror) if self._mirror else image_bgr
                    yield Frame(t, image_bgr, damaged=any(start <= t < end for start, end in self._damaged))
        if not grabbed:
            raise _not_a_film(self.name)
        played_s = max(t, grabbed * self._interval_s)
        self.end_t = t + self._interval_s
        short = self.duration_s and self.duration_s - played_s > max(_MISSING_S, _MISSING_SHARE * self.duration_s)
        if short and _promises_more(Path(self.name)):
            self.end_t = self.duration_s or self.end_t
            raise SourceError(
                "{name} breaks off at {seconds} s of {length} s. "
                "The calls up to there stand; copy the film again for the rest.",
                name=self.name,
                seconds=round(t),
                length=round(self.end_t),
            )

    def close(self) -> None:
        self._capture.release()


def _as_shown(image_bgr: Array, matrix: Matrix) -> Array:
    (a, b), (c, d) = matrix
    image_bgr, across, down = (cv2.transpose(image_bgr), c, b) if abs(b) > abs(a) else (image_bgr, a, d)
    if across < 0:
        image_bgr = cv2.flip(image_bgr, 1)
    return cv2.flip(image_bgr, 0) if down < 0 else image_bgr


def _open(path: Path, threads: int = 0) -> cv2.VideoCapture | None:
    with address_of(path) as address:
        return open_capture(address, threads=threads)


def _promises_more(path: Path) -> bool:
    """Whether pictures that end before the film's stated length are missing. They are not if only its sound runs on.

    MP4 and AVI state how many pictures they have. Matroska states the longest track's length, and its own size.
    """
    if not os.path.isfile(path):  # it is on a web server
        return True
    with path.open("rb") as file:
        start = file.read(256)
    if segment := _MATROSKA_SEGMENT.search(start):
        return segment.end() + int.from_bytes(segment["size"]) > path.stat().st_size
    return not start.startswith(SYNC)  # a transport stream states no length: that is read off its last packets


def _not_a_film(name: str) -> SourceError:
    return SourceError(
        "{name} is not a film that can be played, or is cut short. Copy it again, as .mp4 or .mov.", name=name
    )
