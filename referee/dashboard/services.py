"""All that the routes can reach: the run's desk, the stored files, and the dashboard's own parts."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated, Protocol

from fastapi import Depends
from starlette.requests import HTTPConnection

from hardware.adalight import Rgb
from hardware.layouts import Layout
from referee.analysis.solver import Solver
from referee.dashboard.history.uploads import Uploads
from referee.dashboard.people.turnstile import Turnstile
from referee.dashboard.web.links import Links
from referee.flight.recorder import FlightRecorder
from referee.jobs import Runner
from referee.live.desk import Desk
from referee.live.run import Run
from referee.records.archive import Archive
from referee.records.evidence import ClipFormat


@dataclass(frozen=True)
class Services:
    desk: Desk
    archive: Archive
    jobs: Runner
    solver: Solver
    led_layout: Layout
    led_colours: Callable[[], list[Rgb]]
    make_film: Callable[[str, int, ClipFormat], None]
    flight: FlightRecorder | None  # only to find what it has written
    links: Links
    uploads: Uploads
    turnstile: Turnstile = field(default_factory=Turnstile)

    @classmethod
    def of(cls, run: Run) -> Services:
        settings = run.settings
        return cls(
            desk=run.desk,
            archive=run.archive,
            jobs=run.jobs,
            solver=run.solver,
            led_layout=run.lights.layout,
            led_colours=run.lights.colours,
            make_film=run.clipper.make_film,
            flight=run.flight,
            links=Links(given=settings.address, wifi_name=settings.wifi_name, wifi_password=settings.wifi_password),
            uploads=Uploads(run.archive, run.jobs),
        )


class Doors(Protocol):
    """The server's ways in."""

    def let_phones_join(self, *, lan: bool) -> None: ...

    def welcome_phone(self) -> None: ...


async def _services(connection: HTTPConnection) -> Services:
    services: Services = connection.app.state.services
    return services


async def _doors(connection: HTTPConnection) -> Doors:
    doors: Doors = connection.app.state.doors
    return doors


RouteServices = Annotated[Services, Depends(_services)]
RouteDoors = Annotated[Doors, Depends(_doors)]
