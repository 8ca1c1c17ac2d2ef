"""Explains a view while no round is being played: before the first, and after each one's end."""

from __future__ import annotations

from dataclasses import replace

from referee.judge import explanations as wait
from referee.judge.explanations import Emptied, Explanation, Found, Obscured, Unchanged, fouled
from referee.judge.orders import drop_orders, hidden_landings
from referee.judge.view import View
from referee.rules import CELLS, Position, Round, Side, Variant
from referee.sheet import FoulKind

# A backdrop can leave a cell or two unsure for good. That must not keep the referee out of the game.
_MOST_UNSURE_CELLS = 2
# With this many discs seen to have gone, one hidden column is taken to have emptied with the rest.
_LEAST_GONE = 4


def explain_first_sight(variant: Variant, view: View, stored: Position | None) -> Explanation:
    """`stored` is what the frame held when it was found unplayable."""
    position, unsure = view.position(), hidden_landings(view, Position())
    floating = [cell for cell in view.discs if position[cell] is None]
    if len(unsure) > _MOST_UNSURE_CELLS or any(not view.floats(cell) for cell in floating):
        return Obscured()
    patience_s = wait.UNEXPLAINED_S if unsure else wait.JOIN_S
    if not view.discs:
        return Emptied(patience_s=patience_s)
    if stored and _is_remnant(position, stored):
        return Unchanged()
    joined = None if floating else _as_joined(position, variant)
    if joined is None:
        return Found(position, playable=False, patience_s=max(patience_s, wait.DOUBTFUL_S))
    return Found(joined, playable=True, patience_s=patience_s)


def explain_after_end(round_: Round, view: View) -> Explanation:
    position = round_.position
    if view.lost(position):
        return emptying(round_, view) or Obscured()
    if added := [cell for cell in view.added(position) if not view.floats(cell)]:
        first = min(added, key=lambda cell: view.changes[cell].before_t)
        return fouled(FoulKind.MOVE_AFTER_END, [first], view.contents[first])
    return Unchanged()


def emptying(round_: Round, view: View) -> Emptied | None:
    """Whether the frame is empty, or was emptied out of sight and now holds the first discs of the next round."""
    position, discs = round_.position, view.discs
    if not discs:
        unseen = [cell for cell, _ in position.discs() if cell.row == 1 and not view.shows(cell)]
        if not unseen:
            return Emptied(patience_s=wait.EMPTY_S)
        gone = len(view.lost(position))
        return Emptied(patience_s=wait.UNEXPLAINED_S) if len(unseen) == 1 and gone >= _LEAST_GONE else None
    fresh = 2 * len(discs) < position.count() and not _is_remnant(view.position(), position)
    if fresh and not hidden_landings(view, Position()) and drop_orders(Round(round_.variant), view, timed=False):
        return Emptied(patience_s=wait.DOUBTFUL_S)
    return None


def _is_remnant(position: Position, before: Position) -> bool:
    """Whether it is what is left of `before` when discs are let out below or lifted out above."""
    return all("".join(left) in "".join(stack) for left, stack in zip(position.stacks, before.stacks, strict=True))


def _as_joined(position: Position, variant: Variant) -> Position | None:
    """With its turn, if the counts tell. None if it is won, full or impossible."""
    lead = position.count(Side.A) - position.count(Side.B)
    if position.count() == len(CELLS) or Round.starting_at(position, variant).outcome:
        return None
    if variant.allows_pops or lead == 0:
        return position
    return replace(position, turn=Side.B if lead > 0 else Side.A) if abs(lead) == 1 else None
