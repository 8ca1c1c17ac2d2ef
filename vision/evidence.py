"""What one picture of a film says about each cell, in log odds. It holds no verdict, and none has gone into it."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from vision.arrays import Array
from vision.tuning import PLAIN


@dataclass(frozen=True, eq=False)
class Readings:
    """What the cells last looked like. The same object stands until there is news of a cell."""

    disc: Array  # a disc, against an empty hole, from the picture alone. 0 for a cell that has never been seen.
    embeddings: Array  # what a disc there is like, as a `Palette` compares them
    changed: Array  # the content is not what it was in the cell's reference. 0 while it has none.


@dataclass(frozen=True, eq=False)
class Evidence:
    """Each array has the 49 cells as the camera sees them: the rim first, then row by row."""

    readings: Readings
    in_view: Array  # the cell's reading holds for this picture
    moving: Array  # a disc is on its way through the hole
    renewed: Array  # from the next picture on, the cell's reference is as it looks in this one
    damaged: bool = False  # as the `Frame` was


def seem_changed(changed: Array, read_otherwise: Array) -> Array:
    """By comparison with their references, or by reading otherwise than those unless they are plainly the same."""
    return np.asarray(changed > np.where(read_otherwise, -PLAIN, 0))


def rounded(values: Array) -> Array:
    """To what a trace stores, so that it replays to the very same calls."""
    return values.astype(np.float16).astype(float)
