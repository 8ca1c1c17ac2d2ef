"""What people can tell the referee, and its own undo. Each is added to the log; none changes what is already there."""

from __future__ import annotations

from dataclasses import dataclass

from referee.rules import Side
from referee.sheet.calls import Call, Joined, MatchStart
from referee.sheet.players import Team


@dataclass(frozen=True)
class Undo:
    """Take back the last move, foul or correction of this round."""

    by_referee: bool = False


@dataclass(frozen=True)
class Enter:
    """A ply that the camera missed. It is written down as a `Move` or a `Pop`."""

    column: int
    pop: bool = False
    player: Side | None = None  # needed only while the turn is unknown


@dataclass(frozen=True)
class Change:
    """The round's ply with this number, from 1, was another."""

    number: int
    column: int
    pop: bool = False


@dataclass(frozen=True)
class Accept:
    """Both sides agree on the board as it stands. It is written down as a `Resumed`."""

    turn: Side | None = None


@dataclass(frozen=True)
class Restart:
    pass


@dataclass(frozen=True)
class DeclareDraw:
    pass


@dataclass(frozen=True)
class Resign:
    player: Side


@dataclass(frozen=True)
class Award:
    """The host gives the round to this side, as when a foul has left it unsettled."""

    player: Side


@dataclass(frozen=True)
class SwapSides:
    """The names were tied to the wrong colours, from the start of the match."""


@dataclass(frozen=True)
class Rename:
    teams: tuple[Team, ...]


Amendment = Undo | Change | Restart | DeclareDraw | Resign | Award | SwapSides | Rename
Correction = Amendment | Enter | Accept | MatchStart
Entry = Call | Amendment


def is_own_correction(entry: Entry) -> bool:
    """Whether the referee is changing its mind."""
    return (isinstance(entry, Undo) and entry.by_referee) or (isinstance(entry, Joined) and entry.corrected)
