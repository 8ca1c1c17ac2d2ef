"""What people can tell the referee, and its own undo. Each is added to the log; none changes what is already there.

A correction is defined here alone. The log, a flight recording and an HTTP request all know it by its `kind`, and take
their fields from its class.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Annotated, ClassVar, Literal, Self, get_args

from referee.rules import Result, Side
from referee.sheet.calls import Call, Column, Hint, Joined, MatchStart
from referee.sheet.players import Team
from referee.sheet.stored_parts import StoredTeam, checked_teams, checked_winner, teams_json
from referee.validation import Between, validated

Ordinal = Annotated[int, Between(1, 10**6)]

_RESULT_WORDS = {
    "a": (Result.WIN, Side.A),
    "b": (Result.WIN, Side.B),
    "draw": (Result.DRAW, None),
    "void": (Result.ABANDONED, None),
}


class _Logged:
    """A correction that goes into the log as itself. Its JSON has its fields, unless its class says otherwise."""

    def json_fields(self) -> dict[str, object]:
        return dict(vars(self))

    @classmethod
    def from_json(cls, fields: dict[str, object]) -> Self:
        """Reads the correction back from its line of the log. Raises `ValueError`."""
        return validated(cls, fields)


@dataclass(frozen=True)
class Undo(_Logged):
    """Take back the last move, foul or correction of this round."""

    kind: ClassVar[str] = "undo"
    by_referee: bool = False

    def json_fields(self) -> dict[str, object]:
        return {"by": "referee"} if self.by_referee else {}

    @classmethod
    def from_json(cls, fields: dict[str, object]) -> Self:
        return cls(by_referee=fields.get("by") == "referee")


@dataclass(frozen=True)
class Enter:
    """A ply that the camera missed. It is written down as a `Move` or a `Pop`."""

    kind: ClassVar[str] = "enter"
    column: Column
    pop: bool = False
    player: Side | None = None  # needed only while the turn is unknown


@dataclass(frozen=True)
class Change(_Logged):
    """The round's ply with this number, from 1, was another."""

    kind: ClassVar[str] = "change"
    number: Ordinal
    column: Column
    pop: bool = False


@dataclass(frozen=True)
class Accept:
    """Both sides agree on the board as it stands. It is written down as a `Resumed`."""

    kind: ClassVar[str] = "accept"
    turn: Side | None = None


@dataclass(frozen=True)
class Restart(_Logged):
    """The round is given up, to be played again."""

    kind: ClassVar[str] = "restart"


@dataclass(frozen=True)
class DeclareDraw(_Logged):
    """Both sides agree that the round is drawn."""

    kind: ClassVar[str] = "draw"


@dataclass(frozen=True)
class Resign(_Logged):
    """This side gives the round to the other."""

    kind: ClassVar[str] = "resign"
    player: Side


@dataclass(frozen=True)
class Award(_Logged):
    """The host gives the round to this side, as when a foul has left it unsettled."""

    kind: ClassVar[str] = "award"
    player: Side


@dataclass(frozen=True)
class SwapSides(_Logged):
    """The names were tied to the wrong colours, from the start of the match."""

    kind: ClassVar[str] = "swap"
    first: Side | None = None  # the first team's side from now on, unless no disc has been seen

    def json_fields(self) -> dict[str, object]:
        return {"first": self.first} if self.first else {}


@dataclass(frozen=True)
class _StoredNames:
    """The JSON of a `Rename` or a `Respelt`. A `first` that is null, and not just left out, means `afresh`."""

    teams: tuple[StoredTeam, ...]
    first: Side | Literal["kept"] | None = "kept"


@dataclass(frozen=True)
class Rename(_Logged):
    """The match was between these teams.

    The first team keeps its side, unless another is stated, the names come with colours, or it is `afresh`.
    """

    kind: ClassVar[str] = "rename"
    teams: tuple[Team, ...]
    first: Side | None = None
    afresh: bool = False  # the first name goes to the match's first disc

    def json_fields(self) -> dict[str, object]:
        side = {"first": self.first} if self.first or self.afresh else {}
        return {"teams": teams_json(self.teams), **side}

    @classmethod
    def from_json(cls, fields: dict[str, object]) -> Self:
        stored = validated(_StoredNames, fields)
        first = stored.first if isinstance(stored.first, Side) else None
        return cls(checked_teams(stored.teams), first, afresh=stored.first is None)


@dataclass(frozen=True)
class Respelt(_Logged):
    """The same people in the same seats, as they are now spelt everywhere. No undo takes it back."""

    kind: ClassVar[str] = "respell"
    teams: tuple[Team, ...]

    def json_fields(self) -> dict[str, object]:
        return {"teams": teams_json(self.teams)}

    @classmethod
    def from_json(cls, fields: dict[str, object]) -> Self:
        return cls(checked_teams(validated(_StoredNames, fields).teams))


@dataclass(frozen=True)
class CallPair:
    """A list calls these players to the board now. It is written down as a `MatchStart`."""

    kind: ClassVar[str] = "call"
    start: MatchStart
    goes_on: bool = False  # the discs in the board are their own game


@dataclass(frozen=True)
class NextPair:
    """Who plays once the match has been won and the board emptied. It is not written down."""

    kind: ClassVar[str] = "next_pair"
    starts: tuple[MatchStart, MatchStart] | None = None  # after a win by the first team, or the second; else a rematch


@dataclass(frozen=True)
class Leave:
    """The referee is to stop watching. It is not written down, but a last `Doubt` may be."""

    kind: ClassVar[str] = "leave"


@dataclass(frozen=True)
class Decide(_Logged):
    """The result of any round of the match, counted from 1, whatever its discs showed. To abandon it is to void it.

    To give a doubted round the result that it has is to confirm that.
    """

    kind: ClassVar[str] = "result"
    number: Ordinal
    result: Result
    winner: Side | None = None

    @classmethod
    def as_typed(cls, number: int, word: str) -> Decide:
        """Makes one from the word that a person gives for the result: `A`, `B`, `draw` or `void`."""
        return cls(number, *_RESULT_WORDS[word.lower()])

    @classmethod
    def from_json(cls, fields: dict[str, object]) -> Self:
        stored = validated(cls, fields)
        return replace(stored, winner=checked_winner(stored.result, stored.winner))


Amendment = Undo | Change | Restart | DeclareDraw | Resign | Award | SwapSides | Rename | Respelt | Decide
Reseating = Rename | SwapSides
Afterthought = Reseating | Decide  # these may be made at any time, to a stored match too
Correction = Amendment | Enter | Accept | MatchStart | CallPair | NextPair | Leave | Hint
Entry = Call | Amendment

AMENDMENTS_BY_KIND: dict[str | None, type[Amendment]] = {each.kind: each for each in get_args(Amendment)}
CORRECTIONS_BY_KIND: dict[str, type[Correction]] = {each.kind: each for each in get_args(Correction)}


def is_own_correction(entry: Entry) -> bool:
    """Whether the referee is changing its mind."""
    return (isinstance(entry, Undo) and entry.by_referee) or (isinstance(entry, Joined) and entry.corrected)
