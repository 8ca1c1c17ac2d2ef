"""How a match stands beside the discs, and the calls that the latest event brought."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property

from referee.judge.board import Board
from referee.rules import Cell, Ply, Position, Round, Side
from referee.sheet import Doubt, Entry, Foul, MatchEnd, Move, Pop, Resumed, RoundEnd, Scoresheet
from referee.sheet.scoresheet import ABANDONED


class Waiting(Enum):
    """Why the discs in the board are not a round yet."""

    STORED = auto()  # they are no game, and must be tipped out
    LEFT_OVER = auto()  # an emptying left them. They stand if play starts all the same.
    EARLIER_MATCH = auto()  # the host has started a new one. They are joined if play goes on.


@dataclass(frozen=True)
class Hold:
    """What is known of a foul that holds the game, until it is put right or let stand."""

    foul: Foul
    standing: Position  # what play goes on from, if the players let it stand
    turn: Side | None  # whose disc is due, if the foul tells
    columns: frozenset[int]  # those that its fouls concern
    strays: frozenset[Cell] = frozenset()  # the jammed and perched discs that it is for
    drops: tuple[Move, ...] = ()  # since then
    agreed: frozenset[Side] = frozenset()  # the sides that have played on


@dataclass(frozen=True)
class Ruling:
    """The scoresheet, the discs beside it, and the calls that have been made in coming to it."""

    sheet: Scoresheet
    seen: Board = field(default_factory=Board)  # as the camera has it
    mirrored: bool = False  # the camera sees column 1 on the right
    waiting: Waiting | None = None
    hold: Hold | None = None
    faint: frozenset[Cell] = frozenset()  # discs that may not be there, so that a line through one is in doubt
    calls: tuple[Entry, ...] = ()

    @cached_property
    def board(self) -> Board:
        """The discs with their columns numbered as the match numbers them."""
        return self.seen.mirrored() if self.mirrored else self.seen

    @property
    def round(self) -> Round:
        return self.sheet.round or Round(self.sheet.variant)

    def write(self, *entries: Entry) -> Ruling:
        """Adds these entries to the sheet and the calls, each with any end of round or match that follows from it.

        Raises `RefusedError`.
        """
        sheet = self.sheet
        calls = list(self.calls)
        for entry in entries:
            outcome = sheet.outcome
            winner = sheet.match.winner
            sheet = sheet.after(entry)
            calls.append(entry)
            if sheet.outcome and sheet.outcome != outcome and not isinstance(entry, RoundEnd):
                end = RoundEnd(sheet.outcome, sheet.irregular)
                if faint := self.faint.intersection(sheet.outcome.cells).difference(sheet.doubt):
                    calls.append(Doubt(tuple(sorted({*faint, *sheet.doubt}))))
                    sheet = sheet.after(calls[-1])
                calls.append(end)
            if sheet.match.winner and sheet.match.winner is not winner:
                calls.append(MatchEnd(sheet.match.winner))
        return replace(self, sheet=sheet, calls=tuple(calls))

    def doubting(self, cells: Iterable[Cell]) -> Ruling:
        """Adds these cells to the round's doubt."""
        every = tuple(sorted({*cells, *self.sheet.doubt}))
        return self if every == self.sheet.doubt else self.write(Doubt(every))

    def abandoned(self) -> Ruling:
        """Ends the round as abandoned, if one is under way."""
        return self.write(RoundEnd(ABANDONED, self.sheet.irregular)) if self.sheet.under_way else self

    def ply_to(self, position: Position) -> Move | Pop | None:
        """Finds the legal ply, if there is one, after which the discs would lie so."""
        legal = self.round.position
        changed = [n for n, pair in enumerate(zip(legal.stacks, position.stacks, strict=True), 1) if pair[0] != pair[1]]
        for ply in (Ply(side, n, pop) for n in changed[:1] for side in Side for pop in (False, True)):
            if self.round.allows(ply) and legal.after(ply).stacks == position.stacks:
                return (Pop if ply.pop else Move)(ply.side, ply.column)
        return None

    def let_stand(self, position: Position, *, entered: bool = False) -> Ruling:
        """Lets play go on from this position, in which no line wins."""
        barred = self.round.barred | position.sides_with_lines(self.sheet.variant.line_length)
        return replace(self, hold=None, waiting=None).write(Resumed(position, entered, barred))

    def play(self, *moves: Move) -> Ruling:
        """Calls as many of these moves as the round allows.

        Then the discs are taken as they lie, should they differ.
        """
        ruling = self
        for move in moves:
            if ruling.round.allows(Ply(move.player, move.column)):
                ruling = ruling.write(move)
        position = ruling.round.position
        if ruling.sheet.outcome or position.stacks == self.board.position.stacks:
            return ruling
        return ruling.write(Resumed(replace(self.board.position, turn=position.turn), barred=ruling.round.barred))
