"""Events. All for the host alone; anyone sees the current one's title in the state."""

from __future__ import annotations

from datetime import datetime
from urllib.parse import quote

from fastapi import APIRouter, Response
from fastapi.responses import StreamingResponse
from pydantic import BaseModel

from referee.dashboard.services import RouteServices, Services
from referee.dashboard.web.access import HOST_ONLY
from referee.dashboard.web.forms import RequestBody, blaming
from referee.dashboard.web.spec import gives
from referee.keepsake import file_name, keepsake
from referee.live.commands.events import LeaveEvent, OpenEvent, Reread, StartEvent
from referee.records.events import Event
from referee.records.transfer import export_json

# `/api/events` is the calls' WebSocket.
router = APIRouter(prefix="/api/occasions", dependencies=HOST_ONLY)


class EventState(BaseModel):
    uid: str
    name: str
    started_at: datetime
    open: bool  # this referee is at work in it
    matches: int


class StartRequest(RequestBody):
    name: str


class ChangeEventRequest(RequestBody):
    """A new title for an event, or its opening or finishing. What is left out stays as it is."""

    name: str | None = None
    open: bool | None = None


@router.get("")
def list_events(services: RouteServices) -> list[EventState]:
    return [_state_of(services, event) for event in services.archive.events.all()]


@router.post("")
def start_event(services: RouteServices, request: StartRequest) -> EventState:
    """Starts an event, and takes the referee into it. A title that a finished event has is refused."""
    with blaming("name"):
        uid = services.run.do(StartEvent(request.name)).origin.event
    return _state_of(services, services.archive.events.with_uid(uid))


@router.patch("/{uid}")
def change_event(services: RouteServices, uid: str, request: ChangeEventRequest) -> EventState:
    events = services.archive.events
    events.with_uid(uid)
    if request.name is not None:
        with blaming("name"):
            events.rename(uid, request.name)
        services.run.do(Reread())
    if request.open is not None:
        services.run.do(OpenEvent(uid) if request.open else LeaveEvent(uid))
    return _state_of(services, events.with_uid(uid))


@router.delete("/{uid}", status_code=204)
def delete_event(services: RouteServices, uid: str) -> None:
    """Deletes an event with its players, lists, matches and pictures, and the films that wait to be judged into it."""
    event = services.archive.events.with_uid(uid)
    services.run.do(LeaveEvent(uid, for_good=True))
    services.uploads.forget_event(uid)
    services.archive.delete_event(event)
    services.run.do(Reread())


@router.get("/{uid}/export", **gives("application/json"))
def export_event(services: RouteServices, uid: str) -> Response:
    event = services.archive.events.with_uid(uid)
    own = services.archive.within(uid)
    pieces = export_json(own, own.match_ids())
    return StreamingResponse(pieces, media_type="application/json", headers=_saved_as(file_name(event, ".json")))


@router.get("/{uid}/keepsake", **gives("text/html"))
def get_keepsake(services: RouteServices, uid: str, pictures: bool = False) -> Response:
    event = services.archive.events.with_uid(uid)
    page = keepsake(services.archive, event, services.run.snapshot.language, pictures=pictures)
    return Response(page, media_type="text/html", headers=_saved_as(file_name(event, ".html")))


def _state_of(services: Services, event: Event) -> EventState:
    is_open = event.uid == services.run.snapshot.origin.event
    count = len(services.archive.within(event.uid).match_ids())
    return EventState(uid=event.uid, name=event.name, started_at=event.started_at, open=is_open, matches=count)


def _saved_as(name: str) -> dict[str, str]:
    return {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}"}
