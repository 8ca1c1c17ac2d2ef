"""The game as it is played, and the corrections to it."""

from __future__ import annotations

import asyncio
from typing import Annotated

from fastapi import APIRouter, Body, WebSocket
from pydantic import Field
from starlette.requests import HTTPConnection

from referee.dashboard.game.correction_requests import AnyRequest
from referee.dashboard.game.hub import talk
from referee.dashboard.game.state import State, state_after, state_of
from referee.dashboard.services import RouteServices
from referee.dashboard.web.access import HOST_ONLY
from referee.dashboard.web.forms import FirstSide, Names, RequestBody, TapRequest, VariantName, Wins, blaming, teams_of
from referee.live.commands.game import Correct, Pause, StartMatch
from referee.rules import VARIANTS
from referee.sheet import MatchStart

router = APIRouter(prefix="/api")

_LED_FRAME_S = 0.1


class MatchRequest(TapRequest):
    variant: VariantName = "classic"
    first_to: Wins | None = None
    players: Names = Field([])
    colours: tuple[str | None, str | None] = Field((None, None), description="Of the first and the second name.")
    first: FirstSide = None


class PauseRequest(RequestBody):
    paused: bool


@router.get("/state")
async def get_state(services: RouteServices, asker: HTTPConnection) -> State:
    return state_of(services, services.run.snapshot, host=asker.app.state.access.is_host(asker))


@router.post("/corrections", dependencies=HOST_ONLY)
def correct(services: RouteServices, request: Annotated[AnyRequest, Body(discriminator="kind")]) -> State:
    with blaming("players"):
        return state_after(services, Correct(request.correction(), revision=request.revision))


@router.post("/matches", dependencies=HOST_ONLY)
def start_match(services: RouteServices, request: MatchRequest) -> State:
    teams = teams_of(request.players, request.colours)
    start = MatchStart(VARIANTS[request.variant], request.first_to, teams, request.first if teams else None)
    with blaming("players"):
        return state_after(services, StartMatch(start, revision=request.revision))


@router.put("/pause", dependencies=HOST_ONLY)
def pause(services: RouteServices, request: PauseRequest) -> State:
    return state_after(services, Pause(request.paused))


@router.websocket("/events")
async def events(socket: WebSocket, state: bool = False) -> None:
    await socket.app.state.hub.serve(socket, wants_state=state)


@router.websocket("/leds")
async def virtual_strip(socket: WebSocket, services: RouteServices) -> None:
    async def send() -> None:
        shown = None
        while True:
            if (colours := services.led_colours()) != shown:
                shown = colours
                await socket.send_json({"places": services.led_layout.places, "colours": colours})
            await asyncio.sleep(_LED_FRAME_S)

    await talk(socket, send)
