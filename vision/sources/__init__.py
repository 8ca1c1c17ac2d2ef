"""Where pictures come from: a camera, a phone, a stream, a film or a folder of photos."""

from __future__ import annotations

import os
import re
from contextlib import AbstractContextManager, closing
from pathlib import Path

from vision.errors import SourceError, no_file_called
from vision.sources.cameras import open_camera
from vision.sources.film import Film
from vision.sources.folder import PhotoFolder
from vision.sources.phone import Phone
from vision.sources.pi_camera import open_pi_camera
from vision.sources.source import PHOTO_SUFFIXES, Source
from vision.sources.streams import open_stream

_FILE_SUFFIXES = PHOTO_SUFFIXES | {".mp4", ".mov", ".m4v", ".mkv", ".avi", ".webm"}


def open_source(source: str | Path, *chapters: str | Path) -> AbstractContextManager[Source]:
    """Open what a user named. Raises `SourceError`, here or while iterating, if it can't be used.

    `chapters` are films that follow on from the first.
    """
    return closing(Film.open(*map(_as_chapter, (source, *chapters))) if chapters else _open(str(source)))


def _as_chapter(name: str | Path) -> Path:
    path = Path(name)
    if os.path.isfile(path) and path.suffix.lower() not in PHOTO_SUFFIXES:
        return path
    if path.suffix.lower() in _FILE_SUFFIXES and "://" not in str(name) and not os.path.exists(path):
        raise no_file_called(name)
    raise SourceError(
        "Only films can be given together. Name one camera, or a folder of photos; quote a name with spaces."
    )


def _open(text: str) -> Source:
    path = Path(text)
    if not text.strip():
        raise SourceError("No source is named. Give a camera's number, a stream's URL, a film or a folder of photos.")
    if re.match(r"(rtsps?|https?)://", text, re.IGNORECASE):
        return open_stream(text)
    if os.path.isdir(text) or (os.path.isfile(text) and path.suffix.lower() in PHOTO_SUFFIXES):
        return PhotoFolder(path)
    if os.path.isfile(text):
        return Film.open(path)
    if text.lower() == "phone":
        return Phone()
    if text.lower() == "pi":
        return open_pi_camera()
    if path.suffix.lower() in _FILE_SUFFIXES:
        raise no_file_called(text)
    return open_camera(text)
