"""Which records a request may see. Guests get only the current event's, or with none the matches that are in none."""

from __future__ import annotations

from typing import Annotated

from fastapi import Depends, Path, Query, Request

from referee.dashboard.services import RouteServices
from referee.records.archive import Archive
from referee.records.database import NoSuchMatchError
from referee.records.events import NO_EVENT
from referee.records.queries import HIGHEST_ID
from referee.words import Message

Number = Annotated[int, Path(ge=1, le=HIGHEST_ID)]
_Event = Annotated[
    str | None,
    Query(
        pattern="^([0-9a-f]{32}|none|all)$",
        description="For the host: an event's uid, `none` or `all`. Without it: the current event, or else all.",
    ),
]


def is_host(request: Request) -> bool:
    return bool(request.app.state.access.is_host(request))


async def _archive(services: RouteServices, request: Request, event: _Event = None) -> Archive:
    current = services.run.snapshot.origin.event
    if not is_host(request):
        return services.archive.within(current)
    return services.archive.within({"none": NO_EVENT, "all": None}.get(event, event) if event else current or None)


def _match_id(services: RouteServices, request: Request, id: Number) -> int:
    if not is_host(request) and services.archive.event_of(id) != services.run.snapshot.origin.event:
        raise NoSuchMatchError(Message("Match {number} is not one of this event's.", number=id))
    return id


ScopedArchive = Annotated[Archive, Depends(_archive)]
MatchId = Annotated[int, Depends(_match_id)]
