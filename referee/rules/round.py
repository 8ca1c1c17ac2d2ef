"""One round: which plies are legal, and how it ends."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NewType

from referee.rules.position import CELLS, COLUMNS, ROWS, Cell, CellLine, Ply, Position, Side
from referee.rules.variants import CLASSIC, Variant

DISCS_PER_SIDE = 21
REPETITIONS_FOR_A_DRAW = 3
_PLIES = tuple(Ply(side, column, pop) for side in Side for pop in (False, True) for column in COLUMNS)


Objection = NewType("Objection", str)  # why a ply is not allowed, as a template that may hold its {column}


class IllegalPlyError(ValueError):
    """The rules don't allow this here. Why not is also kept as a template and its values, to be translated."""

    def __init__(self, template: str, /, **values: object) -> None:
        super().__init__(template.format(**values))
        self.template = template
        self.values = values


class Result(StrEnum):
    WIN = "win"
    DRAW = "draw"
    ABANDONED = "abandoned"


@dataclass(frozen=True)
class Outcome:
    result: Result
    winner: Side | None = None
    lines: tuple[CellLine, ...] = ()

    @property
    def cells(self) -> tuple[Cell, ...]:
        """The cells of all the winning lines, in order and each once."""
        return tuple(dict.fromkeys(cell for line in self.lines for cell in line))


@dataclass(frozen=True)
class Round:
    variant: Variant = CLASSIC
    positions: tuple[Position, ...] = (Position(),)  # the start, then the position after each ply
    plies: tuple[Ply, ...] = ()
    outcome: Outcome | None = None
    barred: frozenset[Side] = frozenset()  # a foul gave them a line, so no line wins this round for them

    @classmethod
    def starting_at(cls, position: Position, variant: Variant = CLASSIC, barred: Iterable[Side] = ()) -> Round:
        """Takes up a round as it stands, which may be over already."""
        start = cls(variant, (position,), barred=frozenset(barred))
        return start._judged(CELLS, favoured=position.turn.other if position.turn else Side.A)

    @property
    def position(self) -> Position:
        return self.positions[-1]

    def legal_plies(self) -> list[Ply]:
        """Lists the plies that may be played now. While the turn is unknown, those are of both sides."""
        return [ply for ply in _PLIES if self.allows(ply)]

    def allows(self, ply: Ply) -> bool:
        return self._objection(ply) is None

    def play(self, *plies: Ply) -> Round:
        """Gives the round after these plies. Raises `IllegalPlyError`."""
        played = self
        for ply in plies:
            if objection := played._objection(ply):
                raise IllegalPlyError(objection, column=ply.column)
            position = played.position.after(ply)
            moved = [Cell(ply.column, row) for row in (ROWS if ply.pop else [position.height(ply.column)])]
            played = Round(self.variant, (*played.positions, position), (*played.plies, ply), barred=self.barred)
            played = played._judged(moved, ply.side)
        return played

    def declare_draw(self) -> Round:
        """Ends the round as a draw, as the side to move in Pop Out may on a full grid, instead of popping."""
        if self.outcome or self.position.count() < len(CELLS):
            raise IllegalPlyError("A draw can be declared only on a full grid, in a round that is not over.")
        return replace(self, outcome=Outcome(Result.DRAW))

    def _objection(self, ply: Ply) -> Objection | None:
        """Says why the ply is illegal, or gives None."""
        position = self.position
        if self.outcome:
            return Objection("The round is over.")
        if position.turn is ply.side.other:
            return Objection("It is the other side's turn.")
        if ply.column not in COLUMNS:
            return Objection("There is no column {column}.")
        if not ply.pop:
            if position.height(ply.column) == len(ROWS):
                return Objection("Column {column} is full.")
            # Only pops let one side get so far ahead that it runs out before the grid is full.
            run_out = self.variant.allows_pops and position.count(ply.side) >= DISCS_PER_SIDE
            return Objection("That side has no disc left.") if run_out else None
        if not self.variant.allows_pops:
            return Objection("Only Pop Out allows a pop.")
        is_own = position[Cell(ply.column, 1)] is ply.side
        return None if is_own else Objection("A side may pop only its own bottom disc.")

    def _judged(self, moved: Iterable[Cell], favoured: Side) -> Round:
        """Gives the round with its outcome, if it has one. When both sides have a line, `favoured` wins."""
        position = self.position
        lines = position.lines(self.variant.line_length, through=tuple(moved))
        for side in (favoured, favoured.other):
            if side not in self.barred and (own := tuple(line for line in lines if position[line[0]] is side)):
                return replace(self, outcome=Outcome(Result.WIN, side, own))
        if self.barred:
            return self
        stuck = position.count() >= DISCS_PER_SIDE and not any(map(self.allows, _PLIES))
        if stuck or (self.variant.allows_pops and self._times_seen() >= REPETITIONS_FOR_A_DRAW):
            return replace(self, outcome=Outcome(Result.DRAW))
        return self

    def _times_seen(self) -> int:
        """Counts how often the round has been at its present position."""
        start, *later = self.positions
        if self.plies:
            start = replace(start, turn=self.plies[0].side)
        return [start, *later].count(self.position)
