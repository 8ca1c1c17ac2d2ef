"""Explains a view while play is held for a foul."""

from __future__ import annotations

from dataclasses import dataclass, replace

from referee.judge import explanations as wait
from referee.judge.calls import Foul, FoulKind
from referee.judge.explanations import (
    Emptied,
    Explanation,
    Fouled,
    Obscured,
    Played,
    PlayedOn,
    PutRight,
    Unchanged,
    Unexplained,
)
from referee.judge.in_play import explain_in_play
from referee.judge.view import View
from referee.rules import CELLS, Cell, Position, Round, Side

# These are over when one stray disc is, and the discs in the columns are as they should be meanwhile.
STRAY_DISC_FOULS = (FoulKind.FLOATING_DISC, FoulKind.FULL_COLUMN)
_LOSSES = (FoulKind.DISC_REMOVED, FoulKind.BOARD_SHIFTED)
DISCS_TO_PLAY_ON = 2


@dataclass(frozen=True)
class Hold:
    foul: Foul | None  # None when the board could not be explained
    wrong: dict[Cell, Side | None]  # what the cells concerned held
    standing: Position  # what play would go on from, were the players to let it stand

    @classmethod
    def begin(cls, foul: Foul | None, legal: Position, view: View) -> Hold:
        standing, cells = view.position(unseen=legal), [*view.lost(legal), *view.added(legal)]
        if foul and foul.kind in STRAY_DISC_FOULS:
            standing, cells = replace(legal, turn=None), list(foul.cells)
        elif foul and foul.player and foul.kind is FoulKind.OUT_OF_TURN:
            standing = replace(standing, turn=foul.player.other)
        return cls(foul, {cell: view.contents.get(cell) for cell in cells}, standing)

    def explain(self, round_: Round, view: View, as_if_free: Explanation) -> Explanation:
        """`as_if_free` is how the view would be explained had there been no foul."""
        if isinstance(as_if_free, Emptied):
            return as_if_free
        if not view.shows(*self.wrong):
            return Obscured()
        mended = any(view.contents[cell] is not content for cell, content in self.wrong.items())
        stray = self.foul is not None and self.foul.kind in STRAY_DISC_FOULS
        if isinstance(as_if_free, Unchanged) and (mended or not self.wrong):
            return PutRight(patience_s=wait.RESUME_S)
        if isinstance(as_if_free, Played) and (mended or len(as_if_free.plies) == 1 or not self.wrong):
            return PutRight(as_if_free.plies, as_if_free.inferred, patience_s=max(wait.RESUME_S, as_if_free.patience_s))
        if round_.outcome:
            return Unchanged()
        if stray and (mended or (self.foul and self.foul.kind is FoulKind.FULL_COLUMN)):
            return as_if_free
        return self._explain_further(round_, view.without(self._strays()) if stray else view, may_stand=not stray)

    def is_new_foul(self, foul: Foul, legal: Position, view: View) -> bool:
        """False for a step in putting the board right, which may mean emptying a column and filling it again."""
        if (
            all(view.contents.get(cell) is legal[cell] for cell in foul.cells if cell in CELLS)
            and foul.kind not in STRAY_DISC_FOULS
        ):
            return False
        columns = {cell.column for cell in self.wrong}
        return not (foul.kind in _LOSSES and all(cell.column in columns for cell in foul.cells))

    def _strays(self) -> list[Cell]:
        return [cell for cell in self.wrong if self.standing[cell] is None]

    def _explain_further(self, round_: Round, view: View, *, may_stand: bool) -> Explanation:
        further = explain_in_play(Round(round_.variant, (self.standing,)), view)
        if isinstance(further, Fouled):
            return Unchanged() if further.foul == self.foul else replace(further, after=())
        if isinstance(further, Played) and may_stand and len(further.plies) >= DISCS_TO_PLAY_ON:
            put_back = all(view.contents[cell] is round_.position[cell] for cell in view.added(self.standing))
            if not put_back or view.lost(self.standing):
                return PlayedOn(further.plies, further.inferred, patience_s=max(wait.RESUME_S, further.patience_s))
        return further if isinstance(further, Unexplained) and may_stand else Unchanged()
