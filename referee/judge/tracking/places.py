"""The board as arrays, which are all in the order of `PLACES`, then of `CONTENTS`."""

from __future__ import annotations

import numpy as np

from referee.judge.board import EMPTY, PLACES, RIM, Board
from referee.rules import Cell
from vision.arrays import Array

CONTENTS = EMPTY + "AB"
EACH = np.arange(len(PLACES))
NOWHERE = np.zeros(len(PLACES), bool)
ON_THE_FLOOR = np.array([cell.row == 1 for cell in PLACES])
INSIDE = np.array([cell.row < RIM for cell in PLACES])
# For each place, its index in the camera's evidence.
FROM_CAMERA = np.array([(RIM - row) * RIM + column - 1 for column, row in PLACES])
_CODES = bytes.maketrans(CONTENTS.encode(), bytes(range(len(CONTENTS))))

Span = tuple[float, float]  # something happened at some time between these


def index_of(cell: Cell) -> int:
    return (cell.column - 1) * RIM + cell.row - 1


def codes(board: Board) -> Array:
    """For each place, the index of its content in `CONTENTS`."""
    return np.frombuffer(board.contents.encode().translate(_CODES), np.uint8)


def whole_columns(cells: Array) -> Array:
    return np.asarray(cells.reshape(-1, RIM).any(axis=1).repeat(RIM))
