"""Finds where a transport stream has lost packets. OpenCV does not tell, and patches the picture with old pixels."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from math import inf
from pathlib import Path
from typing import NamedTuple

SYNC = b"\x47"
_PACKET_BYTES, _TICKS_PER_S, _TICKS_WRAP = 188, 90_000, 2**33
_PICTURE_START = b"\0\0\1\xe0"


class _Picture(NamedTuple):
    ticks: int
    is_key: bool
    is_whole: bool = True


def damaged_spans(path: Path) -> list[tuple[float, float]]:
    """Gives the seconds from each loss to the next whole key frame. There are none in any other kind of file."""
    spans: list[tuple[float, float]] = []
    first_ticks = None
    since_t = inf
    for picture in _pictures(path):
        first_ticks = picture.ticks if first_ticks is None else first_ticks
        t = (picture.ticks - first_ticks) % _TICKS_WRAP / _TICKS_PER_S
        if not picture.is_whole:
            since_t = min(since_t, t)
        elif picture.is_key and since_t < inf:
            spans.append((since_t, t))
            since_t = inf
    return [*spans, (since_t, inf)] if since_t < inf else spans


def _pictures(path: Path) -> Iterator[_Picture]:
    """Yields each picture's time, and whether it is whole. Packets are counted, so a loss is a jump (ITU-T H.222.0)."""
    picture = None
    video = None
    expected = None
    with path.open("rb") as file:
        for packet in iter(partial(file.read, _PACKET_BYTES), b""):
            if len(packet) < _PACKET_BYTES or not packet.startswith(SYNC):
                break
            stream = int.from_bytes(packet[1:3]) & 0x1FFF
            count = packet[3] & 0x0F
            has_field, has_payload = packet[3] & 0x20, packet[3] & 0x10
            payload = packet[5 + packet[4] if has_field else 4 :]
            starts = packet[1] & 0x40 and payload.startswith(_PICTURE_START)
            video = stream if starts and video is None else video
            if stream != video or not has_payload:
                continue
            if picture and count != expected:
                picture = picture._replace(is_whole=False)
            expected = (count + 1) % 16
            if starts:
                if picture:
                    yield picture
                picture = _Picture(_ticks(payload[9:14]), is_key=bool(has_field and packet[4] and packet[5] & 0x40))
    if picture:
        yield picture


def _ticks(stamp: bytes) -> int:
    """Reads a time stamp: 33 bits in three parts, each followed by a marker bit."""
    bits = int.from_bytes(stamp)
    return (bits >> 33 & 0x7) << 30 | (bits >> 17 & 0x7FFF) << 15 | bits >> 1 & 0x7FFF
