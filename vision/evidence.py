"""What a film has shown of each cell up to one picture, in log odds. It holds no verdict, and none has gone into it."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from vision.arrays import Array

STILL = -4.0  # lower log odds of a moving disc say no more than these


@dataclass(frozen=True, eq=False)
class Readings:
    """What each cell held when it was last in view. The same object stands until there is news of a cell."""

    disc: Array  # a disc at rest, against an empty hole. 0 for a cell that has never been seen.
    embeddings: Array  # what a disc there is like, as a `Palette` compares them


@dataclass(frozen=True, eq=False)
class Evidence:
    """What the judge is told of one picture.

    Each array has 49 cells as the camera sees them: the rim, then each row.
    """

    readings: Readings
    in_view: Array  # the cell's reading holds for this picture
    moving: Array  # a disc is on its way through the hole
    damaged: bool = False  # as the `Frame` was


def rounded(values: Array) -> Array:
    """Round to eighths, which a trace stores exactly and packs well, so that it replays to the very same calls."""
    return np.asarray(np.round(8 * values.astype(float)) / 8)
