"""The part of the state that is about the referee itself, and not the game."""

from __future__ import annotations

from pydantic import BaseModel

from referee import clock
from referee.dashboard.services import Services
from referee.live.snapshot import Snapshot
from referee.words import Words


class SetupState(BaseModel):
    run: str  # it changes when the referee has started again, as for the demo or after a restore
    is_demo: bool
    is_kiosk: bool
    is_first_start: bool  # nothing has been played, and no camera has ever been chosen
    wants_host: bool  # the computer's own screen has a code for that
    wants_time: bool  # its clock was never set
    news: Words | None  # for the host: how a restore went
    backup_share: float | None  # for the host: how much of the latest backup has been sent, unless it has broken off


def setup_state(services: Services, snapshot: Snapshot, *, host: bool) -> SetupState:
    mode = services.mode
    cameras = snapshot.cameras
    has_had_camera = snapshot.source != "none" or bool(cameras.awaited or cameras.last)
    return SetupState(
        run=services.run_uid,
        is_demo=mode.is_demo,
        is_kiosk=mode.is_kiosk,
        is_first_start=snapshot.wants_rehearsal and not has_had_camera,
        wants_host=services.pairing.code is not None,
        wants_time=clock.is_unset(has_no_battery=mode.is_kiosk),
        news=mode.news if host else None,
        backup_share=services.backup.share if host else None,
    )
