"""Starts and finishes a rehearsal. How it stands is part of the state."""

from __future__ import annotations

from fastapi import APIRouter, HTTPException, Response

from referee.dashboard.game.state import State, state_after
from referee.dashboard.services import RouteServices
from referee.dashboard.setup.camera_routes import jpeg_of
from referee.dashboard.web.access import HOST_ONLY
from referee.dashboard.web.spec import gives
from referee.live.commands.setup import Rehearse
from referee.words import Message

router = APIRouter(prefix="/api/rehearsal", dependencies=HOST_ONLY)


@router.post("")
def start_rehearsal(services: RouteServices) -> State:
    return state_after(services, Rehearse(on=True))


@router.delete("")
def finish_rehearsal(services: RouteServices) -> State:
    return state_after(services, Rehearse(on=False))


@router.get("/picture", **gives("image/jpeg"))
def get_weak_holes(services: RouteServices) -> Response:
    if (picture_bgr := services.run.snapshot.rehearsal_bgr) is None:
        raise HTTPException(404, Message("No rehearsal has seen the frame yet."))
    return jpeg_of(picture_bgr)
