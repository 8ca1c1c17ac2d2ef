"""What the referee can say."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, ClassVar

from annotated_types import MaxLen

from referee.rules import CLASSIC, COLUMNS, Cell, Outcome, Ply, Position, Side, Variant
from referee.sheet.lineup import Colours
from referee.sheet.players import Team
from referee.validation import Between

Column = Annotated[int, Between(1, len(COLUMNS))]


class FoulKind(StrEnum):
    OUT_OF_TURN = "out_of_turn"
    DISC_REMOVED = "disc_removed"
    FLOATING_DISC = "floating_disc"
    FULL_COLUMN = "full_column"
    BOARD_SHIFTED = "board_shifted"
    MOVE_AFTER_END = "move_after_end"


@dataclass(frozen=True)
class MatchStart:
    """A new match begins on these terms. The host can ask for one, so it is a correction too."""

    kind: ClassVar[str] = "match"
    variant: Variant = CLASSIC
    first_to: int | None = None
    teams: tuple[Team, ...] = ()
    first: Side | None = None  # the first team's side, if the host or the match before has settled that


@dataclass(frozen=True)
class ColoursSeen:
    colours: Colours
    first: Side | None = None  # the first team's side from now on, since a colour that was named is not among them


@dataclass(frozen=True)
class RoundStart:
    """The board is empty."""


@dataclass(frozen=True)
class Unclaimed:
    """The discs in the board are not these players', so no game is joined until it has been emptied."""


@dataclass(frozen=True)
class CarriedOver:
    """The match proves to have been over before this round began, so the round leaves it for the next."""


@dataclass(frozen=True)
class Joined:
    """A round that was under way is taken up at this position."""

    position: Position
    corrected: bool = False  # the referee had the position wrong, and states it again
    regular: bool = False  # it was also wrong to let anything stand
    opener: Side | None = field(default=None, compare=False)  # who dropped the first disc, if `turn` does not tell
    # How the round came to this position, as far as that is known.
    start: Position | None = field(default=None, compare=False)
    plies: tuple[Ply, ...] = field(default=(), compare=False)


@dataclass(frozen=True)
class Move:
    player: Side
    column: Column
    inferred: bool = False  # it was made out of sight, and another order is possible
    entered: bool = False  # by a person, not seen by the camera


@dataclass(frozen=True)
class Pop:
    player: Side
    column: Column
    inferred: bool = False
    entered: bool = False


@dataclass(frozen=True)
class Foul:
    kind: FoulKind
    cells: tuple[Cell, ...]  # row 7 is on top of the board
    player: Side | None = None  # whose disc it concerns, if it is one side's


@dataclass(frozen=True)
class Resumed:
    agreed: Position | None = None  # the position that the players let stand
    entered: bool = False
    barred: frozenset[Side] = frozenset()  # those whose line in that position a foul made

    @property
    def irregular(self) -> bool:
        return self.agreed is not None


@dataclass(frozen=True)
class NoWin:
    """A foul has made a line for this side."""

    player: Side


@dataclass(frozen=True)
class Doubt:
    """The round's result may be otherwise, because of these cells. With none, it is sure again."""

    cells: tuple[Cell, ...]


@dataclass(frozen=True)
class Hint:
    """This side has been told what to play. It changes nothing on the sheet."""

    kind: ClassVar[str] = "hint"
    player: Side
    column: Column
    pop: bool
    reason: Annotated[str, MaxLen(200)]


@dataclass(frozen=True)
class RoundEnd:
    outcome: Outcome
    irregular: bool = False


@dataclass(frozen=True)
class MatchEnd:
    winner: Side


FrameNews = RoundStart | Unclaimed | CarriedOver
Play = Joined | Move | Pop | Foul | Resumed
Call = MatchStart | ColoursSeen | FrameNews | Play | NoWin | Doubt | Hint | RoundEnd | MatchEnd
