"""All that the routes can reach: the run's handle, the stored files, and the dashboard's own parts."""

from __future__ import annotations

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated, Protocol

from fastapi import Depends
from starlette.requests import HTTPConnection

from hardware.adalight import Rgb
from hardware.layouts import Layout
from referee.analysis.solver import Solver
from referee.dashboard.history.uploads import Uploads
from referee.dashboard.people.guest_rate_limit import GuestRateLimit
from referee.dashboard.web.access import host_key
from referee.dashboard.web.links import Links
from referee.dashboard.web.pairing import Pairing
from referee.flight.recorder import FlightRecorder
from referee.jobs import Runner
from referee.lights import layout_of
from referee.live.handle import RunHandle
from referee.live.modes import Mode
from referee.live.run import Run
from referee.records.archive import Archive
from referee.records.evidence import ClipFormat


@dataclass
class BackupProgress:
    share: float | None = None  # of the latest backup that has been sent, unless it has broken off

    def note(self, share: float) -> None:
        self.share = round(share, 2) if share == 1 else min(round(share, 2), 0.99)


@dataclass(frozen=True)
class Services:
    run: RunHandle
    archive: Archive
    jobs: Runner
    solver: Solver
    led_colours: Callable[[], list[Rgb]]
    make_film: Callable[[str, int, ClipFormat], None]
    flight: FlightRecorder | None  # only to find what it has written
    links: Links
    uploads: Uploads
    mode: Mode
    pairing: Pairing
    run_uid: str = field(default_factory=secrets.token_hex)
    backup: BackupProgress = field(default_factory=BackupProgress)
    guest_limit: GuestRateLimit = field(default_factory=GuestRateLimit)

    @property
    def led_layout(self) -> Layout:
        return layout_of(self.run.snapshot.led_settings)

    @classmethod
    def of(cls, run: Run) -> Services:
        settings = run.settings
        key = host_key(run.home)
        return cls(
            run=run.handle,
            archive=run.archive,
            jobs=run.jobs,
            solver=run.solver,
            led_colours=run.lights.colours,
            make_film=run.clipper.make_film,
            flight=run.flight,
            links=Links(
                given=settings.address, key=key, wifi_name=settings.wifi_name, wifi_password=settings.wifi_password
            ),
            uploads=Uploads(run.archive, run.jobs),
            mode=run.mode,
            pairing=Pairing(run.home, key, is_kiosk=run.mode.is_kiosk),
        )


class PhoneAccess(Protocol):
    """How a route lets phones in, as guests or as the camera."""

    def let_phones_join(self, *, lan: bool) -> None: ...

    def welcome_phone(self) -> None: ...


async def _services(connection: HTTPConnection) -> Services:
    services: Services = connection.app.state.services
    return services


async def _phone_access(connection: HTTPConnection) -> PhoneAccess:
    phone_access: PhoneAccess = connection.app.state.phone_access
    return phone_access


RouteServices = Annotated[Services, Depends(_services)]
RoutePhoneAccess = Annotated[PhoneAccess, Depends(_phone_access)]
