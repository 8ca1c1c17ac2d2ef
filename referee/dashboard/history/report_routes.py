"""The host's "That was wrong": reports, which are kept in the data folder until someone passes them on."""

from __future__ import annotations

from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Response
from fastapi import Path as InPath
from pydantic import BaseModel, Field

from referee.dashboard.services import RouteServices
from referee.dashboard.web import forms
from referee.dashboard.web.access import HOST_ONLY
from referee.dashboard.web.spec import gives
from referee.flight.packing import Wanted, pack
from referee.flight.recording import read_picture
from referee.flight.reports import NAME, Reports, date_of, is_kept_by_itself
from referee.live.commands.setup import FlushFlight
from referee.words import Message, Words

router = APIRouter(prefix="/api/reports", dependencies=HOST_ONLY)

_WRITING_S = 10
_LONGEST_NOTE = 2000


class ReportRequest(forms.RequestBody):
    note: str = Field("", max_length=_LONGEST_NOTE, description="What really happened.")
    pictures: bool = False
    names: bool = False


class SavedReport(BaseModel):
    name: str
    path: str
    bytes: int
    contents: list[Words]
    pictures: int  # how many


class ListedReport(BaseModel):
    name: str
    bytes: int
    made_at: datetime | None
    by_itself: bool  # it was kept because a person corrected the referee


def _existing(services: RouteServices, name: Annotated[str, InPath(pattern=f"^{NAME}$")]) -> Path:
    if not (path := Reports(services.archive.folder.path).folder / name).is_file():
        raise HTTPException(404, Message("No such report is kept."))
    return path


Existing = Annotated[Path, Depends(_existing)]


@router.post("")
def make_report(services: RouteServices, request: ReportRequest | None = None) -> SavedReport:
    """Saves a report of the last minutes. It has no picture and no name, unless those are asked for."""
    flight = services.flight
    folder = services.archive.folder.path
    if flight is None:
        raise HTTPException(409, Message("Only a live run is reported. A film can be passed on as it is."))
    services.run.do(FlushFlight())
    flight.lane.finish(_WRITING_S)
    run = flight.run or next(iter(services.archive.flights.runs()), None)
    packed = pack(folder, run, flight.settings, Wanted(**request.model_dump()) if request else Wanted())
    try:
        path = Reports(folder).save(packed.content)
    except OSError as error:
        raise HTTPException(
            409, Message("The report can't be saved: {cause}. Free some space.", cause=error.strerror)
        ) from None
    size = len(packed.content)
    return SavedReport(name=path.name, path=str(path), bytes=size, contents=packed.contents, pictures=packed.pictures)


@router.get("")
def list_reports(services: RouteServices) -> list[ListedReport]:
    """Lists the reports in the data folder, the latest first."""
    listed = []
    for path in Reports(services.archive.folder.path).all():
        with suppress(FileNotFoundError):
            size = path.stat().st_size
            by_itself = is_kept_by_itself(path)
            made_at = date.astimezone() if (date := date_of(path)) else None
            listed.append(ListedReport(name=path.name, bytes=size, made_at=made_at, by_itself=by_itself))
    return listed


@router.get("/{name}", **gives("application/zip"))
def get_report(path: Existing) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{path.name}"'}
    return Response(path.read_bytes(), media_type="application/zip", headers=headers)


@router.get("/{name}/pictures/{number}", **gives("image/jpeg"))
def get_picture(path: Existing, number: Annotated[int, InPath(ge=1)]) -> Response:
    """Gives one of a report's pictures, counted from 1, so that a person can see what they would pass on."""
    if (jpeg := read_picture(path, number)) is None:
        raise HTTPException(404, Message("The report has no such picture."))
    return Response(jpeg, media_type="image/jpeg")


@router.delete("/{name}", status_code=204)
def delete_report(path: Existing) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise HTTPException(
            409, Message("The report can't be deleted: {cause}. Check the folder.", cause=error.strerror)
        ) from None
