"""All that the routes can reach."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from referee.analysis.solver import Solver
from referee.dashboard.uploads import Uploads
from referee.lights import Lights
from referee.records.archive import Archive
from referee.records.recorder import Recorder
from referee.rig import Rig
from referee.watching import Referee


@dataclass(frozen=True)
class Station:
    referee: Referee
    rig: Rig
    archive: Archive
    recorder: Recorder
    lights: Lights
    solver: Solver
    uploads: Uploads = field(default_factory=Uploads)


async def _station(connection: HTTPConnection) -> Station:
    station: Station = connection.app.state.station
    return station


TheStation = Annotated[Station, Depends(_station)]
