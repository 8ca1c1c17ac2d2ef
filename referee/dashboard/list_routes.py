"""The list of players, and their names. All for the host alone; anyone sees the list in the state."""

from __future__ import annotations

from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Body, Query

from referee.dashboard.access import HOST_ONLY
from referee.dashboard.forms import Tap, VariantName, Wins, blaming
from referee.dashboard.services import RouteServices
from referee.dashboard.state import State, state_of
from referee.party.turns import list_of
from referee.records.list_log import EditKind, ListKind
from referee.sheet.players import player_key
from referee.sheet.typed_names import read_names

router = APIRouter(prefix="/api", dependencies=HOST_ONLY)

_MOST_TYPED = 5000  # letters: twice what the longest list needs


class ListRequest(Tap):
    kind: ListKind
    players: list[str]
    variant: VariantName = "classic"
    first_to: Wins = 1


class EditRequest(Tap):
    kind: EditKind
    name: str


class UndoEditRequest(Tap):
    kind: Literal["undo"]


class RespellRequest(Tap):
    name: str
    to: str


@router.get("/names")
async def read_typed_names(text: Annotated[str, Query(max_length=_MOST_TYPED)]) -> list[str]:
    """The names in a list as someone typed or pasted it."""
    return read_names(text)


@router.post("/names/respell")
def respell(services: RouteServices, request: RespellRequest) -> State:
    """In every match and list. If another player has the new name, the two become one."""
    with blaming("to"):
        act = partial(services.host.respell, request.name, request.to)
        return state_of(services, services.ask_once(("respell", request.name), request.revision, act))


@router.put("/list")
def start_list(services: RouteServices, request: ListRequest) -> State:
    """Its first match begins at once."""
    with blaming("players"):
        begin = list_of(request.kind, request.players, request.variant, request.first_to)
    return state_of(services, services.ask_once("list", request.revision, partial(services.host.begin_list, begin)))


@router.delete("/list")
def end_list(services: RouteServices) -> State:
    return state_of(services, services.ask(services.host.end_list))


@router.post("/list/edits")
def edit_list(
    services: RouteServices, request: Annotated[EditRequest | UndoEditRequest, Body(discriminator="kind")]
) -> State:
    if isinstance(request, UndoEditRequest):
        return state_of(services, services.ask_once("undo edit", request.revision, services.host.undo_list_edit))
    subject, act = (
        (request.kind, player_key(request.name)),
        partial(services.host.edit_list, request.kind, request.name),
    )
    with blaming("name"):
        return state_of(services, services.ask_once(subject, request.revision, act))


@router.post("/list/next")
def go_on_with_list(services: RouteServices) -> State:
    """After a match that was not one of the list's."""
    return state_of(services, services.ask(services.host.go_on_with_list))
