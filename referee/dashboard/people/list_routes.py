"""The list of players, and their names. All for the host alone; anyone sees the list in the state."""

from __future__ import annotations

from enum import StrEnum
from typing import Annotated, Literal

from fastapi import APIRouter, Body, Query
from pydantic import BaseModel, Field

from referee.dashboard.game.state import State, state_after
from referee.dashboard.history.scope import Number, ScopedArchive
from referee.dashboard.services import RouteServices
from referee.dashboard.web.access import HOST_ONLY
from referee.dashboard.web.forms import RequestBody, TapRequest, VariantName, Wins, blaming
from referee.lists.kinds import KINDS
from referee.lists.log import Begin, Dispute, EditKind
from referee.lists.protocol import Traits
from referee.live.commands.game import Respell
from referee.live.commands.lists import (
    BeginList,
    ChoosePair,
    EditList,
    EndList,
    GoBackToList,
    GoOnWithList,
    LetResultStand,
    OpenLine,
    Season,
    UndoEdit,
)
from referee.records.record import MatchSummary
from referee.rules import Side
from referee.sheet.typed_names import read_names
from referee.words import Listed, Message, Words

router = APIRouter(prefix="/api", dependencies=HOST_ONLY)

_MOST_TYPED = 5000  # letters: twice what the longest list needs

ListKind = StrEnum("ListKind", [*KINDS])  # type: ignore[misc]


class ListRequest(TapRequest):
    kind: ListKind
    players: list[str] = Field([], description="A walk-up line needs none.")
    variant: VariantName = "classic"
    first_to: Wins = 1
    season: Season | None = Field(
        None, description="Needed where a league has results: the `same` goes on with it, and adds any new names."
    )


class EditRequest(TapRequest):
    kind: EditKind
    name: str


class UndoEditRequest(TapRequest):
    kind: Literal["undo"]


class PairRequest(TapRequest):
    players: tuple[str, str]


class ClosingRequest(RequestBody):
    open: bool


class RespellRequest(TapRequest):
    name: str
    to: str


class DisputeState(BaseModel):
    match_id: int
    text: Words


@router.get("/names")
async def read_typed_names(text: Annotated[str, Query(max_length=_MOST_TYPED)]) -> list[str]:
    """Splits a list, as someone typed or pasted it, into its names."""
    return read_names(text)


@router.post("/names/respell")
def respell(services: RouteServices, archive: ScopedArchive, request: RespellRequest) -> State:
    """Changes a name in every match and list of one event. If another player has the new name, the two become one."""
    with blaming("to"):
        return state_after(services, Respell(request.name, request.to, archive.event, revision=request.revision))


@router.get("/list/kinds")
async def list_kinds() -> list[Traits]:
    return [kind.traits for kind in KINDS.values()]


@router.put("/list")
def start_list(services: RouteServices, request: ListRequest) -> State:
    """Starts a list of players, whose first match begins at once."""
    with blaming("players"):
        begin = Begin.as_typed(str(request.kind), request.players, request.variant, request.first_to)
    return state_after(services, BeginList(begin, request.season, revision=request.revision))


@router.delete("/list")
def end_list(services: RouteServices) -> State:
    return state_after(services, EndList())


@router.post("/list/edits")
def edit_list(
    services: RouteServices, request: Annotated[EditRequest | UndoEditRequest, Body(discriminator="kind")]
) -> State:
    if isinstance(request, UndoEditRequest):
        return state_after(services, UndoEdit(revision=request.revision))
    with blaming("name"):
        return state_after(services, EditList(request.kind, request.name, revision=request.revision))


@router.post("/list/next")
def go_on_with_list(services: RouteServices) -> State:
    """Calls the pair that is due, after a match that was not one of the list's."""
    return state_after(services, GoOnWithList())


@router.post("/list/pair")
def call_pair(services: RouteServices, request: PairRequest) -> State:
    """Calls two who have yet to meet in a league. Any game at the frame ends unfinished."""
    return state_after(services, ChoosePair(request.players, revision=request.revision))


@router.post("/list/league")
def go_back_to_league(services: RouteServices, request: TapRequest | None = None) -> State:
    """Goes back to the league, after it has been ended, or another list or season has been run."""
    return state_after(services, GoBackToList(revision=request.revision if request else None))


@router.patch("/list")
def close_line(services: RouteServices, request: ClosingRequest) -> State:
    """Closes a walk-up line to newcomers, or opens it again."""
    return state_after(services, OpenLine(request.open))


@router.get("/disputes")
def list_disputes(services: RouteServices) -> list[DisputeState]:
    """Lists the matches of which a guest has said "That wasn't me". Taking their name off the match settles that."""
    ids = {each: services.archive.id_of(each.match) for each in services.run.snapshot.lists.disputes}
    return [_dispute(each, services.archive.summary(match_id)) for each, match_id in ids.items() if match_id]


@router.delete("/disputes/{id}", status_code=204)
def let_result_stand(services: RouteServices, id: Number) -> None:
    services.run.do(LetResultStand(services.archive.uid(id)))


def _dispute(dispute: Dispute, match: MatchSummary) -> DisputeState:
    first = match.winner or Side.A
    winner, loser = (Listed(match.names(side)) for side in (first, first.other))
    if match.winner:
        told = Message("{first} beat {second} at {time}, but {name} says: That wasn't me.")
    else:
        told = Message("{first} played {second} at {time}, but {name} says: That wasn't me.")
    time = f"{match.started_at.astimezone():%H:%M}"
    text = told.format(first=winner, second=loser, time=time, name=dispute.players[0].name)
    return DisputeState(match_id=match.id, text=text)
