"""An entry as it is announced and stored, and its JSON.

docs/programmers/commands.md lists the fields, which never change.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from referee.rules import Cell, Outcome, Position, Side, write_plies
from referee.sheet.calls import (
    Call,
    CarriedOver,
    ColoursSeen,
    Doubt,
    Foul,
    FrameNews,
    Hint,
    Joined,
    MatchEnd,
    MatchStart,
    Move,
    NoWin,
    Play,
    Pop,
    Resumed,
    RoundEnd,
    RoundStart,
    Unclaimed,
)
from referee.sheet.commentary import say
from referee.sheet.corrections import Amendment, Entry
from referee.sheet.lineup import Colours
from referee.sheet.scoresheet import Scoresheet
from referee.sheet.stored_parts import teams_json
from vision.colours import Colour

Json = dict[str, Any]

BARE_CALLS: dict[str | None, type[FrameNews]] = {
    "round_start": RoundStart,
    "unclaimed": Unclaimed,
    "carried_over": CarriedOver,
}


@dataclass(frozen=True, slots=True)
class Line:
    """One line of a match's log: an entry, with its time and its words."""

    entry: Entry
    t: float  # by the source's clock
    at: datetime  # by the wall's
    text: str
    name: str | None = None  # whose go it was, for a ply
    position: Position | None = field(default=None, compare=False)  # after it; not stored
    winners: Json = field(default_factory=dict, compare=False)  # their names and colour, for a result
    sure: bool = field(default=True, compare=False)  # for a round's end

    @classmethod
    def of(cls, entry: Entry, sheet: Scoresheet, t: float, at: datetime) -> Line:
        """Makes the line for an entry, given the sheet that has it on already."""
        name = sheet.lineup.last_played(entry.player) if isinstance(entry, Move | Pop) else None
        return cls(
            entry=entry,
            t=round(float(t), 3),
            at=at,
            text=say(entry, sheet),
            name=name,
            position=sheet.position,
            winners=_winners_json(entry, sheet),
            sure=not sheet.doubt,
        )

    @property
    def is_play(self) -> bool:
        return isinstance(self.entry, Play | Doubt | RoundEnd)

    def to_json(self) -> Json:
        entry = self.entry
        fields = _amendment_json(entry) if isinstance(entry, Amendment) else _call_json(entry)
        fields |= {"sure": self.sure} if isinstance(entry, RoundEnd) else {}
        return {"t": self.t, **fields, **({"name": self.name} if self.name else self.winners), "text": self.text}

    def to_stored_json(self) -> Json:
        return self.to_json() | {"at": self.at.isoformat()}


def colours_json(colours: Colours) -> Json:
    return {side: {"name": c.name, "rgb": list(c.rgb)} for side, c in zip(Side, colours, strict=True) if c}


def win_json(winner: Side | None, lines: Iterable[Iterable[Cell]]) -> Json:
    return {"winner": winner, "lines": [[cell._asdict() for cell in line] for line in lines]} if winner else {}


def _winners_json(entry: Entry, sheet: Scoresheet) -> Json:
    match entry:
        case RoundEnd(Outcome(winner=Side() as side)) | MatchEnd(side):
            return side_json(sheet.lineup.names(side), sheet.lineup.colour(side))
    return {}


def side_json(names: Iterable[str], colour: Colour | None) -> Json:
    return {"names": list(names), "colour": colour and colour.name, "rgb": colour and list(colour.rgb)}


def _call_json(call: Call) -> Json:
    match call:
        case MatchStart(variant, first_to, teams, first):
            terms = {"variant": variant.name, "first_to": first_to}
            return {"type": "match_start", **terms, "teams": teams_json(teams), "first": first}
        case ColoursSeen(colours, first):
            return {"type": "colours", "colours": colours_json(colours), **({"first": first} if first else {})}
        case RoundStart() | Unclaimed() | CarriedOver():
            return {"type": next(kind for kind, bare in BARE_CALLS.items() if isinstance(call, bare))}
        case Joined(position, corrected, regular, opener, start, plies):
            how: Json = {"corrected": corrected} | ({"irregular": False} if regular else {})
            how |= {"opener": opener} if opener else {}
            how |= {"start_grid": start.grid, "starter": plies[0].side, "moves": write_plies(plies)} if start else {}
            return {"type": "joined", "grid": position.grid, "turn": position.turn, **how}
        case Move(player, column, inferred, entered) | Pop(player, column, inferred, entered):
            kind = "move" if isinstance(call, Move) else "pop"
            return {"type": kind, "player": player, "column": column, "inferred": inferred, "entered": entered}
        case Foul(kind, cells, player):
            return {"type": "foul", "kind": kind, "cells": [cell._asdict() for cell in cells], "player": player}
        case Resumed(agreed, entered, barred):
            standing = {"grid": agreed.grid, "turn": agreed.turn, "barred": sorted(barred)} if agreed else {}
            return {"type": "resumed", "irregular": call.irregular, **standing, "entered": entered}
        case NoWin() | Hint():
            return {"type": "no_win" if isinstance(call, NoWin) else "hint", **vars(call)}
        case Doubt(cells):
            return {"type": "doubt", "cells": [cell._asdict() for cell in cells]}
        case RoundEnd(outcome, irregular):
            win = win_json(outcome.winner, outcome.lines)
            return {"type": "round_end", "result": outcome.result, **win, "irregular": irregular}
        case MatchEnd(winner):
            return {"type": "match_end", "winner": winner}


def _amendment_json(amendment: Amendment) -> Json:
    return {"type": "correction", "kind": amendment.kind, **amendment.json_fields()}
