"""What no single picture can know: what each cell held before, how it looked then, and how it has changed since."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from vision.arrays import COLUMNS, Array
from vision.cells import CELLS, Cells
from vision.doubts import Doubts
from vision.looks import DIFFERENT, SAME, Company, apart
from vision.nets import sigmoid

_SAME_DISC = 0.075  # discs come more often than they go, so one is recalled through more of a shadow
_MOST_HIDDEN = 0.3
_MOST_SURPRISES = 2
# The rest are in log odds. At this a cell is taken to hold something.
_SURE = 3.0
# How much it says that a cell holds what it did: when it looks the same, as much as the net then said, within these.
_UNCHANGED = (2.0, 7.0)
_CHANGED_ALONE, _AS_WHEN_EMPTY, _STILL_EMPTY, _STILL_FULL = -3.0, -3.0, 2.5, 1.5
# The net was taught that 1 in 50 of the cells it is told of are told wrongly, so it has counted this much already.
_RECALLED = 4.0


class Memory:
    """Looks are good for one lattice, seen from one place. What the cells held outlasts a move of the camera."""

    def __init__(self, cells: Cells, looks: Array, earlier: Memory | None = None) -> None:
        # A disc is 1, and none -1.
        self._held: Array = _carried_over(earlier._held, cells) if earlier else np.zeros(CELLS)
        self._strength, self._recalled = np.zeros(CELLS), np.zeros(CELLS, bool)
        self._as_read = looks.copy()
        self._as_held, self._as_before = np.full_like(looks, np.nan), np.full_like(looks, np.nan)
        self._company, self.doubts = Company(looks), Doubts(cells.hidden)

    def recall(self, looks: Array, read: Array) -> Array:
        """For the cells that were once read plainly and have not changed. They show the net what a disc is like."""
        self._as_read[read] = looks[read]
        unchanged = apart(self._as_read, self._as_held) < np.where(self._held > 0, _SAME_DISC, SAME)
        self._recalled = unchanged & (self._strength > _SURE)
        return np.asarray(self._held * self._recalled)

    def inform(self, cells: Cells, looks: Array, t: float) -> Cells:
        """The readings, weighed with what went before. Whether something is in front is for the picture to say."""
        seen, in_view, gap = _log_odds(cells), cells.hidden < _MOST_HIDDEN, apart(self._as_read, self._as_held)
        self._company.note(looks, in_view, t)
        log_odds = seen + self._held * self._staying(gap)
        change = -self._held * log_odds * in_view
        self.doubts.note(change, self._held < 0, self._company.among_new_tints, cells.hidden, t)
        sure = in_view & (abs(log_odds) > _SURE) & ~self.doubts.at(t)
        # A new look is never learnt on the word of memory, or a disc that the net has missed would be lost for good.
        sure &= (gap < DIFFERENT) | (change > 0) | (abs(seen) > _SURE)
        # So that it takes a change in the picture, and not in the net's mind, to make a disc of a puzzling backdrop.
        puzzling = in_view & (self._held <= 0) & np.isnan(gap) & (log_odds < 1)
        self._learn(np.where(puzzling, -1, sure * np.sign(log_odds)), seen, gap)
        self._company.forget(apart(looks, self._as_held) < SAME)
        disc = (1 - cells.hidden) * sigmoid(log_odds)
        return replace(cells, empty=1 - cells.hidden - disc, disc=disc)

    def _staying(self, gap: Array) -> Array:
        """The log odds that each cell holds what it did, before the net is heard."""
        as_when_empty = (self._held > 0) & (apart(self._as_read, self._as_before) < SAME)
        alone = np.interp(np.nan_to_num(gap), (SAME, DIFFERENT), (0, _CHANGED_ALONE))
        staying = np.select(
            [gap < SAME, as_when_empty, self._company.changed_alone, self._held > 0],
            [np.clip(self._strength, *_UNCHANGED), _AS_WHEN_EMPTY, alone, _STILL_FULL],
            _STILL_EMPTY,
        )
        return np.where(self._recalled, np.maximum(staying - _RECALLED, 0), staying)

    def _learn(self, verdicts: Array, seen: Array, gap: Array) -> None:
        sure = verdicts != 0
        held = np.where(sure, verdicts, self._held)
        turned = held != self._held
        self._as_before[turned] = np.where(self._strength[:, None] > _SURE, self._as_held, np.nan)[turned]
        # A look that drifts with the light keeps its standing. One that has jumped must earn it again.
        kept = np.where(~turned & (gap < DIFFERENT), self._strength, 0)
        self._strength = np.where(sure, np.maximum(kept, held * seen - _RECALLED * self._recalled), self._strength)
        self._as_held[sure], self._held = self._as_read[sure], held


def _log_odds(cells: Cells) -> Array:
    return np.asarray(np.log((cells.disc + 1e-9) / (cells.empty + 1e-9)))


def _carried_over(held: Array, cells: Cells) -> Array:
    """As it was, or as from behind; or nothing, if the frame now plainly holds something else."""

    def surprises(guess: Array) -> int:
        return int(np.count_nonzero((guess * _log_odds(cells) < -_SURE) & (cells.hidden < _MOST_HIDDEN)))

    best = min(held, held.reshape(-1, COLUMNS)[:, ::-1].ravel(), key=surprises)
    return np.asarray(best * (surprises(best) <= _MOST_SURPRISES))
