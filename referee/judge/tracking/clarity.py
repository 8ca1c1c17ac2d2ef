"""How well the round could be seen. A shirt of a disc's colour behind a hole fools a person too, but they know it."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from referee.judge import tuning
from referee.judge.board import FRESH_STARTS, PLACES, Board, Event, Kind, Unclear
from referee.judge.tracking.history import History
from referee.judge.tracking.likelihood import Likelihood
from referee.judge.tracking.places import CONTENTS, EACH, NOWHERE, codes, index_of
from referee.rules import Cell
from vision.arrays import Array


class Clarity:
    def __init__(self, likelihood: Likelihood) -> None:
        self._likelihood = likelihood
        # By cell and content: what it would gain to have come unnoticed, when all that was seen had been given out.
        self._unnoticed = np.full((len(PLACES), len(CONTENTS)), -np.inf)
        self._told: dict[Event, Unclear] = {}

    def note(self, history: History) -> None:
        """While nothing is still to be given out."""
        settled = self._likelihood.spells.latest["settled"] & ~self._likelihood.spells.latest["overruled"]
        after_t = max((event.after_t for event in history.events[-1:]), default=-np.inf)
        self._unnoticed[settled] = self._likelihood.alternatives(history.story, ~NOWHERE, after_t).changed[settled]
        self._unnoticed[codes(history.board) > 0] = -np.inf

    def note_given(self, history: History, since: int) -> None:
        """Each event keeps what was unclear when it was first given out."""
        for index, event in enumerate(history.events[since:], since):
            if event.kind in FRESH_STARTS:
                self._told.clear()
            unseen = event.kind is Kind.EMPTIED and event.before_t - event.after_t > tuning.UNSEEN_DROP_S
            holes = self._murky(history.up_to(index).board, unseen) - {cell for cell, _ in event.changes}
            self._told.setdefault(event, self._unclear(holes, history.up_to(index), history.up_to(index + 1)))
            if event.kind in (*FRESH_STARTS, Kind.TURNED):
                self.forget()

    def forget(self) -> None:
        self._unnoticed[:] = -np.inf

    def of(self, history: History, unseen: Array) -> Unclear:
        return self._unclear(self._murky(history.board, unseen), history, history)

    def told(self, event: Event) -> Event:
        return replace(event, unclear=self._told.get(event, Unclear()))

    def _murky(self, board: Board, unseen: Array | bool) -> frozenset[Cell]:
        murky = unseen | (self._unnoticed[:, 1:].max(axis=1) > -tuning.UNSHOWN - tuning.SURE)
        return frozenset(cell for cell in board.landings() if murky[index_of(cell)])

    def _unclear(self, holes: frozenset[Cell], before: History, after: History) -> Unclear:
        due = self._unnoticed[:, CONTENTS.index(before.turn)] if before.turn else np.full(len(PLACES), -np.inf)
        # A disc that is denied saves its own surprise, and one of the other colour would be out of turn.
        denials = self._likelihood.alternatives(after.story, ~NOWHERE).misread + tuning.PLY * np.array([1, -1, -1])
        denials[EACH, codes(after.board)] = -np.inf
        faint = denials.max(axis=1) > -tuning.SURE
        return Unclear(
            holes,
            frozenset(
                cell for cell in holes if due[index_of(cell)] > tuning.PLY - tuning.OUT_OF_TURN - 1.5 * tuning.SURE
            ),
            frozenset(
                cell for cell in after.board.discs() if faint[index_of(cell)] and not after.last_word(cell).stated
            ),
        )
