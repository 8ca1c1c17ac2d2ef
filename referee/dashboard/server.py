"""Runs the dashboard beside the judge, for as long as the `with` lasts."""

from __future__ import annotations

import asyncio
import socket
import tempfile
import threading
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Self

import uvicorn

from referee.dashboard.access import Access, host_key
from referee.dashboard.app import make_app
from referee.dashboard.hub import Hub
from referee.dashboard.network import DEFAULT_PORT, LOOPBACK, lan_addresses, listen
from referee.dashboard.station import Station
from referee.errors import RefereeError
from vision.sources.phone import Phone

_CLOSING_S = 1
_LARGEST_MESSAGE = 1024  # pages have nothing to say on a WebSocket


class Dashboard:
    """A phone's page needs HTTPS, so that gets a second port, and spectators are spared its certificate's warning."""

    def __init__(self, station: Station, port: int | None, *, lan: bool) -> None:
        self._station, self._stack, self.hub = station, ExitStack(), Hub(station)
        self._port, self._wants_phone = port, isinstance(station.rig.source, Phone)
        self._lan = lan or self._wants_phone
        self.addresses = lan_addresses() if self._lan else []
        self._servers: list[tuple[uvicorn.Server, socket.socket]] = []
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve()), name="dashboard", daemon=True)

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            self._prepare(stack)
            self._thread.start()
            while not all(server.started for server, _ in self._servers):
                if not self._thread.is_alive():
                    raise RefereeError("The dashboard could not start. Try: --no-dashboard")
                time.sleep(0.01)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        for server, _listener in self._servers:
            server.should_exit = True
        self._thread.join(3 * _CLOSING_S)
        self._station.uploads.close()
        self._stack.close()

    def link(self, address: str = LOOPBACK) -> str:
        """The host's."""
        return f"http://{address}:{self._port}/" + (f"?key={self.access.key}" if self.access.key else "")

    def _prepare(self, stack: ExitStack) -> None:
        folder, address = self._station.archive.path.parent, next(iter(self.addresses), LOOPBACK)
        wanted = DEFAULT_PORT if self._port is None else self._port
        plain = stack.enter_context(listen(wanted, lan=self._lan, or_next=self._port is None))
        self._port, key = plain.getsockname()[1], host_key(folder) if self._lan else None
        secure = stack.enter_context(listen(self._port + 1, lan=True, or_next=True)) if self._wants_phone else None
        self.access = Access(
            key,
            join_link=f"http://{address}:{self._port}/" if self._lan else None,
            phone_link=f"https://{address}:{secure.getsockname()[1]}/phone?key={key}" if secure else None,
        )
        app = make_app(self._station, self.hub, self.access)
        for listener in filter(None, (plain, secure)):
            config = uvicorn.Config(
                app,
                ssl_certfile=_certificate(address, folder, stack) if listener is secure else None,
                lifespan="on" if listener is plain else "off",
                ws="websockets-sansio",
                ws_max_size=_LARGEST_MESSAGE,
                ws_per_message_deflate=False,
                proxy_headers=False,
                log_config=None,
                log_level="critical",
                timeout_graceful_shutdown=_CLOSING_S,
            )
            self._servers.append((uvicorn.Server(config), listener))

    async def _serve(self) -> None:
        await asyncio.gather(*(server.serve([listener]) for server, listener in self._servers))


def _certificate(address: str, folder: Path, stack: ExitStack) -> Path:
    from referee.dashboard.certificate import certificate_for  # noqa: PLC0415 (only a phone needs it)

    try:
        return certificate_for(address, folder)
    except OSError:
        return certificate_for(address, Path(stack.enter_context(tempfile.TemporaryDirectory())))
