"""How well the board is found when that is hard: `python -m benchmarks.finding FOLDER`."""

from __future__ import annotations

import argparse
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from benchmarks.labels import labelled_photos
from referee.garden import backdrops
from referee.garden.paint import Rng, any_colour
from referee.garden.photos import photograph
from referee.garden.sets import random_set
from referee.garden.viewpoint import Viewpoint
from referee.rules import Position
from vision import load_picture, read_photo
from vision.arrays import Array
from vision.finding.lattice import Lattice

RENDERS = 60
OTHER_SIZES = ((6, 6), (7, 5), (8, 6), (7, 7), (6, 7), (6, 5), (8, 7), (5, 5), (5, 6), (9, 7))
# In columns, from 0: the outer one and the outer two, on each side.
COVERED = ((-3, 0.5), (5.5, 9), (-2, 1.5), (4.5, 8))


def outcome(picture: Array, true: Lattice | None) -> str:
    holes_px = read_photo(picture).holes_px
    found = None if holes_px is None else Lattice.through(holes_px)
    if found is None:
        return "refused"
    return "found" if true and found.gap(true) < 0.25 else "wrongly found"


def behind_someone(rng: Rng, folder: Path) -> Iterator[str]:
    """Reads real photos with a drawn body in front of whole columns, and yields each outcome."""
    for picture in (load_picture(photo.path) for photo in labelled_photos(folder) if photo.grid):
        holes_px = read_photo(picture).holes_px
        if holes_px is None or (lattice := Lattice.through(holes_px)) is None:
            continue
        for left, right in COVERED:
            outline = [(x + rng.normal(0, 0.06), y) for x, way in ((left, 1), (right, -1)) for y in range(-2, 9)[::way]]
            body = cv2.fillPoly(np.zeros_like(picture[..., 0]), [lattice.project(np.array(outline)).astype(int)], 255)
            shirt = backdrops.wall(rng, picture.shape[1::-1], any_colour(rng))
            yield outcome(cv2.copyTo(shirt, body, picture.copy()), lattice)


def rendered(rng: Rng, yaw_deg: float, columns: int = 7, rows: int = 6) -> str:
    game_set = random_set(rng)
    seed = int(rng.integers(2**32))
    game_set = replace(game_set, board=replace(game_set.board, columns=columns, rows=rows))
    view = Viewpoint((800, 600), (400, 280), 42, rng.uniform(14, 30), yaw_deg, rng.uniform(0, 20))
    holes = np.array([[(x, y * game_set.board.row_pitch, 0) for x in range(7)] for y in range(6)])
    true = Lattice.through(view.project(holes)) if (columns, rows) == (7, 6) else None
    return outcome(photograph(Position(), game_set, view, seed), true)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    rng = np.random.default_rng(0)
    trials = {
        "real, outer columns covered": behind_someone(rng, parser.parse_args().folder),
        "rendered, 55 degrees off square": (rendered(rng, 55 * (-1) ** n) for n in range(RENDERS)),
        "rendered, other sizes": (rendered(rng, rng.uniform(-45, 45), *size) for size in OTHER_SIZES * 12),
    }
    for name, outcomes in trials.items():
        print(f"{name}: {dict(Counter(outcomes))}", flush=True)


if __name__ == "__main__":
    main()
