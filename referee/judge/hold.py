"""Explains a view while play is held for a foul."""

from __future__ import annotations

from collections.abc import Set
from dataclasses import dataclass, replace

from referee.judge import explanations as wait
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
from referee.rules import Cell, Position, Round, Side
from referee.sheet import Foul, FoulKind

# These leave the stacks as they should be. They can't be let stand, and are over when the one disc is dealt with.
STRAY_DISC_FOULS = (FoulKind.FLOATING_DISC, FoulKind.FULL_COLUMN)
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
            # A jammed disc may count as its side's turn or not, so either side's next disc is no new foul.
            standing = replace(legal, turn=None) if foul.kind is FoulKind.FLOATING_DISC else legal
            cells = list(foul.cells)
        elif foul and foul.player and foul.kind is FoulKind.OUT_OF_TURN:
            standing = replace(standing, turn=foul.player.other)
        return cls(foul, {cell: view.contents.get(cell) for cell in cells}, standing)

    @property
    def _for_a_stray(self) -> bool:
        return self.foul is not None and self.foul.kind in STRAY_DISC_FOULS

    def explain(self, round_: Round, view: View, strays: Set[Cell], as_if_free: Explanation) -> Explanation:
        """`as_if_free` is how the view would be explained had there been no foul. `strays` have been flagged."""
        if isinstance(as_if_free, Emptied):
            return as_if_free
        if not view.shows(*self.wrong):
            return Obscured()
        as_legal = all(view.contents[cell] is round_.position[cell] for cell in self.wrong)
        mended = as_legal or any(view.contents[cell] is not content for cell, content in self.wrong.items())
        if isinstance(as_if_free, Unchanged) and mended:
            return PutRight(patience_s=wait.RESUME_S)
        if isinstance(as_if_free, Played) and (mended or len(as_if_free.plies) == 1):
            return PutRight(as_if_free.plies, as_if_free.inferred, patience_s=max(wait.RESUME_S, as_if_free.patience_s))
        if round_.outcome:
            return Unchanged()
        if self._for_a_stray and mended:
            return as_if_free
        return self._explain_from_standing(round_, view.without(strays))

    def is_another(self, foul: Foul, legal: Position, view: View) -> bool:
        """False for a step in putting the board right, which may mean emptying a column and filling it again."""
        if self.foul is None or self._for_a_stray or foul.kind in STRAY_DISC_FOULS:
            return True
        restores = all(view.contents.get(cell) is legal[cell] for cell in foul.cells)
        in_wrong_columns = {cell.column for cell in foul.cells} <= {cell.column for cell in self.wrong}
        return not (restores or (in_wrong_columns and foul.kind is not FoulKind.OUT_OF_TURN))

    def _explain_from_standing(self, round_: Round, view: View) -> Explanation:
        loose = [cell for cell in self.wrong if self._for_a_stray and self.standing[cell] is None]
        further = explain_in_play(Round(round_.variant, (self.standing,)), view.without(loose))
        if isinstance(further, Fouled) and further.foul != self.foul:
            return replace(further, after=())
        if self._for_a_stray:
            return Unchanged()
        if isinstance(further, Played) and len(further.plies) >= DISCS_TO_PLAY_ON:
            put_back = all(view.contents[cell] is round_.position[cell] for cell in view.added(self.standing))
            if not put_back or view.lost(self.standing):
                return PlayedOn(further.plies, further.inferred, patience_s=max(wait.RESUME_S, further.patience_s))
        # The standing position follows a board that nothing explains, so that playing on is still a way out.
        follows = isinstance(further, Unexplained) and view.position(self.standing).stacks != self.standing.stacks
        return further if follows else Unchanged()


def explain_recalled(foul: Foul, view: View, as_if_free: Explanation) -> Explanation:
    """For a foul that was flagged before a restart, when all that is known of it is the call."""
    if not view.shows(*foul.cells):
        return Obscured()
    if isinstance(as_if_free, Played):
        return PutRight(as_if_free.plies, as_if_free.inferred, patience_s=max(wait.RESUME_S, as_if_free.patience_s))
    return PutRight(patience_s=wait.RESUME_S) if isinstance(as_if_free, Unchanged) else as_if_free
