"""What a photo of a classic game settles."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from referee.rules.position import CellLine, Position, Side
from referee.rules.variants import CLASSIC


class Finding(StrEnum):
    WON = "won"
    DRAW = "draw"
    IN_PLAY = "in_play"
    IMPOSSIBLE = "impossible"
    UNSURE = "unsure"


class Flaw(Enum):
    """Why a photo shows no game that can be judged."""

    HANGING_DISC = auto()
    TOO_MANY_DISCS = auto()
    TWO_WINNERS = auto()


@dataclass(frozen=True)
class Verdict:
    finding: Finding
    winner: Side | None = None
    lines: tuple[CellLine, ...] = ()
    flaw: Flaw | None = None  # if it is impossible


def verdict_on(grid: Sequence[str]) -> Verdict:
    """Says who has won in a photo's grid, or why that can't be said.

    The verdict holds whatever the `?` cells have in them. A line wins even if nobody noticed it, and play went on.
    """
    columns = ["".join(column) for column in zip(*reversed(grid), strict=True)]
    symbols = "".join(grid)
    if any(column.partition(".")[2].strip(".?") for column in columns):
        return Verdict(Finding.IMPOSSIBLE, flaw=Flaw.HANGING_DISC)
    columns = [column.partition(".")[0] for column in columns]
    hidden = sum(column.count("?") for column in columns)
    if abs(symbols.count(Side.A) - symbols.count(Side.B)) > 1 + hidden:
        return Verdict(Finding.IMPOSSIBLE, flaw=Flaw.TOO_MANY_DISCS)
    sure = {side: lines for side in Side if (lines := _lines(columns, side, side.other))}
    if len(sure) > 1:
        return Verdict(Finding.IMPOSSIBLE, flaw=Flaw.TWO_WINNERS)
    may_be_full = hidden and "." not in symbols
    if any(_lines(columns, side, side) for side in Side if side not in sure) or (may_be_full and not sure):
        return Verdict(Finding.UNSURE)
    for winner, lines in sure.items():
        return Verdict(Finding.WON, winner, lines)
    return Verdict(Finding.IN_PLAY if "." in symbols else Finding.DRAW)


def _lines(columns: list[str], side: Side, hidden: Side) -> tuple[CellLine, ...]:
    """Finds the lines that this side has, if every unread cell holds a disc of the side `hidden`."""
    position = Position(tuple(tuple(map(Side, column.replace("?", hidden))) for column in columns))
    return tuple(line for line in position.lines(CLASSIC.line_length) if position[line[0]] is side)
