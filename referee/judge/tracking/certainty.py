"""How sure the chances have been of what was given out. That prices a second thought, and says what is in doubt."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from referee.judge import tuning
from referee.judge.board import EMPTY, FRESH_STARTS, PLACES, Board, BoardEvent, Changes, Kind, Unclear, mirror
from referee.judge.tracking.chances import CONTENTS, EACH, Chances, codes
from referee.judge.tracking.history import History
from referee.judge.tracking.sightings import NOWHERE, index_of
from referee.rules import Cell
from vision.arrays import Array

_IS_DISC = [content != EMPTY for content in CONTENTS]
_MIRRORED = [index_of(mirror(cell)) for cell in PLACES]


class Certainty:
    """Keeps the strongest evidence for each cell since its last event.

    Arrays are in the order of `PLACES`, and in nats.
    """

    def __init__(self, chances: Chances) -> None:
        self._chances = chances
        self._proofs = np.zeros((len(PLACES), len(CONTENTS)))  # against each content, since the cell's last event
        self._likeliest = np.full(len(PLACES), -np.inf)  # that a disc has been in each hole, since the last event
        self._moved = NOWHERE  # the cell's disc was seen to take another's place, so its colour is no misreading
        self._told: dict[BoardEvent, Unclear] = {}

    def note_picture(self, in_view: Array) -> None:
        """Notes how much like a disc each hole that is in view has looked."""
        chances = self._chances
        np.maximum(self._likeliest, chances.disc, out=self._likeliest, where=in_view & ~chances.overruled)

    def note_fits(self, given: Board) -> None:
        """Add the latest fits to the proofs, but not where another disc shows, which may have come since."""
        fits = self._chances.fits
        best = fits.argmax(axis=1)
        most = np.where(np.outer((best > 0) & ~self._moved, _IS_DISC), tuning.MOST_PROOF_OF_COLOUR, tuning.MOST_PROOF)
        leads = np.minimum(fits[EACH, best, None] - fits, most)
        np.maximum(self._proofs, leads, out=self._proofs, where=((best == codes(given)) | (best == 0))[:, None])

    def note_given(self, history: History, earlier: History) -> None:
        """Let each new event keep what was unclear then, and start the proofs of the cells that it has changed."""
        shared = history.shared_length(earlier)
        board = earlier.board
        if sum(event.kind is Kind.TURNED for event in history.events[shared:] + earlier.events[shared:]) % 2:
            self._proofs = self._proofs[_MIRRORED]
            self._moved = self._moved[_MIRRORED]
            board = board.mirrored()
        faint_before = self._faint(board)
        changed = codes(history.board) != codes(board)
        self._proofs[changed] = 0
        self._moved = np.where(changed, (codes(board) > 0) & history.extends(earlier), self._moved)
        self.note_fits(history.board)
        for index, event in enumerate(history.events[shared:], shared):
            if event.kind in FRESH_STARTS:
                self._told.clear()
            unseen = event.kind is Kind.EMPTIED and event.before_t - event.after_t > tuning.UNSEEN_DROP_S
            unclear = self.unclear(history.up_to(index).board, np.full(len(PLACES), unseen), but=event.changes)
            faint = faint_before if event.kind is Kind.LEFT else self._faint(history.board)
            self._told.setdefault(event, unclear._replace(discs=faint))
        self._likeliest[:] = -np.inf

    def note_stated(self) -> None:
        """Takes what a person or the record says to be as sure as anything seen, and then some."""
        self._proofs[:] = tuning.STATED
        self._likeliest[:] = -np.inf

    def regret(self, amendments: Changes) -> float:
        """Gives what it costs to have had these cells wrong all along.

        A reading counts once, however long it lasted. So one that still stands adds nothing to how well a board fits.
        """
        proofs = self._proofs * (self._chances.has_changed[:, None] | (self._proofs >= tuning.STATED))
        return float(sum(proofs[index_of(cell), CONTENTS.index(content)] for cell, content in amendments))

    def unclear(self, board: Board, unseen: Array, but: Changes = ()) -> Unclear:
        """Finds the holes that may hide a disc, and the discs that may not be there.

        The cells in `but` are no such holes.
        """
        holes = set(board.landings()) - {cell for cell, _ in but}
        likeliest = {cell: self._likeliest[index_of(cell)] for cell in holes}
        return Unclear(
            frozenset(cell for cell in holes if unseen[index_of(cell)] or likeliest[cell] > tuning.MURKY),
            frozenset(cell for cell in holes if likeliest[cell] > tuning.LOOKALIKE),
            self._faint(board),
        )

    def told(self, event: BoardEvent) -> BoardEvent:
        """Gives the event with what was unclear when it was given out."""
        return replace(event, unclear=self._told.get(event, Unclear()))

    def _faint(self, board: Board) -> frozenset[Cell]:
        """Finds the discs that have never shown plainly."""
        proofs = self._proofs[:, CONTENTS.index(EMPTY)]
        return frozenset(cell for cell in board.discs() if proofs[index_of(cell)] < tuning.FAINT)
