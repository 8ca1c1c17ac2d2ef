"""Makes a film of a reel. It loads none of the referee, so that its process stays small."""

from __future__ import annotations

import base64
import bisect
import io
import json
import tempfile
from pathlib import Path

import cv2
import numpy as np

FPS = 10
_GIF_PX = 480


def encoded(reel: Path, format_name: str) -> bytes:
    """Gives a reel as a `webm` or a `gif`. It takes some seconds."""
    cv2.setNumThreads(1)
    with tempfile.TemporaryDirectory() as folder:
        film = Path(folder, f"clip.{format_name}")
        (_write_gif if format_name == "gif" else _write_webm)(_evenly_spaced(reel), str(film))
        return film.read_bytes()


def _evenly_spaced(reel: Path) -> list[bytes]:
    fields = json.loads(reel.read_bytes())
    times = fields["times"]
    jpegs = [*map(base64.b64decode, fields["jpegs"])]
    return [jpegs[bisect.bisect(times, t) - 1] for t in np.arange(times[0], times[-1] + 1 / FPS, 1 / FPS)]


def _write_webm(jpegs: list[bytes], film: str) -> None:
    pictures = (np.asarray(cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)) for jpeg in jpegs)
    first = next(pictures)
    size = first.shape[1::-1]
    writer = cv2.VideoWriter(film, cv2.VideoWriter.fourcc(*"VP80"), FPS, size)
    writer.write(first)
    for picture in pictures:
        writer.write(cv2.resize(picture, size))  # the camera may have been changed
    writer.release()


def _write_gif(jpegs: list[bytes], film: str) -> None:
    from PIL import Image, ImageOps  # noqa: PLC0415

    pictures = (ImageOps.contain(Image.open(io.BytesIO(jpeg)), (_GIF_PX, _GIF_PX)) for jpeg in jpegs)
    first, *rest = (picture.quantize(method=Image.Quantize.FASTOCTREE) for picture in pictures)
    first.save(film, save_all=True, append_images=rest, duration=1000 / FPS, loop=0)
