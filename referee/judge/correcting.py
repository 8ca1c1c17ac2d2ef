"""Turns a person's correction into entries, and keeps the camera from contradicting it at once."""

from __future__ import annotations

from dataclasses import replace

from referee.judge.view import View
from referee.rules import CELLS, Cell, Position, Side
from referee.sheet import (
    Accept,
    Change,
    Correction,
    Enter,
    Entry,
    Foul,
    Move,
    Pop,
    RefusedError,
    Restart,
    Resumed,
    RoundStart,
    Scoresheet,
    Undo,
)


def entries_for(correction: Correction, sheet: Scoresheet, view: View) -> list[Entry]:
    """Raises `RefusedError`."""
    match correction:
        case Enter(column, pop, player):
            side = player or sheet.position.turn or sheet.due_to_start or Side.A
            first: list[Entry] = [RoundStart()] if sheet.round is None else [Resumed()] if sheet.foul else []
            return [*first, (Pop if pop else Move)(side, column, entered=True)]
        case Accept(turn):
            return [Resumed(replace(_as_it_stands(view, sheet.position), turn=turn), entered=True)]
        case Restart() if sheet.outcome and view.discs:
            raise RefusedError("The round is over. Empty the frame to play again.")
        case Restart() if sheet.outcome:  # the camera is out of action, and can't see the emptying
            return [sheet.rematch(), RoundStart()] if sheet.match.winner else [RoundStart()]
    return [correction]


def _as_it_stands(view: View, known: Position) -> Position:
    if not view.discs:
        raise RefusedError("The camera sees no discs. Step away from the frame, and try again.")
    position = view.position(unseen=known)
    if loose := [cell for cell in view.discs if position[cell] is None]:
        raise RefusedError(f"A disc in column {loose[0].column} is not at rest. Tap the frame, and try again.")
    return position


class Overruled:
    """Cells where a person's word beats the camera's, for as long as the camera sees what it saw then."""

    def __init__(self) -> None:
        self._seen: dict[Cell, Side | None] = {}

    def note(self, correction: Correction, before: Scoresheet, after: Scoresheet, view: View) -> None:
        disputed = before.last if isinstance(correction, Undo) else correction
        if isinstance(disputed, Foul):
            cells = list(disputed.cells)
        elif isinstance(disputed, Move | Pop | Enter | Change):
            cells = [cell for cell in CELLS if before.position[cell] is not after.position[cell]]
        else:
            return
        self._seen |= {cell: view.contents[cell] for cell in cells if view.shows(cell)}

    def apply(self, view: View, position: Position) -> View:
        if not self._seen:
            return view
        # A disc that the camera never saw leaves with the ones that it does see.
        emptied = view.discs.keys() <= self._seen.keys() and bool(set(view.lost(position)) - self._seen.keys())
        self._seen = {
            cell: seen
            for cell, seen in self._seen.items()
            if view.contents.get(cell, seen) is seen and seen is not position[cell] and (seen or not emptied)
        }
        return view.assuming({cell: None if emptied else position[cell] for cell in self._seen if view.shows(cell)})
