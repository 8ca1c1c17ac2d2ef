"""Finds the legal plies that lead from a round's position to what is seen."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator

from referee.judge.view import Change, View
from referee.rules import Cell, Ply, Position, Round, Side

Plies = tuple[Ply, ...]

# Bounds the search when many discs were dropped out of sight; a real game's order is found long before.
_MOST_TRIES = 4000
_MOST_PLIES_WITH_POPS = 3
# A hand or a shadow can hold up a cell's reading, so two changes closer than this may have come in either order.
_ORDER_SLACK_S = 0.25


def drop_orders(round_: Round, view: View, *, timed: bool) -> list[Plies]:
    """Up to two orders of drops for each side that might start, the likeliest first.

    With `timed`, a disc is never placed before one that was seen to arrive earlier.
    """
    position = round_.position
    tops = {cell.column: cell.row for cell in sorted(view.added(position))}
    cells = [Cell(column, row) for column, top in tops.items() for row in range(position.height(column) + 1, top + 1)]
    if not cells or any(view.shows_empty(cell) for cell in cells):
        return []
    when = {c: view.changes[c] if view.shows(c) else Change(view.hidden_since[c], math.inf) for c in cells}
    cells.sort(key=lambda cell: when[cell][::-1])
    dead_ends: set[Position] = set()
    tries = itertools.count()

    def orders(so_far: Round, side: Side, left: list[Cell]) -> Iterator[Plies]:
        if not left:
            yield so_far.plies[len(round_.plies) :]
            return
        found, latest_t = False, min(when[cell].before_t for cell in left) + _ORDER_SLACK_S
        for cell in left:
            ply = Ply(side, cell.column)
            fits = cell == so_far.position.landing(cell.column) and view.contents.get(cell, side) is side
            if not (fits and so_far.allows(ply)) or (timed and when[cell].after_t > latest_t):
                continue
            if so_far.position.after(ply) not in dead_ends and next(tries) < _MOST_TRIES:
                for order in orders(so_far.play(ply), side.other, [other for other in left if other != cell]):
                    found = True
                    yield order
        if not found:
            dead_ends.add(so_far.position)

    starters = sorted(Side, key=lambda side: side is not view.contents.get(cells[0]))
    sides = [view.contents.get(cell) for cell in cells]
    # The counts alone rule out most starters, and spare the search.
    possible = [
        s for s in starters if sides.count(s) <= (len(cells) + 1) // 2 and sides.count(s.other) <= len(cells) // 2
    ]
    return [order for side in possible for order in itertools.islice(orders(round_, side, cells), 2)]


def pop_orders(round_: Round, view: View) -> list[Plies]:
    """The shortest sequences of pops and drops after which the position is as seen."""
    position = round_.position
    columns = {cell.column for cell in (*view.lost(position), *view.added(position))}
    if len(columns) > _MOST_PLIES_WITH_POPS or not all(shows_column(view, position, column) for column in columns):
        return []
    rounds = [round_]
    for _ in range(_MOST_PLIES_WITH_POPS):
        rounds = [so_far.play(ply) for so_far in rounds for ply in so_far.legal_plies() if ply.column in columns]
        if found := [played.plies[len(round_.plies) :] for played in rounds if view.agrees_with(played.position)]:
            return sorted(found, key=lambda plies: [_first_change_t(view, position, ply.column) for ply in plies])
    return []


def shows_column(view: View, position: Position, column: int) -> bool:
    """Every cell of it that held a disc."""
    return view.shows(*(Cell(column, row + 1) for row in range(position.height(column))))


def hidden_landings(view: View, position: Position) -> list[Cell]:
    """The cells in which a disc may have come to rest unseen."""
    return [
        cell
        for cell in view.hidden()
        if position[cell] is None
        and all(
            view.contents.get(below, position[below])
            for below in (Cell(cell.column, row) for row in range(1, cell.row))
        )
    ]


def _first_change_t(view: View, position: Position, column: int) -> float:
    changed = (*view.lost(position), *view.added(position))
    return min(view.changes[cell].before_t for cell in changed if cell.column == column)
