"""How well and how fast photos are read: `python -m benchmarks.photos FOLDER`."""

from __future__ import annotations

import argparse
import tempfile
from collections import Counter
from pathlib import Path

from PIL import Image

from benchmarks import processes
from benchmarks.labels import Photo, labelled_photos
from vision import Sight, load_picture, read_photo

PHONE_PIXELS = 12_000_000
_SWAP = str.maketrans("AB", "BA")


def verdict(photo: Photo) -> str:
    seen = read_photo(load_picture(photo.path))
    if photo.grid is None:
        return "no board, refused" if seen.sight is Sight.NO_FRAME else "no board, yet read"
    if seen.sight is Sight.NO_FRAME:
        return "not found"
    true = "".join(photo.grid)
    wrong = [
        {got for want, got in zip(naming, "".join(seen.grid), strict=True) if want not in ("?", got)}
        for naming in (true, true.translate(_SWAP))
    ]
    if set() in wrong:
        return "perfect"
    return "unsure" if {"?"} in wrong else "misread"


def at_phone_size(photo: Path, path: Path) -> Path:
    with Image.open(photo) as picture:
        scale = (PHONE_PIXELS / picture.width / picture.height) ** 0.5
        picture.convert("RGB").resize((round(picture.width * scale), round(picture.height * scale))).save(
            path, quality=92
        )
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    photos = labelled_photos(parser.parse_args().folder)
    for part, held_out in (("tuned on", False), ("held out", True)):
        print(part, dict(Counter(verdict(photo) for photo in photos if photo.held_out == held_out)))
    paths = [photo.path for photo in photos]
    with tempfile.TemporaryDirectory() as scratch:
        large = [at_phone_size(path, Path(scratch, f"{index}.jpg")) for index, path in enumerate(paths)]
        for size, batch in (("as they are", paths), ("as 12-megapixel JPEGs", large)):
            print(f"{size}: {processes.referee('read', *batch).cpu_s / len(batch):.3f} s of CPU a photo")


if __name__ == "__main__":
    main()
