"""Runs the dashboard beside the judge, for as long as the `with` lasts."""

from __future__ import annotations

import asyncio
import socket
import tempfile
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Self

import uvicorn

from referee.dashboard.access import Access, host_key
from referee.dashboard.app import make_app
from referee.dashboard.hub import Hub
from referee.dashboard.network import DEFAULT_PORT, LOOPBACK, listen
from referee.dashboard.services import Services
from referee.errors import RefereeError
from vision.sources.phone import Phone

_CLOSING_S, _NETWORK_EVERY_S = 1, 2
_LARGEST_MESSAGE = 1024  # pages have nothing to say on a WebSocket


class Dashboard:
    """A phone's page needs HTTPS, so that gets a second port, and spectators are spared its certificate's warning."""

    def __init__(
        self,
        services: Services,
        port: int | None,
        *,
        lan: bool,
        origins: tuple[str, ...] = (),
        on_move: Callable[[Dashboard], None] = lambda _: None,
    ) -> None:
        """`on_move` hears when the links have come to hold another address."""
        self._services, self._stack, self.hub = services, ExitStack(), Hub(services)
        self._port, self._lan = port, lan or isinstance(services.feed.source, Phone)
        self._folder, self._lock = services.archive.path.parent, threading.Lock()
        self.links, self._on_move = services.links, on_move
        self._access, self._closed = Access(host_key(self._folder) if self._lan else None, origins), threading.Event()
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
            self.links.port = self._port if self._lan else None
            self.links.refresh()
            self._serve(self._access, plain)
            if isinstance(self._services.feed.source, Phone):
                self._welcome_phone()
            on_failure.pop_all()
        threading.Thread(target=self._follow_network, args=[self.links.address], name="network", daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closed.set()
        for server, _served in self._servers:
            server.should_exit = True
        wait([served for _, served in self._servers], 3 * _CLOSING_S)
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._services.uploads.close()
        self._stack.close()

    def link(self, address: str = LOOPBACK) -> str:
        """The host's."""
        return f"http://{address}:{self._port}/" + (f"?key={self._access.key}" if self._access.key else "")

    def _follow_network(self, address: str) -> None:
        while not self._closed.wait(_NETWORK_EVERY_S):
            self.links.refresh()
            if address != (address := self.links.address):
                for tls in filter(None, (server.config.ssl for server, _ in self._servers)):
                    tls.load_cert_chain(_certificate(address, self._folder, self._stack))
                self._on_move(self)

    def _welcome_phone(self) -> None:
        """Its port is on the network, behind the host's key, even where the first is for this computer alone."""
        with self._lock:
            if self.links.phone:
                return
            key = self._access.key or host_key(self._folder)
            secure = self._stack.enter_context(listen((self._port or 0) + 1, lan=True, or_next=True))
            self.links.phone_key, self.links.phone_port = key, secure.getsockname()[1]
            self.links.refresh()
            certificate = _certificate(self.links.address, self._folder, self._stack)
            self._serve(replace(self._access, key=key), secure, certificate)

    def _serve(self, access: Access, listener: socket.socket, certificate: Path | None = None) -> None:
        config = uvicorn.Config(
            make_app(self._services, self.hub, access, self._welcome_phone),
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
