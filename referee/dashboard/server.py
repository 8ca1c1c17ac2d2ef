"""Runs the dashboard beside the judge, for as long as the `with` lasts."""

from __future__ import annotations

import asyncio
import socket
import tempfile
import threading
import time
from concurrent.futures import Future, wait
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Self

import uvicorn
from fastapi import FastAPI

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
        self._port, self._lan = port, lan or isinstance(station.rig.source, Phone)
        self._folder, self._lock = station.archive.path.parent, threading.Lock()
        self.addresses = lan_addresses() if self._lan else []
        self._servers: list[tuple[uvicorn.Server, Future[None]]] = []
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="dashboard", daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        with ExitStack() as on_failure:
            on_failure.push(self)
            wanted = DEFAULT_PORT if self._port is None else self._port
            plain = self._stack.enter_context(listen(wanted, lan=self._lan, or_next=self._port is None))
            self._port = plain.getsockname()[1]
            join_link = f"http://{next(iter(self.addresses), LOOPBACK)}:{self._port}/"
            access = Access(host_key(self._folder), join_link) if self._lan else Access(None)
            self._app = make_app(self._station, self.hub, access, self._welcome_phone)
            self._serve(self._app, plain)
            if isinstance(self._station.rig.source, Phone):
                self._welcome_phone()
            on_failure.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        for server, _served in self._servers:
            server.should_exit = True
        wait([served for _, served in self._servers], 3 * _CLOSING_S)
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._station.uploads.close()
        self._stack.close()

    @property
    def access(self) -> Access:
        access: Access = self._app.state.access
        return access

    def link(self, address: str = LOOPBACK) -> str:
        """The host's."""
        return f"http://{address}:{self._port}/" + (f"?key={self.access.key}" if self.access.key else "")

    def _welcome_phone(self) -> None:
        """Its port is on the network, behind the host's key, even where the first is for this computer alone."""
        with self._lock:
            if self.access.phone_link:
                return
            address, key = next(iter(lan_addresses()), LOOPBACK), self.access.key or host_key(self._folder)
            secure = self._stack.enter_context(listen((self._port or 0) + 1, lan=True, or_next=True))
            link = f"https://{address}:{secure.getsockname()[1]}/phone?key={key}"
            app = make_app(self._station, self.hub, replace(self.access, key=key, phone_link=link), self._welcome_phone)
            self._serve(app, secure, _certificate(address, self._folder, self._stack))
            self._app.state.access = replace(self.access, phone_link=link)

    def _serve(self, app: FastAPI, listener: socket.socket, certificate: Path | None = None) -> None:
        config = uvicorn.Config(
            app,
            ssl_certfile=certificate,
            lifespan="off" if certificate else "on",
            ws="websockets-sansio",
            ws_max_size=_LARGEST_MESSAGE,
            ws_per_message_deflate=False,
            proxy_headers=False,
            log_config=None,
            log_level="critical",
            timeout_graceful_shutdown=_CLOSING_S,
        )
        server = uvicorn.Server(config)
        self._servers.append((server, served := asyncio.run_coroutine_threadsafe(server.serve([listener]), self._loop)))
        while not server.started:
            if served.done() or not self._thread.is_alive():
                raise RefereeError("The dashboard could not start. Try: --no-dashboard")
            time.sleep(0.01)


def _certificate(address: str, folder: Path, stack: ExitStack) -> Path:
    from referee.dashboard.certificate import certificate_for  # noqa: PLC0415 (only a phone needs it)

    try:
        return certificate_for(address, folder)
    except OSError:
        return certificate_for(address, Path(stack.enter_context(tempfile.TemporaryDirectory())))
