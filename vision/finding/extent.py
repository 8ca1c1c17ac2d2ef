"""Tells where a board begins and ends among the holes that show, and whether it has 7 columns and 6 rows.

`at` has each hole's (column, row) place, and `ends` its log odds that the board ends there, as in `Holes`.
"""

from __future__ import annotations

import cv2
import numpy as np

from vision.arrays import COLUMNS, ROWS, Array
from vision.finding.lattice import Lattice

_SIZE = np.array([COLUMNS, ROWS])
_LEAST_HOLES = 22
_LEAST_HOLES_PER_LINE = 2
# Spare discs in a tray or on the rim can pass for a few holes, but not for most of a row.
_MOST_HOLES_BEYOND = 3
_MOST_STRAYS = 4  # an LED or a sticker between the holes can pass for one
# Where a board is seen to end, each hole counts for this share of its log odds, up to a whole hole more or less.
_END_WEIGHT = 0.3
_RUNS_ON = -1.0  # log odds of an end. A post beside a narrower board can bring them a little under 0.


def are_inside(at: Array) -> Array:
    return np.asarray(((at >= 0) & (at < _SIZE)).all(axis=1))


def support(at: Array, ends: Array) -> float:
    """Scores the board's lying as these places say. With a column hidden, only the `ends` tell on which side it is."""
    inside = are_inside(at)
    on_edges = at[inside].repeat(2, axis=1) == (0, COLUMNS - 1, 0, ROWS - 1)
    return float(inside.sum() + (_END_WEIGHT * ends[inside][on_edges]).clip(-1, 1).sum())


def is_right_size(at: Array, ends: Array) -> bool:
    inside = are_inside(at)
    if inside.sum() < _LEAST_HOLES:
        return False
    for axis, length in enumerate(_SIZE):
        across = at[(at[:, 1 - axis] >= 0) & (at[:, 1 - axis] < _SIZE[1 - axis]), axis]
        if max(np.count_nonzero(across == line) for line in (-1, length)) > _MOST_HOLES_BEYOND:
            return False
        if not _spans(at[inside, axis], ends[inside, 2 * axis : 2 * axis + 2], length):
            return False
    return True


def is_in_picture(lattice: Lattice, image_bgr: Array) -> bool:
    """Whether some of every row and column is within the picture.

    What hides a column will move on, but a column that is out of the picture will never be read.
    """
    within = ((lattice.holes_px >= 0) & (lattice.holes_px < image_bgr.shape[1::-1])).all(axis=2)
    return bool(min(within.sum(axis=0).min(), within.sum(axis=1).min()) >= _LEAST_HOLES_PER_LINE)


def takes_in_its_holes(lattice: Lattice, strays_px: Array) -> bool:
    """Whether few holes show between the lattice's places.

    A sheared lattice meets half of the holes, as if the rest were hidden. But those then show between its places.
    """
    outline = cv2.convexHull(lattice.holes_px.reshape(-1, 2).astype(np.float32))
    return sum(cv2.pointPolygonTest(outline, stray, False) > 0 for stray in strays_px.tolist()) <= _MOST_STRAYS


def _spans(lines: Array, ends: Array, length: int) -> bool:
    """Whether both outer lines show, or the board is seen to end at one of them and to run on towards the other."""
    outermost = np.flatnonzero(np.bincount(lines) >= _LEAST_HOLES_PER_LINE)[[0, -1]]
    shown = outermost == (0, length - 1)
    ending = np.array([np.median(ends[lines == line, side]) for side, line in enumerate(outermost)])
    return bool(shown.all() or (shown.any() and np.where(shown, ending > 0, ending < _RUNS_ON).all()))
