"""Explains a view of a round that is being played. The likelier explanation is always tried first."""

from __future__ import annotations

import math
from dataclasses import replace

from referee.judge import explanations as wait
from referee.judge.between_rounds import emptying
from referee.judge.explanations import Explanation, Fouled, Obscured, Played, Unchanged, Unexplained, fouled
from referee.judge.orders import Plies, drop_orders, hidden_landings, pop_orders, shows_column
from referee.judge.view import RIM, View
from referee.rules import CELLS, COLUMNS, Cell, Position, Round
from referee.sheet import Foul, FoulKind

# Long enough for both sides to have played unseen.
_TWO_PLIES_S = 1.5
# More hidden cells than an arm covers: someone is standing there.
_PERSON_CELLS = 6
# While earlier moves may still come to light, a disc in plain view waits this long to be called in its right place.
_CATCH_UP_S = 3.0
# The discs of one knock all come to rest within this.
_AT_ONCE_S = 0.6


def explain_in_play(round_: Round, view: View) -> Explanation:
    position = round_.position
    if lost := view.lost(position):
        return _explain_loss(round_, view, lost)
    if added := view.added(position):
        return _explain_addition(round_, view, added)
    for column in COLUMNS:
        if position.landing(column).row == RIM and (side := view.contents.get(Cell(column, RIM))):
            return fouled(FoulKind.FULL_COLUMN, [Cell(column, RIM)], side)
    return Unchanged()


def _explain_addition(round_: Round, view: View, added: list[Cell]) -> Explanation:
    if floating := [cell for cell in added if view.floats(cell)]:
        return _explain_floating(round_, view, floating)
    if orders := drop_orders(round_, view, timed=True):
        return _played(round_, view, orders)
    if hidden_landings(view, round_.position):
        return Obscured()
    if orders := drop_orders(round_, view, timed=False):
        return replace(_played(round_, view, orders), patience_s=wait.DOUBTFUL_S)
    return _explain_extra_disc(round_, view, added)


def _played(round_: Round, view: View, orders: list[Plies]) -> Explanation:
    ends = [round_.play(*order).position for order in orders]
    if len({end.stacks for end in ends}) > 1:
        return Obscured()
    added, either_started = view.added(round_.position), len(set(ends)) > 1
    seen_t = min(view.changes[cell].before_t for cell in added)
    hidden_s = [view.t - view.hidden_since[cell] for cell in hidden_landings(view, round_.position)]
    more_may_show = _person_in_front(view) and max(hidden_s, default=0) > _TWO_PLIES_S
    return Played(
        orders[0],
        inferred=len(orders) > 1,
        either_started=either_started,
        patience_s=wait.PLY_S if len(added) == len(orders[0]) else wait.DOUBTFUL_S,
        not_before_t=seen_t + _CATCH_UP_S if more_may_show or either_started else -math.inf,
    )


def _explain_floating(round_: Round, view: View, floating: list[Cell]) -> Explanation:
    if len(floating) > 1:  # two jams at once are far rarer than a shirt behind the holes
        return Unexplained(patience_s=wait.UNEXPLAINED_S)
    jam = fouled(FoulKind.FLOATING_DISC, floating, view.contents[floating[0]])
    rest = explain_in_play(round_, view.without(floating))
    return replace(jam, after=rest.plies) if isinstance(rest, Played) else jam


def _explain_extra_disc(round_: Round, view: View, added: list[Cell]) -> Explanation:
    """No order of play gives these discs, so find the latest one without which some order does."""
    latest_first = sorted(added, key=lambda cell: (view.changes[cell].before_t, cell.row), reverse=True)
    sides = {view.contents[cell] for cell in added}
    if len(sides) == 1 and (side := sides.pop()) is not None and round_.position.turn is side.other:
        return fouled(FoulKind.OUT_OF_TURN, added, side)
    for count in range(1, len(added)):
        for extra in ([cell] for cell in latest_first) if count == 1 else [latest_first[:count]]:
            for order in drop_orders(round_, view.without(extra), timed=False)[:1]:
                played = round_.play(*order)
                if played.outcome:
                    return Played(order, patience_s=wait.DOUBTFUL_S)
                if all(view.contents[cell] is order[-1].side for cell in extra):
                    return replace(fouled(FoulKind.OUT_OF_TURN, extra, order[-1].side), after=order)
    return Unexplained(patience_s=wait.UNEXPLAINED_S)


def _explain_loss(round_: Round, view: View, lost: list[Cell]) -> Explanation:
    position = round_.position
    changed = [*lost, *view.added(position)]
    orders = pop_orders(round_, view) if round_.variant.allows_pops else []
    if orders and len(orders[0]) == 1:
        return Played(orders[0], patience_s=wait.POP_S)
    if emptied := emptying(round_, view):
        return emptied
    replaced = len(changed) == 1 and not view.shows_empty(lost[0])
    if orders and (replaced or not _at_once(view, changed)):
        return Played(orders[0], inferred=len(orders) > 1, patience_s=wait.DOUBTFUL_S)
    if len(lost) == 1 and _is_buried(view, position, lost[0]):
        return _explain_buried(round_, view, lost[0])
    in_sight = all(shows_column(view, position, cell.column) for cell in lost)
    # The cell at the edge of someone who stands in front is easily misread.
    doubted = len(lost) == 1 and (not in_sight or _borders_person(view, lost[0]))
    ply_unseen = not in_sight or hidden_landings(view, position) or _person_in_front(view)
    if not view.discs or doubted or (round_.variant.allows_pops and ply_unseen):
        return Obscured()
    if len(changed) == 1 and view.shows_empty(lost[0]):
        return fouled(FoulKind.DISC_REMOVED, lost, position[lost[0]])
    shifted = fouled(FoulKind.BOARD_SHIFTED, changed, None)
    half_gone = 2 * sum(view.shows_empty(cell) for cell in lost) >= position.count()
    return replace(shifted, patience_s=wait.HALF_EMPTIED_S) if half_gone else shifted


def _person_in_front(view: View) -> bool:
    return len(view.hidden()) >= _PERSON_CELLS


def _borders_person(view: View, cell: Cell) -> bool:
    return _person_in_front(view) and any(math.dist(cell, other) < 1.5 for other in view.hidden())


def _is_buried(view: View, position: Position, cell: Cell) -> bool:
    above = Cell(cell.column, cell.row + 1)
    return above in CELLS and view.contents.get(above, position[above]) is not None


def _explain_buried(round_: Round, view: View, cell: Cell) -> Explanation:
    """One disc under others can't change by itself, so it is misread, unless it has left a gap."""
    rest = explain_in_play(round_, view.assuming({cell: round_.position[cell]}))
    above = Cell(cell.column, cell.row + 1)
    if isinstance(rest, Unchanged) and view.shows_empty(cell) and view.shows(above):
        return Fouled(Foul(FoulKind.FLOATING_DISC, (cell, above), view.contents[above]), patience_s=wait.HALF_EMPTIED_S)
    return rest


def _at_once(view: View, cells: list[Cell]) -> bool:
    changes = [view.changes[cell] for cell in cells]
    return max(change.before_t for change in changes) - min(change.after_t for change in changes) < _AT_ONCE_S
