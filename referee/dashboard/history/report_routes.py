"""The host's "That was wrong": a report, kept in the data folder."""

from __future__ import annotations

from typing import Annotated

from fastapi import APIRouter, HTTPException, Path, Response
from fastapi.responses import FileResponse
from pydantic import BaseModel

from calibration.files import write_whole
from referee.dashboard.services import RouteServices
from referee.dashboard.web.access import HOST_ONLY
from referee.dashboard.web.spec import gives
from referee.flight.packing import pack, report_name
from referee.live.commands.setup import FlushFlight

router = APIRouter(prefix="/api/reports", dependencies=HOST_ONLY)

_WRITING_S = 10


class SavedReport(BaseModel):
    name: str
    path: str
    bytes: int
    contents: list[str]


@router.post("")
def make_report(services: RouteServices) -> SavedReport:
    flight, folder = services.flight, services.archive.path.parent
    if flight is None:
        raise HTTPException(409, "Only a live run is reported. A film can be passed on as it is.")
    services.desk.do(FlushFlight())
    flight.lane.finish(_WRITING_S)
    content, contents = pack(folder, flight.run or next(iter(services.archive.flights.runs()), None), flight.settings)
    path = folder / "reports" / report_name(folder / "reports")
    try:
        write_whole(path, content)
    except OSError as error:
        raise HTTPException(409, f"The report can't be saved: {error.strerror}. Free some space.") from None
    return SavedReport(name=path.name, path=str(path), bytes=len(content), contents=contents)


@router.get("/{name}", **gives("application/zip"))
def get_report(services: RouteServices, name: Annotated[str, Path(pattern=r"^[a-z0-9-]{1,60}\.zip$")]) -> Response:
    if not (path := services.archive.path.parent / "reports" / name).is_file():
        raise HTTPException(404, "No such report is kept.")
    return FileResponse(path, media_type="application/zip", filename=name)
