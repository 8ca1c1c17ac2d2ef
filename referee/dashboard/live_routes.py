"""The game as it is played, and the corrections to it."""

from __future__ import annotations

import asyncio
from concurrent.futures import wait
from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Body, HTTPException, WebSocket
from pydantic import BaseModel, ConfigDict, Field

from referee.dashboard.access import HOST_ONLY
from referee.dashboard.hub import talk
from referee.dashboard.state import State, state_of
from referee.dashboard.station import Station, TheStation
from referee.rules import VARIANTS, Side
from referee.sheet import Accept, Award, Change, Correction, Enter, MatchStart, Rename, Resign, Team, make_teams
from referee.sheet.lines import BARE_CORRECTIONS, MOST_WINS

router = APIRouter(prefix="/api")

_LED_FRAME_S = 0.1
_PATIENCE_S = 10
Column = Annotated[int, Field(ge=1, le=7)]
Names = Annotated[list[str], Field(description="None, two, or four for Team Play, in the order of play.")]


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid")


class CorrectionRequest(Request):
    revision: int | None = Field(
        None,
        description="That of the state on which it was made. An undo then takes back what that state's `undo` names, "
        "and any other correction is refused if the game has moved on.",
    )


class BareRequest(CorrectionRequest):
    kind: Literal["undo", "restart", "draw", "swap"]

    def correction(self) -> Correction:
        return BARE_CORRECTIONS[self.kind]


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

    def correction(self) -> Correction:
        return Rename(_teams(self.players, (None, None)))


class MatchRequest(Request):
    variant: Literal["classic", "five", "pop-out"] = "classic"
    first_to: int | None = Field(None, ge=1, le=MOST_WINS)
    players: Names = []
    colours: tuple[str | None, str | None] = Field((None, None), description="Of the first and the second name.")


AnyRequest = BareRequest | EnterRequest | ChangeRequest | AcceptRequest | ResultRequest | RenameRequest


@router.get("/state")
async def get_state(station: TheStation) -> State:
    return state_of(station, station.referee.report)


@router.post("/corrections", dependencies=HOST_ONLY)
def correct(station: TheStation, request: Annotated[AnyRequest, Body(discriminator="kind")]) -> State:
    return _corrected(station, request.correction(), request.revision)


@router.post("/matches", dependencies=HOST_ONLY)
def start_match(station: TheStation, request: MatchRequest) -> State:
    start = MatchStart(VARIANTS[request.variant], request.first_to, _teams(request.players, request.colours))
    return _corrected(station, start)


@router.websocket("/events")
async def events(socket: WebSocket, state: bool = False) -> None:
    await socket.app.state.hub.serve(socket, wants_state=state)


@router.websocket("/leds")
async def virtual_strip(socket: WebSocket, station: TheStation) -> None:
    async def send() -> None:
        shown = None
        while True:
            if (colours := station.lights.colours()) != shown:
                await socket.send_json({"places": station.lights.layout.places, "colours": (shown := colours)})
            await asyncio.sleep(_LED_FRAME_S)

    await talk(socket, send)


def _corrected(station: Station, correction: Correction, revision: int | None = None) -> State:
    answer = station.referee.ask(partial(station.referee.correct, correction, revision))
    if wait([answer], _PATIENCE_S).not_done and answer.cancel():
        raise HTTPException(409, "The referee is busy with its camera, and nothing was changed. Try again.")
    return state_of(station, answer.result())


def _teams(names: list[str], colours: tuple[str | None, str | None]) -> tuple[Team, ...]:
    try:
        return make_teams(names, colours)
    except ValueError as error:
        raise HTTPException(422, f"{str(error)[0].upper()}{str(error)[1:]}.") from None
