"""The list of players. All for the host alone; anyone sees it in the state."""

from __future__ import annotations

from functools import partial
from typing import Literal

from fastapi import APIRouter

from referee.dashboard.access import HOST_ONLY
from referee.dashboard.forms import Request, VariantName, Wins, blaming
from referee.dashboard.state import State, state_of
from referee.dashboard.station import TheStation
from referee.party.sitting import Sitting, list_of
from referee.party.usher import Edit
from referee.rules import VARIANTS

router = APIRouter(prefix="/api/list", dependencies=HOST_ONLY)


class ListRequest(Request):
    kind: Literal["winner_stays", "knockout"]
    players: list[str]
    variant: VariantName = "classic"
    first_to: Wins = 1


class EditRequest(Request):
    kind: Edit
    name: str


@router.put("")
def start_list(station: TheStation, request: ListRequest) -> State:
    """Its first match begins at once."""
    with blaming("players"):
        sitting = Sitting(list_of(request.kind, request.players), VARIANTS[request.variant], request.first_to)
    return state_of(station, station.ask(partial(station.usher.begin, sitting)))


@router.delete("")
def end_list(station: TheStation) -> State:
    return state_of(station, station.ask(station.usher.end))


@router.post("/edits")
def edit_list(station: TheStation, request: EditRequest) -> State:
    with blaming("name"):
        return state_of(station, station.ask(partial(station.usher.edit, request.kind, request.name)))


@router.post("/next")
def go_on_with_list(station: TheStation) -> State:
    """After a match that was not one of the list's."""
    return state_of(station, station.ask(station.usher.go_on))
