"""When each cell was in view, when it changed, and what was seen to pass down its column."""

from __future__ import annotations

from collections import deque

import numpy as np

from referee.judge import tuning
from referee.judge.board import PLACES, RIM
from referee.rules import COLUMNS, ROWS, Cell
from vision.arrays import Array
from vision.evidence import STILL

# For each of `PLACES`, its index in the camera's evidence.
FROM_CAMERA = np.array([(RIM - row) * RIM + column - 1 for column, row in PLACES])
_KEPT_PICTURES = 100  # with a moving disc in them

_IS_HOLE = np.array([cell.row < RIM for cell in PLACES])
NOWHERE = np.zeros(len(PLACES), bool)

Span = tuple[float, float]


def index_of(cell: Cell) -> int:
    """Gives the cell's index in `PLACES`."""
    return (cell.column - 1) * RIM + cell.row - 1


def below(cells: Array) -> Array:
    """Marks the cells that are just under these."""
    return np.asarray(np.append(cells[1:], False) & _IS_HOLE)


def _best_path(signs: Array) -> float:
    """Gives the most that a disc explains by showing in one hole after another.

    The rows are pictures, and the columns are holes.
    """
    best = np.zeros(signs.shape[1] + 1)
    for picture in signs[signs.any(axis=1)]:
        best[1:] = np.maximum.accumulate(np.maximum(best[1:], best[:-1] + picture))
    return float(best[-1])


class Sightings:
    """Keeps the times and motion by which events are dated. Arrays are in the order of `PLACES`."""

    def __init__(self) -> None:
        self.t = -np.inf
        self.in_view = np.zeros(len(PLACES), bool)
        self._was_passed = NOWHERE  # by a disc, in the last picture
        self.damaged = False  # the latest picture may show a cell as it once was
        self.in_stills = False  # any time may have passed since the picture before
        self.seen_t, self._seen_whole_t = np.full((2, len(PLACES)), -np.inf)
        self.empty_t = np.full(len(PLACES), np.inf)  # when it was last seen plainly empty, if ever
        # The latest span in which each cell may have come to hold something else.
        self._after_t, self.before_t = np.full((2, len(PLACES)), -np.inf)
        # The share of recent discs that were seen to fall. None is, by a camera that shows stills.
        self._fall_rate = 0.5
        self._passing_t = np.full(len(COLUMNS), -np.inf)
        self.fallen_columns: list[int] = []  # in which a disc was on its way a moment ago, and must be at rest by now
        self._passing: deque[tuple[float, Array]] = deque(maxlen=_KEPT_PICTURES)

    @property
    def unseen(self) -> Array:
        """The cells that have been out of view for so long that they may have changed."""
        if not np.isfinite(self.t):
            return np.zeros(len(PLACES), bool)
        return np.asarray(self.t - self.seen_t > tuning.UNSEEN_S)

    @property
    def has_news(self) -> bool:
        """Whether a cell has changed so lately that the film net may still be making up its mind."""
        return bool(self.t - self.before_t.max() < tuning.LAG_S)

    def note_nothing(self, t: float) -> None:
        """Notes a picture in which the board does not show."""
        self.note(t, NOWHERE, np.full(len(PLACES), STILL), NOWHERE, np.zeros(len(PLACES)))

    def note(self, t: float, in_view: Array, moving: Array, changed: Array, disc: Array) -> None:
        """Notes what one picture shows.

        `changed` are the cells that have just come to hold something else, and `disc` has each one's log odds.
        """
        self.t = t
        self.in_view = in_view
        discs = disc > 0
        self.empty_t[in_view & (disc < -tuning.WORTH_EXPLAINING)] = t
        # A hole that has always looked like a disc does not seem to change when one ends its fall there.
        reached = (self._was_passed | below(self._was_passed)) & discs & ~below(discs)
        back = self.unseen | ((t - self._seen_whole_t > tuning.UNSEEN_S) & (not self.damaged))
        spans = in_view & (back | changed | reached)
        self._was_passed = moving > 0
        fresh = spans & (back | (t - self.before_t > tuning.LAG_S))
        self._after_t[fresh] = self._seen_whole_t[fresh]
        self.before_t[spans] = t
        self.seen_t[in_view] = self._seen_whole_t[in_view & (not self.damaged)] = t
        if (signs := (moving + tuning.FAINT_FALL).clip(0)).any():
            self._passing.append((t, signs))
            self._passing_t[moving.reshape(-1, RIM).max(axis=1) > 0] = t
        quiet_s = enumerate((t - self._passing_t).tolist(), 1)
        self.fallen_columns = [column for column, seconds in quiet_s if tuning.FALL_S / 3 < seconds < tuning.FALL_S]

    def forget(self, cells: Array) -> None:
        """Forgets that these cells changed, and all that fell in their columns."""
        self._after_t[cells] = self.before_t[cells] = -np.inf
        columns = cells.reshape(-1, RIM).any(axis=1).repeat(RIM)
        for _, moving in self._passing:
            moving[columns] = 0

    def note_drop(self, *, seen: bool) -> None:
        """Updates the share of recent discs that were seen to fall."""
        self._fall_rate += (seen - self._fall_rate) / 3

    def span(self, cell: Cell, since_t: float) -> Span:
        """Gives the times between which the cell changed, if it has since `since_t`.

        With no sign of that, it was just now.
        """
        index = index_of(cell)
        if self.t - self.seen_t[index] > tuning.UNSEEN_S:
            return self.seen_t[index], self.t
        return (self._after_t[index], self.before_t[index]) if self.before_t[index] > since_t else (self.t, self.t)

    def fall(self, cell: Cell, span: Span, since_t: float) -> float:
        """Gives the log odds of a fall to this cell, as `passage` does, but none for a disc still on its way."""
        if cell.row > 1:  # the disc below may have shown before it had come to rest
            since_t = np.clip(self.before_t[index_of(cell) - 1], since_t, since_t + tuning.FALL_S)
        log_odds = self.passage(cell, span, since_t)
        return log_odds if span[0] < span[1] or cell.column in self.fallen_columns else min(0, log_odds)

    def last_moving_t(self, column: int, span: Span) -> float:
        """Gives the time at which a disc last moved in this column, in the pictures that this span's passage has."""
        holes = np.s_[(column - 1) * RIM : column * RIM]
        times = (t for t, moving in reversed(self._passing) if moving[holes].max() > tuning.FAINT_FALL)
        return next((t for t in times if t <= span[1] + tuning.FALL_S), -np.inf) if span[0] < span[1] else self.t

    def passage(self, cell: Cell, span: Span, since_t: float, *, upwards: bool = False) -> float:
        """Gives the log odds that a disc has come down to this cell, or gone up from it, through the holes above."""
        after_t, before_t = span
        index = index_of(cell)
        above = np.s_[index + 1 : index + 1 + RIM - cell.row]
        from_t = max(since_t, after_t - tuning.LOOK_BACK_S)
        until_t = before_t + tuning.FALL_S
        seen = 0.0
        if pictures := [moving[above] for t, moving in self._passing if from_t < t <= until_t and cell.row < RIM]:
            passing = np.array(pictures)
            passing[:, -1] /= 1 if cell.row == len(ROWS) else 2  # over the rim it may be only a hand
            up = _best_path(passing)
            down = _best_path(passing[:, ::-1])
            along, against = (up, down) if upwards else (down, up)
            seen = np.clip(along - max(0, against - along), 0, tuning.MOST_FOR_A_FALL)
        # Had one come, it would have been seen about this many times.
        holes = np.count_nonzero(self.in_view[above][:-1])
        expected = holes * tuning.PASSING_S / max(before_t - after_t, tuning.PASSING_S)
        return float(seen - self._fall_rate * min(expected, tuning.MOST_FOR_NO_FALL) * np.exp(-seen))
