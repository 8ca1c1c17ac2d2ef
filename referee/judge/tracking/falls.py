"""What was seen to pass through the holes."""

from __future__ import annotations

from collections import deque
from typing import NamedTuple

import numpy as np

from referee.judge import tuning
from referee.judge.board import PLACES, RIM
from referee.judge.tracking.places import NOWHERE, Span, whole_columns
from referee.rules import ROWS
from vision.arrays import Array

_KEPT_PICTURES = 100  # with a moving disc in them


class Passage(NamedTuple):
    """In the change net's log odds, summed along a disc's way."""

    down: float = 0  # to a cell, from the holes above it
    up: float = 0
    beyond: float = 0  # in the holes below it
    last_t: float = -np.inf  # of the pictures that showed it come down


class Falls:
    def __init__(self) -> None:
        self.stirring = self.just_over = NOWHERE  # the columns in which something moves, or has just come to rest
        self._t = -np.inf
        self._flicker = np.zeros(len(PLACES))  # how much each hole has seemed to have a disc moving in it, of late
        self._passing_t = np.full(len(PLACES), -np.inf)
        self._passing: deque[tuple[float, Array]] = deque(maxlen=_KEPT_PICTURES)

    def note(self, t: float, moving: Array) -> None:
        signs = (moving + tuning.FAINT_FALL).clip(0)
        self._flicker += (signs - self._flicker) * min(t - self._t, tuning.PASSING_S) / tuning.FLICKER_S
        signs, self.stirring = (signs - 2 * self._flicker).clip(0), NOWHERE
        if signs.any():
            self._passing.append((t, signs))
            self.stirring = whole_columns(signs > 0)
            self._passing_t[whole_columns(signs > tuning.FAINT_FALL)] = t
        over_t = self._passing_t + tuning.FALL_S / 3
        self.just_over, self._t = (self._t < over_t) & (over_t <= t), t

    def forget(self, cells: Array) -> None:
        """All that fell in their columns."""
        for _, signs in self._passing:
            signs[whole_columns(cells)] = 0

    def passage(self, index: int, span: Span) -> Passage:
        row, (from_t, until_t) = PLACES[index].row, span
        column = np.s_[index + 1 - row : index + 1 - row + RIM]
        seen = [(t, signs[column]) for t, signs in self._passing if from_t < t <= until_t and signs[column].any()]
        if not seen or row == RIM:
            return Passage()
        signs = np.array([each for _, each in seen])
        above = signs[:, row:]
        above[:, -1] /= 1 if row == len(ROWS) else 2  # over the rim it may be only a hand
        up, down = _best_path(above), _best_path(above[:, ::-1])
        times = (
            t
            for (t, _), strongest in zip(seen, above.max(axis=1), strict=True)
            if strongest > min(tuning.FAINT_FALL, above.max() / 2)
        )
        beyond = float(signs[:, : row - 1].max(initial=0))
        return Passage(max(0, min(down, 2 * down - up)), max(0, up - down), beyond, max(times, default=-np.inf))


def _best_path(signs: Array) -> float:
    """The most that a disc explains by showing in one hole after another. The rows are pictures, the columns holes."""
    best = np.zeros(signs.shape[1] + 1)
    for picture in signs[signs.any(axis=1)]:
        best[1:] = np.maximum.accumulate(np.maximum(best[1:], best[:-1] + picture))
    return float(best[-1])
