"""What is taken from each picture for the film net. Nothing in it depends on that net, so it can be stored."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from vision.arrays import Array
from vision.observation import Sight
from vision.reading.cells import EMBEDDING_SIZE, Cells

# The columns of a glimpse's readings.
DISC = 0
HIDDEN = 1
EMBEDDING = slice(2, 2 + EMBEDDING_SIZE)
COLOUR = slice(2 + EMBEDDING_SIZE, 5 + EMBEDDING_SIZE)
READING_LENGTH = COLOUR.stop
_LEAST_CHANCE = 1e-7


class Glimpse(NamedTuple):
    thumbnails: Array  # the rim and the holes, square on, as one small picture
    readings: Array  # for each cell, what the still nets last made of it
    amounts: Array  # how much each cell has changed since they did


@dataclass(frozen=True, eq=False)
class Look:
    """What came of looking for the board in one picture."""

    t: float
    sight: Sight
    glimpse: Glimpse | None = None  # None if the board does not show, or looks as it did
    holes_px: Array | None = None  # None if it does not show
    settled: bool = False
    damaged: bool = False
    off_guide: bool = False
    next_look_t: float = 0


def readings_of(cells: Cells) -> Array:
    """Pack a row for each cell: the log odds of a disc and of being hidden, an embedding, and a colour from 0 to 1."""
    disc = _log_odds(cells.disc, cells.empty) * (1 - cells.hidden)
    hidden = _log_odds(cells.hidden, cells.disc + cells.empty)
    return np.column_stack([disc, hidden, cells.embeddings, cells.colours_bgr / 255]).astype(np.float16)


def _log_odds(chance: Array, against: Array) -> Array:
    return np.asarray(np.log((chance + _LEAST_CHANCE) / (against + _LEAST_CHANCE)))
