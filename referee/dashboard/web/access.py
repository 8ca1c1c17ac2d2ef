"""Who may do what. Anyone who can reach the server may watch; on a network, all else needs the host's key."""

from __future__ import annotations

import hmac
import ipaddress
import secrets
import socket
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from fastapi import Depends, HTTPException
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as AsgiMessage

from referee.dashboard.web.language import refusal
from referee.files import write_whole
from referee.words import Message, Words

_COOKIE, _COOKIE_S = "referee_key", 400 * 24 * 3600  # the longest that Chrome keeps one
_KEY_BYTES = 16
_MOST_BYTES = {"/api/uploads": 4_000_000_000, "/api/restore": 64_000_000_000, "/api/phone/frames": 2_000_000}
_MOST_BYTES_ELSEWHERE = 16_000
_SIZES = {10**9: Message("{size} GB"), 10**6: Message("{size} MB"), 10**3: Message("{size} kB")}
_FOR_OTHER_SITES = ("/api/events", "/api/state")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob: data:; frame-ancestors 'none'; base-uri 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


@dataclass(frozen=True)
class Access:
    key: str | None  # None when only this computer can reach the server
    origins: tuple[str, ...] = ()  # other sites, whose pages may follow the game

    def is_host(self, connection: HTTPConnection) -> bool:
        bearer = connection.headers.get("authorization", "").removeprefix("Bearer ")
        offered = (bearer, connection.query_params.get("key", ""), connection.cookies.get(_COOKIE, ""))
        key = self.key
        return key is None or any(hmac.compare_digest(each.encode(errors="replace"), key.encode()) for each in offered)

    def guest_site(self, connection: HTTPConnection) -> str | None:
        """Gives the request's origin, if that is listed and only wants to follow the game."""
        origin = connection.headers.get("origin")
        return origin if origin in self.origins and connection.scope["path"] in _FOR_OTHER_SITES else None

    def knows_host(self, header: str) -> bool:
        """Whether a Host header names this computer.

        A page elsewhere can point a name of its own at this computer, but not an address or the computer's name.
        """
        try:
            name = urlsplit(f"//{header}").hostname or ""
            own = socket.gethostname().lower().removesuffix(".local")
            if name == "localhost" or (self.key and name in (own, f"{own}.local")):
                return True
            return ipaddress.ip_address(name).is_loopback or self.key is not None
        except ValueError:
            return False


def host_key(folder: Path) -> str:
    """Gives the host's key. It is kept, so that a phone which has the link needs no new one after a restart."""
    path = folder / "key"
    key = secrets.token_hex(_KEY_BYTES)
    with suppress(OSError, ValueError):
        if len(kept := bytes.fromhex(path.read_text())) == _KEY_BYTES:
            return kept.hex()
    with suppress(OSError):
        write_whole(path, key.encode(), mode=0o600)
    return key


def give_key(response: Response, key: str) -> None:
    response.set_cookie(_COOKIE, key, _COOKIE_S, httponly=True, samesite="strict")


async def _require_host(connection: HTTPConnection) -> None:
    if not connection.app.state.access.is_host(connection):
        raise HTTPException(403, Message("Only the host may do that. Open the host's link, which the referee printed."))


HOST_ONLY = [Depends(_require_host)]


class AccessMiddleware:
    """Turns away other sites' pages and oversized requests before any route sees them."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app = app
        self._access = access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: AsgiMessage) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS | shared)
            await send(message)

        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        connection = HTTPConnection(scope)
        origin = self._access.guest_site(connection)
        shared = {"Access-Control-Allow-Origin": origin, "Vary": "Origin"} if origin else {}
        if (objection := self._objection(connection)) is None:
            await self._app(scope, receive, send_guarded)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await refusal(*objection)(scope, receive, send_guarded)

    def _objection(self, connection: HTTPConnection) -> tuple[int, Words] | None:
        """Gives the status and the reason, if a request is to be turned away."""
        headers = connection.headers
        scheme = "https" if connection.scope["scheme"] in ("https", "wss") else "http"
        host = headers.get("host", "")
        most = _MOST_BYTES.get(connection.scope["path"], _MOST_BYTES_ELSEWHERE)
        if not self._access.knows_host(host):
            return 403, Message("The referee does not go by that name. Use the address that it printed.")
        if headers.get("origin") not in (None, f"{scheme}://{host}", self._access.guest_site(connection)):
            return 403, Message("Another site's page may not use the referee.")
        if "transfer-encoding" in headers:
            return 411, Message("Send a Content-Length.")
        if int(headers.get("content-length", 0)) > most:
            return 413, Message("That is over the limit of {size}. Send something smaller.", size=_size(most))
        return None


def _size(size_bytes: int) -> Words:
    unit = max(unit for unit in _SIZES if unit <= size_bytes)
    return _SIZES[unit].format(size=size_bytes // unit)
