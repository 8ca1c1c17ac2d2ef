"""What a photo of a classic game settles."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from referee.rules.position import CellLine, Position, Side
from referee.rules.variants import CLASSIC


class Finding(StrEnum):
    WON = "won"
    DRAW = "draw"
    IN_PLAY = "in_play"
    IMPOSSIBLE = "impossible"
    UNSURE = "unsure"


@dataclass(frozen=True)
class Verdict:
    finding: Finding
    words: str
    winner: Side | None = None
    lines: tuple[CellLine, ...] = ()


def verdict_on(grid: Sequence[str], names: Sequence[str]) -> Verdict:
    """Says who has won in a photo's grid, or why that can't be said.

    The verdict holds whatever the `?` cells have in them. A line wins even if nobody noticed it, and play went on.
    """
    columns = ["".join(column) for column in zip(*reversed(grid), strict=True)]
    symbols = "".join(grid)
    if any(column.partition(".")[2].strip(".?") for column in columns):
        return Verdict(Finding.IMPOSSIBLE, "No game leads here: a disc hangs above a gap.")
    columns = [column.partition(".")[0] for column in columns]
    hidden = sum(column.count("?") for column in columns)
    if abs(symbols.count(Side.A) - symbols.count(Side.B)) > 1 + hidden:
        return Verdict(Finding.IMPOSSIBLE, "No game leads here: one colour has too many discs.")
    sure = {side: lines for side in Side if (lines := _lines(columns, side, side.other))}
    if len(sure) > 1:
        return Verdict(Finding.IMPOSSIBLE, "Both colours have four in a row, and a photo can't tell which came first.")
    may_be_full = hidden and "." not in symbols
    if any(_lines(columns, side, side) for side in Side if side not in sure) or (may_be_full and not sure):
        return Verdict(Finding.UNSURE, "It depends on holes that can't be read. Take a photo that shows them.")
    for winner, lines in sure.items():
        name = names[winner is Side.B].capitalize()
        return Verdict(Finding.WON, f"{name} has won, {' and '.join(map(say_line, lines))}.", winner, lines)
    if "." in symbols:
        return Verdict(Finding.IN_PLAY, "Nobody has four in a row yet.")
    return Verdict(Finding.DRAW, "A draw: the frame is full, and nobody has four in a row.")


def _lines(columns: list[str], side: Side, hidden: Side) -> tuple[CellLine, ...]:
    """Finds the lines that this side has, if every unread cell holds a disc of the side `hidden`."""
    position = Position(tuple(tuple(map(Side, column.replace("?", hidden))) for column in columns))
    return tuple(line for line in position.lines(CLASSIC.line_length) if position[line[0]] is side)


def say_line(line: CellLine) -> str:
    first = line[0]
    last = line[-1]
    if first.column == last.column:
        return f"up column {first.column}"
    way = f"along row {first.row}" if first.row == last.row else "on the diagonal"
    return f"{way} from column {first.column} to {last.column}"
