"""The few boards that the evidence makes worth explaining."""

from __future__ import annotations

import itertools

import numpy as np

from referee.judge import tuning
from referee.judge.board import EMPTY, MOST_LEFT_OVER, RIM, Board, resting
from referee.judge.tracking.chances import CONTENTS, EACH, codes
from referee.rules import COLUMNS, ROWS
from vision.arrays import Array

_ALTERNATIVES = 3
_INSIDE = ["".join(contents) for contents in itertools.product(CONTENTS, repeat=len(ROWS))]
# Every way that a column can be.
_PATTERNS = [inside + rim for inside in _INSIDE for rim in (EMPTY if EMPTY in inside else CONTENTS)]
_ONE_HOT = (
    np.array([[symbol == content for symbol in pattern for content in CONTENTS] for pattern in _PATTERNS]).T * 1.0
)
_STRAYS = np.array([RIM - pattern.count(EMPTY) - len(resting(pattern)) for pattern in _PATTERNS])


def targets(board: Board, fits: Array) -> list[Board]:
    """Gives the board that best suits these fits of each cell to each content, and then its nearest alternatives.

    `board` is how the discs lay before.
    """
    fits = fits.copy()
    fits[EACH, codes(board)] += tuning.PLY
    scores = fits.reshape(len(COLUMNS), -1) @ _ONE_HOT - tuning.JAM * _STRAYS
    best = scores.argmax(axis=1)
    shortfalls = scores.max(axis=1, keepdims=True) - scores
    shortfalls[range(len(COLUMNS)), best] = np.inf
    near = np.flatnonzero(shortfalls < tuning.WORTH_EXPLAINING)
    leading = [_PATTERNS[number] for number in best]
    boards = [Board(tuple(leading))]
    for each in near[np.argsort(shortfalls.flat[near], kind="stable")[:_ALTERNATIVES]].tolist():
        column, number = divmod(each, len(_PATTERNS))
        boards.append(Board((*leading[:column], _PATTERNS[number], *leading[column + 1 :])))
    if boards[0].count() <= MOST_LEFT_OVER:  # those few may only be out of sight
        boards.append(Board())
    return list(dict.fromkeys(boards))
