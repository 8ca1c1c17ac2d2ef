"""Photos as a source: each is a settled view, one second after the last."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from vision.errors import SourceError
from vision.frame import Frame
from vision.sources.pictures import load_shrunk
from vision.sources.source import PHOTO_SUFFIXES, fingerprint


class PhotoFolder:
    live, wanted_t = False, 0.0

    def __init__(self, path: Path) -> None:
        self.name = str(path)
        self._paths = _photos_in(path) if path.is_dir() else [path]
        self.identity = f"photos {fingerprint(self._paths)}"
        self.duration_s = float(len(self._paths))

    def __iter__(self) -> Iterator[Frame]:
        """Yields each photo. One that can't be read is raised at the end, so that the rest are judged."""
        faults = []
        for second, path in enumerate(self._paths):
            try:
                image_bgr, scale = load_shrunk(path)
                yield Frame(float(second), image_bgr, settled=True, scale=scale)
            except SourceError as fault:
                faults.append(fault)
        if faults[1:]:
            raise SourceError("{fault} ({more} more could not be read.)", fault=faults[0], more=len(faults) - 1)
        if faults:
            raise faults[0]

    def close(self) -> None:
        """Does nothing, since no file stays open between photos."""


def _photos_in(folder: Path) -> list[Path]:
    try:
        # A Mac leaves a hidden `._` twin beside each photo on a memory card.
        paths = [p for p in folder.iterdir() if p.suffix.lower() in PHOTO_SUFFIXES and not p.name.startswith(".")]
    except OSError as error:
        raise SourceError(
            "The folder {folder} can't be read: {cause}. Check its permissions.", folder=folder, cause=error.strerror
        ) from None
    if not paths:
        raise SourceError(
            "The folder {folder} has no photos. Give one with JPEG, PNG, WebP or HEIC files in it.", folder=folder
        )
    return sorted(paths, key=_natural_order)


def _natural_order(path: Path) -> tuple[list[str | int], str]:
    """Gives a key by which `photo 2` comes before `Photo 10`."""
    parts = re.split(r"(\d+)", path.stem.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], path.name
