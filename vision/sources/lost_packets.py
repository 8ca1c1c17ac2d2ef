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
    """From each loss to the next whole key frame, in seconds. There are none in any other kind of file."""
    spans: list[tuple[float, float]] = []
    first_ticks, since_t = None, inf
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
    """The packets of each stream are counted from 0 to 15, so a loss shows as a jump (ITU-T H.222.0)."""
    picture, video, expected = None, None, None
    with path.open("rb") as file:
        for packet in iter(partial(file.read, _PACKET_BYTES), b""):
            if len(packet) < _PACKET_BYTES or not packet.startswith(SYNC):
                break
            stream, count = int.from_bytes(packet[1:3]) & 0x1FFF, packet[3] & 0x0F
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
                yield from [picture] if picture else []
                picture = _Picture(_ticks(payload[9:14]), is_key=bool(has_field and packet[4] and packet[5] & 0x40))
    yield from [picture] if picture else []


def _ticks(stamp: bytes) -> int:
    """33 bits in three parts, each followed by a marker bit."""
    bits = int.from_bytes(stamp)
    return (bits >> 33 & 0x7) << 30 | (bits >> 17 & 0x7FFF) << 15 | bits >> 1 & 0x7FFF
