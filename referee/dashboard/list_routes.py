"""The list of players. All for the host alone; anyone sees it in the state."""

from __future__ import annotations

from functools import partial
from typing import Literal

from fastapi import APIRouter

from referee.dashboard.access import HOST_ONLY
from referee.dashboard.forms import Request, VariantName, Wins, blaming
from referee.dashboard.services import RouteServices
from referee.dashboard.state import State, state_of
from referee.party.schedule import Schedule, list_of
from referee.party.scheduler import Edit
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
def start_list(services: RouteServices, request: ListRequest) -> State:
    """Its first match begins at once."""
    with blaming("players"):
        schedule = Schedule(list_of(request.kind, request.players), VARIANTS[request.variant], request.first_to)
    return state_of(services, services.ask(partial(services.scheduler.begin, schedule)))


@router.delete("")
def end_list(services: RouteServices) -> State:
    return state_of(services, services.ask(services.scheduler.end))


@router.post("/edits")
def edit_list(services: RouteServices, request: EditRequest) -> State:
    with blaming("name"):
        return state_of(services, services.ask(partial(services.scheduler.edit, request.kind, request.name)))


@router.post("/next")
def go_on_with_list(services: RouteServices) -> State:
    """After a match that was not one of the list's."""
    return state_of(services, services.ask(services.scheduler.go_on))
