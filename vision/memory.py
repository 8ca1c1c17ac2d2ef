"""What no single picture can know: what each cell held before, how it looked then, and how it has changed since."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from vision.arrays import COLUMNS, Array
from vision.cells import BELOW_TOP_ROW, CELLS, NEIGHBOURS, Cells
from vision.nets import sigmoid
from vision.sketches import spread

# A cell's look is its sketch, then its tint. Looks closer than the first show the same thing,
# and further apart than the second they don't.
_SAME, _DIFFERENT = 0.05, 0.1
_TINT_WEIGHT = 0.6
# All in log odds. A cell is taken to hold something at the first, and a change under the second is doubted a while.
_SURE, _PLAIN = 3.0, 2.5
_DOUBT_S = 1.2
# How much it says that a cell holds what it did: when it looks the same, as much as the net then said, within these.
_UNCHANGED = (2.0, 7.0)
# A disc changes one hole. Someone behind the frame, or a shadow on it, changes the holes round it at the same time.
_CHANGED_ALONE, _STILL_EMPTY, _STILL_FULL = -3.0, 2.5, 1.5
_SAME_TIME_S = 0.8
_AS_IT_ONCE_WAS = -3.0
# The net was taught that 1 in 50 of the cells it is told of are told wrongly, so it has counted this much already.
_RECALLED = 4.0
_MOST_SURPRISES = 2
# A disc held before a hole can look like one in it. The arm beside it gives it away, and nobody holds it for longer.
_MAYBE_COVERED, _HELD_UP_S = 0.08, 3.0


class Memory:
    """Looks are good for one lattice, seen from one place. What the cells held outlasts a move of the camera."""

    def __init__(self, cells: Cells, looks: Array, earlier: Memory | None = None) -> None:
        # A disc is 1, and none -1.
        self._held: Array = _carried_over(earlier._held, cells) if earlier else np.zeros(CELLS)
        self._strength = np.zeros(CELLS)
        self._look, self._look_before = np.full_like(looks, np.nan), np.full_like(looks, np.nan)
        self._last_looks, self._changed_t = looks.copy(), np.full((2, CELLS), -np.inf)
        self._alone, self._recalled = np.zeros((2, CELLS), bool), np.zeros(CELLS, bool)
        self.doubted_until = np.full(CELLS, -np.inf)
        self._doubtful, self._covered_t = (
            np.zeros(CELLS, bool),
            np.where(cells.hidden > _MAYBE_COVERED, -np.inf, np.inf),
        )
        self.waiting = np.zeros(CELLS, bool)  # new discs that may be in somebody's hand

    def recall(self, looks: Array) -> Array:
        """For the cells that were once read plainly and have not changed. They show the net what a disc is like."""
        unchanged = _gaps(looks, self._look).max(axis=0) < np.where(self._held > 0, _DIFFERENT, _SAME)
        self._recalled = unchanged & (self._strength > _SURE)
        return np.asarray(self._held * self._recalled)

    def inform(self, cells: Cells, looks: Array, t: float) -> Cells:
        """The readings, weighed with what went before. Whether something is in front is for the picture to say."""
        seen, in_view = _log_odds(cells), cells.hidden < 0.3
        self._note_changes(looks, in_view, t)
        apart = _gaps(looks, self._look).max(axis=0)
        same, alone = apart < _SAME, np.interp(np.nan_to_num(apart), (_SAME, _DIFFERENT), (0, _CHANGED_ALONE))
        as_before = _gaps(looks, self._look_before).max(axis=0) < _SAME
        staying = np.select(
            [same, as_before, self._alone.any(axis=0), self._held > 0],
            [np.clip(self._strength, *_UNCHANGED), _AS_IT_ONCE_WAS, alone, _STILL_FULL],
            _STILL_EMPTY,
        )
        log_odds = seen + self._held * np.where(self._recalled, np.maximum(staying - _RECALLED, 0), staying)
        self._doubt(-self._held * log_odds, in_view, t)
        self.waiting = self._beside_an_arm(cells, t) & in_view & (self._held < 0) & (log_odds > 0)
        sure = in_view & ~self.waiting & (abs(log_odds) > _SURE) & (self.doubted_until <= t)
        # A new look is never learnt on the word of memory, or a disc that the net has missed would be lost for good.
        sure &= (apart < _DIFFERENT) | (self._held * log_odds < 0) | (abs(seen) > _SURE)
        # So that it takes a change in the picture, and not in the net's mind, to make a disc of a puzzling backdrop.
        puzzling = in_view & (self._held <= 0) & np.isnan(apart) & (log_odds < 1)
        self._learn(np.where(puzzling, -1, sure * np.sign(log_odds)), seen, looks, apart)
        disc = (1 - cells.hidden) * sigmoid(log_odds)
        return replace(cells, empty=1 - cells.hidden - disc, disc=disc)

    def _note_changes(self, looks: Array, in_view: Array, t: float) -> None:
        changed = _gaps(looks, self._last_looks) > _SAME
        self._last_looks, self._changed_t[changed] = looks.copy(), t
        lately = t - self._changed_t < _SAME_TIME_S
        crowded = (lately | ~in_view) @ NEIGHBOURS.T >= 2
        self._alone = (self._alone | changed) & ~(crowded & lately)

    def _beside_an_arm(self, cells: Cells, t: float) -> Array:
        covered = (cells.hidden > _MAYBE_COVERED) & BELOW_TOP_ROW
        self._covered_t = np.where(covered, np.minimum(self._covered_t, t), np.inf)
        return np.asarray((NEIGHBOURS + np.eye(CELLS)) @ (covered & (t - self._covered_t < _HELD_UP_S)) > 0)

    def _doubt(self, for_a_change: Array, in_view: Array, t: float) -> None:
        doubtful = in_view & (for_a_change > 0) & (for_a_change < _PLAIN)
        self.doubted_until[doubtful & ~self._doubtful] = t + _DOUBT_S
        self.doubted_until[~doubtful], self._doubtful = -np.inf, doubtful

    def _learn(self, verdicts: Array, seen: Array, looks: Array, apart: Array) -> None:
        sure = verdicts != 0
        held = np.where(sure, verdicts, self._held)
        turned = held != self._held
        self._look_before[turned] = np.where(self._strength[:, None] > _SURE, self._look, np.nan)[turned]
        # A look that drifts with the light keeps its standing. One that has jumped must earn it again.
        kept = np.where(~turned & (apart < _DIFFERENT), self._strength, 0)
        self._strength = np.where(sure, np.maximum(kept, held * seen - _RECALLED * self._recalled), self._strength)
        self._look[sure], self._held = looks[sure], held
        self._alone &= ~sure


def _gaps(looks: Array, others: Array) -> Array:
    """Two rows: how far apart each cell's sketches are, and how far its tints, on the same scale."""
    sketches, tints = np.split(looks - others, [-3], axis=1)
    return np.stack([spread(sketches), spread(tints) * _TINT_WEIGHT])


def _log_odds(cells: Cells) -> Array:
    return np.asarray(np.log((cells.disc + 1e-9) / (cells.empty + 1e-9)))


def _carried_over(held: Array, cells: Cells) -> Array:
    """As it was, or as from behind; or nothing, if the frame now plainly holds something else."""

    def surprises(guess: Array) -> int:
        return int(np.count_nonzero((guess * _log_odds(cells) < -_SURE) & (cells.hidden < 0.3)))

    best = min(held, held.reshape(-1, COLUMNS)[:, ::-1].ravel(), key=surprises)
    return np.asarray(best * (surprises(best) <= _MOST_SURPRISES))
