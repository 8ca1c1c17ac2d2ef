"""The records, as the routes give them."""

from __future__ import annotations

from pydantic import BaseModel, ConfigDict, computed_field

from referee.dashboard.game.disc_colour import DiscColour
from referee.dashboard.game.state import BoardCell
from referee.records.evidence import Moment
from referee.rules import Result, Side
from referee.sheet.players import REFEREE, Level
from referee.words import Words


class StoredRound(BaseModel):
    starter: Side | None
    start_grid: list[str] | None  # what `moves` start from, unless that is an empty frame
    moves: str
    irregular: bool
    result: Result | None
    winner: Side | None
    sure: bool


class StoredMatch(BaseModel):
    id: int
    started_at: str
    source: Words | str
    variant: str
    first_to: int | None
    names: dict[Side, list[Words | str]]
    colours: dict[Side, DiscColour]  # those that have been seen
    score: dict[Side, int]
    winner: Side | None
    named: bool  # else `names` are the colours'
    round_count: int
    unsure: list[int]  # the numbers of the rounds that want checking
    event: str | None  # its title
    against: Level | None
    hints: int
    rounds: list[StoredRound]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def referee_side(self) -> Side | None:
        """Gives the side that the referee played, if it did."""
        return next((side for side, names in self.names.items() if self.against and names == [REFEREE]), None)


class BoardAfter(BaseModel):
    grid: list[str]
    marked: list[BoardCell]


class LoggedCall(BaseModel):
    """A call or a correction. It also has the fields of its `type`, as `referee watch --json` prints them."""

    model_config = ConfigDict(extra="allow")

    type: str
    t: float
    at: str
    text: str
    line: int
    round: int
    ply: int
    board: BoardAfter
    evidence: list[Moment]
    clip: str | None


class MatchWithLog(StoredMatch):
    log: list[LoggedCall]


class MatchWithRound(MatchWithLog):
    players: dict[Side, list[str]]  # as a rename takes them, where `names` may be translated
    has_notation: bool
    undo_name: Words | None
    revision: int
    event_uid: str | None


class Tally(BaseModel):
    name: str
    wins: int
    draws: int
    losses: int
    matches_won: int


class PlayerStanding(Tally):
    against: list[Tally]  # this player's results against each other one, under that one's name
    event: str | None
