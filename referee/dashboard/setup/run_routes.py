"""The run itself: its end, the demo, and its clock. All for the host alone."""

from __future__ import annotations

from typing import Annotated

from fastapi import APIRouter, HTTPException
from pydantic import AwareDatetime, Field

from referee import clock
from referee.dashboard.services import RouteServices
from referee.dashboard.web import forms
from referee.dashboard.web.access import HOST_ONLY
from referee.live.commands.setup import End, TellTime
from referee.words import Message

router = APIRouter(prefix="/api", dependencies=HOST_ONLY)


class TimeRequest(forms.RequestBody):
    now: Annotated[AwareDatetime, Field(gt=clock.EARLIEST, lt=clock.LATEST)]


@router.post("/stop", status_code=204)
def stop(services: RouteServices) -> None:
    """Ends the command, as Ctrl-C does."""
    if services.mode.is_kiosk:
        raise HTTPException(
            409, Message("Nothing here could start the referee again. To stop it, switch its computer off.")
        )
    services.run.do(End("stop"))


@router.post("/demo", status_code=204)
def start_demo(services: RouteServices) -> None:
    """Starts again as the demo, at the same address. Only while no camera is in use."""
    if services.mode.is_demo:
        return
    if services.run.snapshot.source != "none":
        raise HTTPException(409, Message("The referee is watching a game. For the demo, tap Use no camera first."))
    services.run.do(End("demo"))


@router.delete("/demo", status_code=204)
def leave_demo(services: RouteServices) -> None:
    """Starts again as the dashboard, at the same address, if this is the demo."""
    if services.mode.is_demo:
        services.run.do(End("dashboard"))


@router.put("/clock", status_code=204)
def tell_time(services: RouteServices, time: TimeRequest) -> None:
    """Tells the referee the time, which it goes by only if its own clock was never set."""
    if clock.is_unset(has_no_battery=services.mode.is_kiosk):
        services.run.do(TellTime(time.now))
