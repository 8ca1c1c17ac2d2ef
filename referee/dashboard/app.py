"""Joins the routes into one application, and turns each kind of refusal into one line with its status."""

from __future__ import annotations

import mimetypes
from importlib.metadata import version

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from calibration.profile import CalibrationError
from referee.dashboard.game import live_routes, opponent_routes
from referee.dashboard.game.hub import Hub
from referee.dashboard.history import clip_routes, coach_routes, history_routes, report_routes
from referee.dashboard.people import event_routes, list_routes, queue_routes
from referee.dashboard.services import PhoneAccess, Services
from referee.dashboard.setup import (
    backup_routes,
    camera_routes,
    choice_routes,
    language_routes,
    light_routes,
    pairing_routes,
    rehearsal_routes,
    run_routes,
    switch_routes,
    webhook_routes,
)
from referee.dashboard.web import page_routes
from referee.dashboard.web.access import Access, AccessMiddleware
from referee.dashboard.web.faults import FaultMiddleware
from referee.dashboard.web.forms import FieldError, typing_mistake_in
from referee.dashboard.web.language import LanguageMiddleware, refusal
from referee.dashboard.web.spec import App, Refusal
from referee.errors import RefereeError
from referee.live.commands.lists import SeasonError
from referee.records.database import NoSuchMatchError
from referee.records.restoring import BackupError
from referee.sheet import RefusedError
from referee.words import reason
from vision import SourceError
from vision.sources.phone import AnotherPhoneError

ROUTERS = [
    each.router
    for each in (
        page_routes,
        live_routes,
        opponent_routes,
        list_routes,
        queue_routes,
        event_routes,
        history_routes,
        coach_routes,
        clip_routes,
        camera_routes,
        choice_routes,
        rehearsal_routes,
        switch_routes,
        language_routes,
        light_routes,
        webhook_routes,
        report_routes,
        backup_routes,
        run_routes,
        pairing_routes,
    )
]
# Windows' registry may give these other types, which browsers refuse.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
# The first that fits counts.
_STATUSES: dict[type[Exception], int] = {
    NoSuchMatchError: 404,
    AnotherPhoneError: 409,
    BackupError: 422,
    RefereeError: 409,
    RefusedError: 409,
    CalibrationError: 409,
    SourceError: 422,
    FieldError: 422,
    RequestValidationError: 422,
    ClientDisconnect: 400,
}


def make_app(services: Services, hub: Hub, access: Access, phone_access: PhoneAccess) -> FastAPI:
    app = App(
        title="Giant Four referee",
        version=version("giant-four-referee"),
        docs_url=None,  # these two pages come from a CDN
        redoc_url=None,
        responses={"4XX": {"model": Refusal}},
        exception_handlers=dict.fromkeys([HTTPException, *_STATUSES], _refuse),
    )
    app.state.services = services
    app.state.hub = hub
    app.state.access = access
    app.state.phone_access = phone_access
    app.add_middleware(FaultMiddleware)
    app.add_middleware(AccessMiddleware, access=access)
    app.add_middleware(LanguageMiddleware)
    for router in ROUTERS:
        app.include_router(router)
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.mount("/static", StaticFiles(directory=page_routes.STATIC))
    return app


async def _refuse(_request: Request, error: Exception) -> JSONResponse:
    """Answers an error with its status, and its reason in the asker's language."""
    if isinstance(error, HTTPException):
        answer = refusal(error.status_code, error.detail)
        answer.headers.update(error.headers or {})
        return answer
    status = next(code for kind, code in _STATUSES.items() if isinstance(error, kind))
    if isinstance(error, RequestValidationError):
        error = typing_mistake_in(error) or error
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        return refusal(status, f"{'.'.join(map(str, first['loc']))}: {first['msg']}.")
    field = {"field": error.field} if isinstance(error, FieldError | SeasonError) else {}
    return refusal(status, reason(error), **field)
