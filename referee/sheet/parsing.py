"""Reads a line back from its JSON. A call whose fields are those of its JSON needs no form of its own here."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Literal, Protocol

from annotated_types import Len, MaxLen, MinLen

from referee.rules import ROWS, VARIANTS, Cell, Outcome, Position, Result, Side, read_plies
from referee.sheet import calls
from referee.sheet.calls import Column, FoulKind
from referee.sheet.corrections import AMENDMENTS_BY_KIND, Entry
from referee.sheet.lines import BARE_CALLS, Json, Line, side_json
from referee.sheet.lineup import Colours
from referee.sheet.stored_parts import StoredName, StoredTeam, checked_teams, checked_winner
from referee.validation import Between, validated
from vision.colours import Colour

MOST_WINS = 1000

_Byte = Annotated[int, Between(0, 255)]


@dataclass(frozen=True)
class _LineHeading:
    type: str
    t: Annotated[float, Between(-(2**53), 2**53, "a number")]
    at: datetime
    text: Annotated[str, MaxLen(1000)]
    kind: str | None = None
    name: StoredName | None = None
    sure: bool = True


@dataclass(frozen=True)
class _Cell:
    column: Column
    row: Annotated[int, Between(1, len(ROWS) + 1)]


@dataclass(frozen=True)
class _Colour:
    name: StoredName
    rgb: tuple[_Byte, _Byte, _Byte]


@dataclass(frozen=True)
class _Winners:
    names: Annotated[tuple[StoredName, ...], Len(1, 2)]
    colour: StoredName | None
    rgb: tuple[_Byte, _Byte, _Byte] | None


class _Form(Protocol):
    """The stored JSON of a call whose own fields are different."""

    def entry(self) -> Entry: ...


@dataclass(frozen=True)
class _MatchStart:
    variant: Literal["classic", "five", "pop-out"]
    teams: tuple[StoredTeam, ...]
    first_to: Annotated[int, Between(1, MOST_WINS)] | None = None
    first: Side | None = None

    def entry(self) -> Entry:
        return calls.MatchStart(VARIANTS[self.variant], self.first_to, checked_teams(self.teams), self.first)


@dataclass(frozen=True)
class _ColoursSeen:
    colours: dict[Side, _Colour | None]
    first: Side | None = None

    def entry(self) -> calls.ColoursSeen:
        first, second = (Colour(each.name, each.rgb) if each else None for each in map(self.colours.get, Side))
        return calls.ColoursSeen((first, second), self.first)


@dataclass(frozen=True)
class _Joined:
    grid: tuple[str, ...]
    turn: Side | None = None
    corrected: bool = False
    irregular: bool = True
    opener: Side | None = None
    start_grid: tuple[str, ...] = ()
    starter: Side = Side.A
    moves: Annotated[str, MaxLen(10_000)] = ""

    def entry(self) -> Entry:
        position = Position.from_grid(self.grid, self.turn)
        plies = tuple(read_plies(self.moves, self.starter))
        start = Position.from_grid(self.start_grid) if plies else None
        return calls.Joined(position, self.corrected, not self.irregular, self.opener, start, plies)


@dataclass(frozen=True)
class _Foul:
    kind: FoulKind
    cells: Annotated[tuple[_Cell, ...], MinLen(1)]
    player: Side | None = None

    def entry(self) -> Entry:
        return calls.Foul(self.kind, _cells(self.cells), self.player)


@dataclass(frozen=True)
class _Resumed:
    irregular: bool
    grid: tuple[str, ...] | None = None
    turn: Side | None = None
    entered: bool = False
    barred: frozenset[Side] = frozenset()

    def entry(self) -> Entry:
        if self.irregular and self.grid is None:
            raise ValueError("it lacks its grid")
        agreed = Position.from_grid(self.grid or (), self.turn) if self.irregular else None
        return calls.Resumed(agreed, self.entered, self.barred)


@dataclass(frozen=True)
class _Doubt:
    cells: tuple[_Cell, ...]

    def entry(self) -> Entry:
        return calls.Doubt(_cells(self.cells))


@dataclass(frozen=True)
class _RoundEnd:
    result: Result
    winner: Side | None = None
    lines: tuple[tuple[_Cell, ...], ...] = ()
    irregular: bool = False

    def entry(self) -> Entry:
        lines = tuple(map(_cells, self.lines))
        return calls.RoundEnd(Outcome(self.result, checked_winner(self.result, self.winner), lines), self.irregular)


_CALLS: dict[str | None, type[Entry | _Form]] = {
    "match_start": _MatchStart,
    "colours": _ColoursSeen,
    **BARE_CALLS,
    "joined": _Joined,
    "move": calls.Move,
    "pop": calls.Pop,
    "foul": _Foul,
    "resumed": _Resumed,
    "no_win": calls.NoWin,
    "doubt": _Doubt,
    "hint": calls.Hint,
    "round_end": _RoundEnd,
    "match_end": calls.MatchEnd,
}


def read_line(fields: Json) -> Line:
    """Reads a line from its stored JSON. Raises `ValueError`."""
    heading = validated(_LineHeading, fields)
    entry = _entry(heading, fields)
    winners = _winners(fields) if "names" in fields and isinstance(entry, calls.RoundEnd | calls.MatchEnd) else {}
    return Line(entry, heading.t, heading.at, heading.text, name=heading.name, winners=winners, sure=heading.sure)


def read_colours(fields: Json) -> Colours:
    """Reads the two sides' colours from their stored JSON. Raises `ValueError`."""
    return validated(_ColoursSeen, {"colours": fields}).entry().colours


def _entry(heading: _LineHeading, fields: Json) -> Entry:
    if heading.type == "correction" and heading.kind in AMENDMENTS_BY_KIND:
        return AMENDMENTS_BY_KIND[heading.kind].from_json(fields)
    if heading.type not in _CALLS:
        raise ValueError("it is no call or correction that this version knows")
    form = validated(_CALLS[heading.type], fields)
    return form if isinstance(form, Entry) else form.entry()


def _winners(fields: Json) -> Json:
    winners = validated(_Winners, fields)
    return side_json(winners.names, Colour(winners.colour, winners.rgb) if winners.colour and winners.rgb else None)


def _cells(cells: tuple[_Cell, ...]) -> tuple[Cell, ...]:
    return tuple(Cell(cell.column, cell.row) for cell in cells)
