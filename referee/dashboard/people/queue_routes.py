"""The walk-up line, as guests use it. They need no key: a cookie says which places are theirs."""

from __future__ import annotations

import asyncio
import secrets
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from pydantic import BaseModel

from referee.dashboard.services import RouteServices, Services
from referee.dashboard.web import forms
from referee.lists.places import Place
from referee.lists.situation import Situation
from referee.live.commands import Command
from referee.live.commands.guests import DisputeResult, Guest, JoinLine, LeaveLine, line_in
from referee.live.snapshot import Snapshot
from referee.sheet import Player
from referee.sheet.typed_names import read_name
from referee.words import Message, Words

router = APIRouter(prefix="/api/queue")

_COOKIE, _COOKIE_S = "referee_guest", 90 * 24 * 3600
_MOST_RESULTS = 3
_LEFT_BY = {
    "miss": Message("No disc was dropped within three minutes of your call, so you have lost your turn."),
    "lapse": Message("Nobody has played for a while, so your name is off the frame."),
    "drop": Message("The host has taken you out of the line."),
}


class JoinRequest(forms.RequestBody):
    name: str


class DisputeRequest(forms.RequestBody):
    name: str
    match: str  # as in the name's `results`


class GuestResult(BaseModel):
    match: str
    text: Words
    disputed: bool


class GuestPlace(BaseModel):
    name: str
    place: int | None  # from 1, with the pair at the frame. It is null once they have left the line.
    leaving: bool  # once their game is over
    note: Words | None  # why they have, unless they chose to
    results: list[GuestResult]  # the latest first


class Places(BaseModel):
    places: list[GuestPlace]


async def _secret(request: Request, response: Response) -> str:
    secret = request.cookies.get(_COOKIE) or secrets.token_hex(16)
    response.set_cookie(_COOKIE, secret, _COOKIE_S, httponly=True, samesite="lax")  # a scanned code is another site
    return secret


async def _guest(secret: Annotated[str, Depends(_secret)]) -> Guest:
    return Guest.with_secret(secret)


async def _pace(services: RouteServices, request: Request, secret: Annotated[str, Depends(_secret)]) -> None:
    if not services.guest_limit.admits(secret, request.client.host if request.client else ""):
        raise HTTPException(429, Message("That is too many taps. Try again in a minute."), {"Retry-After": "60"})


RouteGuest = Annotated[Guest, Depends(_guest)]
PACED = [Depends(_pace)]


@router.get("")
async def get_places(services: RouteServices, guest: RouteGuest) -> Places:
    """Gives the names that this phone has put in the line, in the order of joining."""
    return _places(guest, services.run.snapshot)


@router.post("", dependencies=PACED)
async def join(services: RouteServices, guest: RouteGuest, request: JoinRequest) -> Places:
    with forms.blaming("name"):
        name = read_name(request.name)
    snapshot = services.run.snapshot
    if guest.needs_adding(line_in(snapshot.lists), name):  # so that a refusal waits for nobody
        snapshot = await in_turn(services, JoinLine(guest, name))
    return _places(guest, snapshot)


@router.delete("", dependencies=PACED)
async def leave(services: RouteServices, guest: RouteGuest, name: str | None = None) -> Places:
    """Gives up a place, or with no `name` all this phone's. Someone who is playing leaves when their game is over."""
    snapshot = services.run.snapshot
    if guest.places(line_in(snapshot.lists), name):
        snapshot = await in_turn(services, LeaveLine(guest, name))
    return _places(guest, snapshot)


@router.post("/disputes", dependencies=PACED)
async def dispute(services: RouteServices, guest: RouteGuest, request: DisputeRequest) -> Places:
    """Tells the host that someone else played that match. The result stays until the host changes it."""
    return _places(guest, await in_turn(services, DisputeResult(guest, request.name, request.match)))


async def in_turn(services: Services, command: Command) -> Snapshot:
    """Has a guest's command carried out, once those of the guests before have been."""
    async with services.guest_limit.turn:
        return await asyncio.to_thread(services.run.do, command)


def _places(guest: Guest, snapshot: Snapshot) -> Places:
    line = line_in(snapshot.lists)
    disputed = {(each.match, *each.players) for each in snapshot.lists.disputes}
    return Places(places=[_place(place, line, disputed) for place in guest.places(line)])


def _place(place: Place, situation: Situation, disputed: set[tuple[str, Player]]) -> GuestPlace:
    def result(match: str) -> GuestResult:
        bout = situation.bouts[match]
        rival = next(each.name for each in bout.players if each != player)
        told = Message("{name} beat {rival}.") if bout.winner == player else Message("{name} lost to {rival}.")
        text = told.format(name=player.name, rival=rival)
        return GuestResult(match=match, text=text, disputed=(match, player) in disputed)

    player = place.player
    line = situation.standing.players.still_in
    edit = place.left_by
    return GuestPlace(
        name=player.name,
        place=line.index(player) + 1 if player in line else None,
        leaving=player in situation.standing.players.leaving,
        note=_LEFT_BY[edit.kind] if edit and not edit.guest and player not in line else None,
        results=[*map(result, place.results[::-1][:_MOST_RESULTS])],
    )
