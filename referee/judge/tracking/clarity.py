"""How well the round could be seen. A shirt of a disc's colour behind a hole fools a person too, but they know it."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from referee.judge import tuning
from referee.judge.board import ARRIVALS, FRESH_STARTS, PLACES, RIM, Board, Event, Kind, Unclear
from referee.judge.tracking.history import History
from referee.judge.tracking.sightings import FROM_CAMERA, index_of
from vision.arrays import Array
from vision.evidence import Readings


class Clarity:
    """Arrays are in the order of `PLACES`, and in the nets' own log odds."""

    def __init__(self) -> None:
        self._as_drop = np.full(len(PLACES), -np.inf)  # the most that it has seemed so, since the last disc came
        self._as_disc = np.full(len(PLACES), -np.inf)  # the most that it has looked like one, since its own came
        self._disc = np.zeros(len(PLACES))
        self._told: dict[Event, Unclear] = {}

    def note(self, readings: Readings, in_view: Array) -> None:
        self._disc = readings.disc[FROM_CAMERA]
        np.maximum(self._as_drop, self._disc + readings.changed[FROM_CAMERA], out=self._as_drop, where=in_view)
        np.maximum(self._as_disc, self._disc, out=self._as_disc, where=in_view)

    def of(self, board: Board, unseen: Array | bool = False) -> Unclear:
        murky, faint = unseen | (self._as_drop > tuning.MURKY), self._as_disc < tuning.FAINT
        holes = frozenset(cell for cell in board.landings() if murky[index_of(cell)])
        return Unclear(holes, frozenset(cell for cell in board.discs() if faint[index_of(cell)]))

    def told(self, event: Event) -> Event:
        return replace(event, unclear=self._told.get(event, Unclear()))

    def note_given(self, history: History, since: int) -> None:
        """Each event keeps what was unclear when it was first given out."""
        for index, event in enumerate(history.events[since:], since):
            before = history.up_to(index).board
            if event.kind in FRESH_STARTS:
                self._told.clear()
            elif event.kind is Kind.TURNED:
                self._as_disc = self._as_disc.reshape(-1, RIM)[::-1].ravel()
            elif event.kind in ARRIVALS:
                self._as_disc[index_of(event.cell)] = self._disc[index_of(event.cell)]
            unseen = event.kind is Kind.EMPTIED and event.before_t - event.after_t > tuning.UNSEEN_DROP_S
            holes = self.of(before, unseen).holes - {cell for cell, _ in event.changes}
            discs = self.of(before).discs
            if event.kind in ARRIVALS:  # there has been no time to look, so the falls count
                after = history.up_to(index + 1)
                looks = ((cell, self._as_disc[index_of(cell)]) for cell in self.of(after.board).discs)
                discs = frozenset(cell for cell, look in looks if look + after.last_word(cell).fall / 2 < tuning.FAINT)
            self._told.setdefault(event, Unclear(holes, discs))
        self._as_drop[:] = -np.inf

    def note_stated(self, discs: Array) -> None:
        """By a person or the record."""
        self._as_drop[:], self._as_disc[discs] = -np.inf, np.inf
