"""Whether a cell is right as often as its confidence says: `python -m benchmarks.confidence FOLDER`."""

from __future__ import annotations

import argparse
from itertools import pairwise
from pathlib import Path

import numpy as np

from benchmarks.labels import labelled_photos
from vision import Content, Observation, Sight, load_picture, read_photo
from vision.arrays import Array

_BANDS = (0, 0.5, 0.7, 0.9, 0.99, 1)


def marked_cells(seen: Observation, grid: list[str]) -> Array:
    """Gives a row for each labelled cell: its confidence, and whether the likeliest content is the true one."""
    true = np.array([*map(list, grid)])
    likeliest = seen.chances[1:, :, : Content.HIDDEN].argmax(axis=2)
    right = max((np.array([*naming])[likeliest] == true for naming in (".AB", ".BA")), key=np.count_nonzero)
    return np.column_stack([seen.confidence[true != "?"], right[true != "?"]])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    photos = labelled_photos(parser.parse_args().folder)
    boards = ((read_photo(load_picture(photo.path)), photo.grid) for photo in photos if photo.grid)
    cells = np.vstack([marked_cells(seen, grid) for seen, grid in boards if seen.sight is Sight.FRAME])
    bands = np.digitize(cells[:, 0], _BANDS[1:-1])
    for band, (low, high) in enumerate(pairwise(_BANDS)):
        if count := np.count_nonzero(bands == band):
            confidence, right = cells[bands == band].mean(axis=0)
            print(f"{low} to {high}: {count} cells, {confidence:.1%} confident on average, {right:.1%} right")


if __name__ == "__main__":
    main()
