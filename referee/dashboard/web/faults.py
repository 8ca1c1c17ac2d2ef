"""A fault in a route goes into the log, and the page gets one line."""

from __future__ import annotations

import logging

from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from referee.log_file import Nameless

log = logging.getLogger(__name__)

_APOLOGY = "The referee has met a fault of its own; the game goes on. To pack the details, run: referee report"


class FaultMiddleware:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answered = False

        async def send_noted(message: Message) -> None:
            nonlocal answered
            answered = True
            await send(message)

        try:
            await self._app(scope, receive, send_noted)
        except Exception:
            route = Nameless(getattr(scope.get("route"), "path", "a page"))  # as it is declared, so with no name in it
            log.exception("The dashboard has failed on %s; refereeing goes on.", route)
            if answered or scope["type"] != "http":
                raise  # the server hangs up, so that half an answer does not pass for a whole one
            await JSONResponse({"detail": _APOLOGY}, 500)(scope, receive, send)
