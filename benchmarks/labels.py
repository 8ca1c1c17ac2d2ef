"""A folder of photos with a `labels.json`: each name has a `grid`, null if there is no board, and a source `repo`."""

from __future__ import annotations

import json
from pathlib import Path
from typing import NamedTuple


class Photo(NamedTuple):
    path: Path
    grid: list[str] | None
    held_out: bool


def labelled_photos(folder: Path) -> list[Photo]:
    """Lists a folder's photos. Every second source, by the alphabet, is held out: counted, but not studied."""
    labels = json.loads((folder / "labels.json").read_text())
    sources = {name: label.get("repo", name).lower() for name, label in labels.items()}
    held_out = sorted(set(sources.values()))[1::2]
    return [Photo(folder / name, label["grid"], sources[name] in held_out) for name, label in labels.items()]
