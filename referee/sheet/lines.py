"""An entry as it is announced and stored, and its JSON. docs/commands.md lists the fields, which never change."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from referee.rules import COLUMNS, ROWS, VARIANTS, Cell, Outcome, Position, Result, Side
from referee.sheet.calls import (
    Call,
    ColoursSeen,
    Foul,
    FoulKind,
    Joined,
    MatchEnd,
    MatchStart,
    Move,
    NoWin,
    Pop,
    Resumed,
    RoundEnd,
    RoundStart,
)
from referee.sheet.commentary import say
from referee.sheet.corrections import (
    Amendment,
    Award,
    Change,
    Decide,
    DeclareDraw,
    Entry,
    Rename,
    Resign,
    Restart,
    SwapSides,
    Undo,
)
from referee.sheet.players import LONGEST_NAME, Colours, Team, make_teams
from referee.sheet.scoresheet import Scoresheet
from vision.colours import Colour

Json = dict[str, Any]

MOST_WINS = 1000
_LONGEST_TEXT = 1000
BARE_CORRECTIONS: dict[str, Amendment] = {
    "undo": Undo(),
    "restart": Restart(),
    "draw": DeclareDraw(),
    "swap": SwapSides(),
}


@dataclass(frozen=True, slots=True)
class Line:
    entry: Entry
    t: float  # by the source's clock
    at: datetime  # by the wall's
    text: str
    name: str | None = None  # whose go it was, for a ply
    position: Position | None = field(default=None, compare=False)  # after it; not stored
    winners: Json = field(default_factory=dict, compare=False)  # their names and colour, for a result

    @classmethod
    def of(cls, entry: Entry, sheet: Scoresheet, t: float, at: datetime) -> Line:
        """`sheet` has the entry on it already."""
        name = sheet.lineup.last_played(entry.player) if isinstance(entry, Move | Pop) else None
        return cls(entry, round(float(t), 3), at, say(entry, sheet), name, sheet.position, _winners_json(entry, sheet))

    @classmethod
    def from_json(cls, fields: Json) -> Line:
        """Raises `ValueError`."""
        match fields:
            case {"t": int(t) | float(t), "at": str(at), "text": str(text)} if abs(t) < math.ldexp(1, 53):
                entry = _read_amendment(fields) if fields.get("type") == "correction" else _read_call(fields)
                name = None if fields.get("name") is None else _text(fields["name"], LONGEST_NAME)
                winners = _read_winners(fields) if isinstance(entry, RoundEnd | MatchEnd) else {}
                return cls(entry, t, datetime.fromisoformat(at), _text(text, _LONGEST_TEXT), name, None, winners)
        raise ValueError("it lacks its time or its text")

    def to_json(self) -> Json:
        entry = self.entry
        fields = {"type": "correction"} | _amendment_json(entry) if isinstance(entry, Amendment) else _call_json(entry)
        return {"t": self.t, **fields, **({"name": self.name} if self.name else self.winners), "text": self.text}

    def to_stored_json(self) -> Json:
        return self.to_json() | {"at": self.at.isoformat()}


def colours_json(colours: Colours) -> Json:
    return {side: {"name": c.name, "rgb": list(c.rgb)} for side, c in zip(Side, colours, strict=True) if c}


def win_json(winner: Side | None, lines: Iterable[Iterable[Cell]]) -> Json:
    return {"winner": winner, "lines": [[cell._asdict() for cell in line] for line in lines]} if winner else {}


def read_colours(fields: Json) -> Colours:
    return _read_colour(fields.get(Side.A)), _read_colour(fields.get(Side.B))


def _winners_json(entry: Entry, sheet: Scoresheet) -> Json:
    match entry:
        case RoundEnd(Outcome(winner=Side() as side)) | MatchEnd(side):
            return _side_json(sheet.lineup.names(side), sheet.lineup.colour(side))
    return {}


def _read_winners(fields: Json) -> Json:
    match fields:
        case {"names": [_] | [_, _] as names, "colour": colour, "rgb": rgb}:
            seen = None if colour is None else _read_colour({"name": colour, "rgb": rgb})
            return _side_json([_text(name, LONGEST_NAME) for name in names], seen)
    return {}


def _side_json(names: Iterable[str], colour: Colour | None) -> Json:
    return {"names": list(names), "colour": colour and colour.name, "rgb": colour and list(colour.rgb)}


def _call_json(call: Call) -> Json:
    match call:
        case MatchStart(variant, first_to, teams, first):
            terms = {"variant": variant.name, "first_to": first_to}
            return {"type": "match_start", **terms, "teams": _teams_json(teams), "first": first}
        case ColoursSeen(colours, first):
            return {"type": "colours", "colours": colours_json(colours), **({"first": first} if first else {})}
        case RoundStart():
            return {"type": "round_start"}
        case Joined(position, corrected, regular, opener):
            how: Json = {"corrected": corrected} | ({"irregular": False} if regular else {})
            how |= {"opener": opener} if opener else {}
            return {"type": "joined", "grid": position.grid, "turn": position.turn, **how}
        case Move(player, column, inferred, entered) | Pop(player, column, inferred, entered):
            kind = "move" if isinstance(call, Move) else "pop"
            return {"type": kind, "player": player, "column": column, "inferred": inferred, "entered": entered}
        case Foul(kind, cells, player):
            return {"type": "foul", "kind": kind, "cells": [cell._asdict() for cell in cells], "player": player}
        case Resumed(agreed, entered, barred):
            standing = {"grid": agreed.grid, "turn": agreed.turn, "barred": sorted(barred)} if agreed else {}
            return {"type": "resumed", "irregular": call.irregular, **standing, "entered": entered}
        case NoWin(player):
            return {"type": "no_win", "player": player}
        case RoundEnd(outcome, irregular):
            win = win_json(outcome.winner, outcome.lines)
            return {"type": "round_end", "result": outcome.result, **win, "irregular": irregular}
        case MatchEnd(winner):
            return {"type": "match_end", "winner": winner}


def _read_call(fields: Json) -> Call:
    match fields:
        case {"type": "match_start", "variant": str(name), "teams": list(teams)} if name in VARIANTS:
            first_to = None if fields.get("first_to") is None else _whole(fields["first_to"], range(1, MOST_WINS + 1))
            return MatchStart(VARIANTS[name], first_to, _read_teams(teams), _side(fields.get("first")))
        case {"type": "colours", "colours": dict(colours)}:
            return ColoursSeen(read_colours(colours), _side(fields.get("first")))
        case {"type": "round_start"}:
            return RoundStart()
        case {"type": "joined"}:
            how = fields.get("corrected") is True, fields.get("irregular") is False
            return Joined(_read_position(fields), *how, _side(fields.get("opener")))
        case {"type": "move" | "pop" as kind, "player": str(player), "column": column}:
            how = fields.get("inferred") is True, fields.get("entered") is True
            return (Move if kind == "move" else Pop)(Side(player), _whole(column, COLUMNS), *how)
        case {"type": "foul", "kind": str(kind), "cells": [_, *_] as cells}:
            return Foul(FoulKind(kind), _read_cells(cells), _side(fields.get("player")))
        case {"type": "resumed", "irregular": bool(irregular)}:
            agreed = _read_position(fields) if irregular else None
            return Resumed(agreed, fields.get("entered") is True, _read_sides(fields.get("barred", [])))
        case {"type": "no_win", "player": str(player)}:
            return NoWin(Side(player))
        case {"type": "round_end", "result": "win", "winner": str(winner), "lines": list(lines)}:
            outcome = Outcome(Result.WIN, Side(winner), tuple(map(_read_cells, lines)))
            return RoundEnd(outcome, fields.get("irregular") is True)
        case {"type": "round_end", "result": "draw" | "abandoned" as result}:
            return RoundEnd(Outcome(Result(result)), fields.get("irregular") is True)
        case {"type": "match_end", "winner": str(winner)}:
            return MatchEnd(Side(winner))
    raise ValueError("it is no call that this version knows")


def _amendment_json(amendment: Amendment) -> Json:
    match amendment:
        case Change(number, column, pop):
            return {"kind": "change", "number": number, "column": column, "pop": pop}
        case Resign(player):
            return {"kind": "resign", "player": player}
        case Award(player):
            return {"kind": "award", "player": player}
        case Undo(by_referee=True):
            return {"kind": "undo", "by": "referee"}
        case Rename(teams, first, afresh):
            return {"kind": "rename", "teams": _teams_json(teams), **({"first": first} if first or afresh else {})}
        case Decide(number, result, winner):
            return {"kind": "result", "number": number, "result": result, "winner": winner}
    return {"kind": next(kind for kind, bare in BARE_CORRECTIONS.items() if bare == amendment)}


def _read_amendment(fields: Json) -> Amendment:
    match fields:
        case {"kind": "change", "number": int(number), "column": column, "pop": bool(pop)}:
            return Change(number, _whole(column, COLUMNS), pop)
        case {"kind": "resign", "player": str(player)}:
            return Resign(Side(player))
        case {"kind": "award", "player": str(player)}:
            return Award(Side(player))
        case {"kind": "undo", "by": "referee"}:
            return Undo(by_referee=True)
        case {"kind": "rename", "teams": list(teams)}:
            first = _side(fields.get("first"))
            return Rename(_read_teams(teams), first, afresh="first" in fields and not first)
        case {"kind": "result", "number": int(number), "result": "win", "winner": str(winner)}:
            return Decide(number, Result.WIN, Side(winner))
        case {"kind": "result", "number": int(number), "result": "draw" | "abandoned" as result}:
            return Decide(number, Result(result))
        case {"kind": str(kind)} if kind in BARE_CORRECTIONS:
            return BARE_CORRECTIONS[kind]
    raise ValueError("it is no correction that this version knows")


def _teams_json(teams: tuple[Team, ...]) -> list[Json]:
    return [{"names": list(team.names), "colour": team.colour} for team in teams]


def _read_teams(teams: list[object]) -> tuple[Team, ...]:
    match teams:
        case []:
            return ()
        case [
            {"names": list(first), "colour": str() | None as one},
            {"names": list(second), "colour": str() | None as two},
        ]:
            names = [_text(name, LONGEST_NAME) for pair in zip(first, second, strict=True) for name in pair]
            return make_teams(names, (one, two))
    raise ValueError("its teams are not two lists of names")


def _read_colour(fields: object) -> Colour | None:
    match fields:
        case None:
            return None
        case {"name": name, "rgb": [_, _, _] as rgb}:
            red, green, blue = (_whole(level, range(256)) for level in rgb)
            return Colour(_text(name, LONGEST_NAME), (red, green, blue))
    raise ValueError("a colour lacks its name or its red, green and blue")


def _read_position(fields: Json) -> Position:
    match fields:
        case {"grid": list(grid)}:
            return Position.from_grid([_text(row, len(COLUMNS)) for row in grid], _side(fields.get("turn")))
    raise ValueError("it has no grid")


def _read_cells(cells: object) -> tuple[Cell, ...]:
    if not isinstance(cells, list) or not all(isinstance(cell, dict) for cell in cells):
        raise ValueError("its cells are not a list of columns and rows")
    rows = range(ROWS.start, ROWS.stop + 1)
    return tuple(Cell(_whole(cell.get("column"), COLUMNS), _whole(cell.get("row"), rows)) for cell in cells)


def _read_sides(sides: object) -> frozenset[Side]:
    if not isinstance(sides, list):
        raise ValueError("its sides are not a list")
    return frozenset(Side(_text(side, 1)) for side in sides)


def _side(value: object) -> Side | None:
    return None if value is None else Side(_text(value, 1))


def _whole(value: object, allowed: range) -> int:
    if type(value) is not int or value not in allowed:
        raise ValueError(f"a number is not a whole one from {allowed[0]} to {allowed[-1]}")
    return value


def _text(value: object, longest: int) -> str:
    if not isinstance(value, str) or len(value) > longest:
        raise ValueError(f"a text is missing or has over {longest} characters")
    return value.encode().decode()  # refuses half a surrogate pair, which JSON can spell
