"""A request for each kind of correction."""

from __future__ import annotations

from abc import abstractmethod
from typing import Annotated, Literal

from pydantic import Field

from referee.dashboard.web.forms import FirstSide, Names, RequestBody, teams_of
from referee.rules import Side
from referee.sheet import (
    Accept,
    Award,
    Change,
    Correction,
    Decide,
    Enter,
    Rename,
    Resign,
    SwapSides,
    Undo,
)
from referee.sheet.lines import BARE_CORRECTIONS

Column = Annotated[int, Field(ge=1, le=7)]


class CorrectionRequest(RequestBody):
    revision: int | None = Field(
        None,
        description="That of the state on which it was made. An undo then takes back what that state's `undo` names, "
        "and any other correction is refused if the game has moved on.",
    )

    @abstractmethod
    def correction(self) -> Correction: ...


class BareRequest(CorrectionRequest):
    kind: Literal["restart", "draw"]

    def correction(self) -> Correction:
        return BARE_CORRECTIONS[self.kind]


class UndoRequest(CorrectionRequest):
    kind: Literal["undo"]

    def correction(self) -> Undo:
        return Undo()


class SwapRequest(CorrectionRequest):
    kind: Literal["swap"]

    def correction(self) -> SwapSides:
        return SwapSides()


class EnterRequest(CorrectionRequest):
    kind: Literal["enter"]
    column: Column
    pop: bool = False
    player: Side | None = None

    def correction(self) -> Correction:
        return Enter(self.column, self.pop, self.player)


class ChangeRequest(CorrectionRequest):
    kind: Literal["change"]
    number: int = Field(ge=1, le=10**6)
    column: Column
    pop: bool = False

    def correction(self) -> Correction:
        return Change(self.number, self.column, self.pop)


class AcceptRequest(CorrectionRequest):
    kind: Literal["accept"]
    turn: Side | None = None

    def correction(self) -> Correction:
        return Accept(self.turn)


class ResultRequest(CorrectionRequest):
    kind: Literal["resign", "award"]
    player: Side

    def correction(self) -> Correction:
        return Resign(self.player) if self.kind == "resign" else Award(self.player)


class RenameRequest(CorrectionRequest):
    kind: Literal["rename"]
    players: Names
    first: FirstSide = None

    def correction(self) -> Rename:
        return Rename(teams_of(self.players), self.first)


class DecideRequest(CorrectionRequest):
    kind: Literal["result"]
    number: int = Field(ge=1, le=10**6, description="Of the round, from 1.")
    result: Literal["A", "B", "draw", "void"]

    def correction(self) -> Decide:
        return Decide.as_typed(self.number, self.result)


AnyRequest = (
    BareRequest
    | UndoRequest
    | SwapRequest
    | EnterRequest
    | ChangeRequest
    | AcceptRequest
    | ResultRequest
    | RenameRequest
    | DecideRequest
)
AfterthoughtRequest = SwapRequest | RenameRequest | DecideRequest | UndoRequest
