"""The Adalight protocol: `Ada`, the LED count less one in two bytes, a checksum, then red, green and blue for each."""

from __future__ import annotations

from collections.abc import Sequence

Rgb = tuple[int, int, int]

MAGIC = b"Ada"
HEADER_BYTES = 6
# After a cut frame WLED reads colours as commands, and these bytes would change its baud rate. No eye can tell.
_SAFE_FOR_WLED = bytes.maketrans(bytes(range(0xB0, 0xB8)), b"\xaf" * 8)


def encode(colours: Sequence[Rgb]) -> bytes:
    high, low = divmod(len(colours) - 1, 256)
    levels = bytes(level for colour in colours for level in colour)
    return MAGIC + bytes([high, low, high ^ low ^ 0x55]) + levels.translate(_SAFE_FOR_WLED)


class VirtualStrip:
    """Takes the bytes that a controller would, in pieces of any size, and shows the last whole frame."""

    def __init__(self) -> None:
        self.colours: list[Rgb] = []
        self._pending = b""

    def write(self, data: bytes) -> None:
        pending = self._pending + data
        while (start := pending.find(MAGIC)) >= 0:
            pending = pending[start:]
            if len(pending) < HEADER_BYTES:
                break
            high, low, checksum = pending[len(MAGIC) : HEADER_BYTES]
            end = HEADER_BYTES + 3 * (256 * high + low + 1)
            if checksum != high ^ low ^ 0x55:
                pending = pending[1:]
            elif len(pending) >= end:
                red, green, blue = (pending[HEADER_BYTES + channel : end : 3] for channel in range(3))
                self.colours = list(zip(red, green, blue, strict=True))
                pending = pending[end:]
            else:
                break
        self._pending = pending if start >= 0 else pending[1 - len(MAGIC) :]
