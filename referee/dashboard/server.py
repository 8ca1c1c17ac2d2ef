"""Runs the dashboard beside the judge, for as long as the `with` lasts."""

from __future__ import annotations

import asyncio
import sys
import tempfile
import threading
from collections.abc import Callable
from concurrent.futures import wait
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Literal, Self

from referee.dashboard.app import make_app
from referee.dashboard.game.hub import Hub
from referee.dashboard.services import Services
from referee.dashboard.web.access import Access
from referee.dashboard.web.network import DEFAULT_PORT, LOOPBACK, in_url, listen, listen_at
from referee.dashboard.web.port_server import CLOSING_S, PortServer
from referee.errors import RefereeError
from referee.live.run import Run
from referee.words import Message

_NETWORK_EVERY_S = 2
# The judge lets go of Python's lock dozens of times a picture. A busy server would keep it for 5 ms each time.
_SWITCH_S = 0.0003
_Way = Literal["local", "lan", "phone"]


class Dashboard:
    """The web server, whose port is open to this computer alone or to the network, where the host needs a key.

    A phone's page needs HTTPS, so that gets a second port, and spectators are spared its certificate's warning.
    """

    def __init__(self, run: Run, on_move: Callable[[Dashboard], None]) -> None:
        """Joins the run as one of its outputs. `on_move` hears when the links have changed."""
        settings = run.settings
        self._services = Services.of(run)
        self._stack = ExitStack()
        self._hub = Hub(self._services, run.matchmaker.say_next)
        run.add(self._hub)
        self._port = DEFAULT_PORT if settings.port is None else settings.port
        self._or_next = settings.port is None
        self._starts_on_lan = settings.lan or run.handle.snapshot.source == "phone"
        self._folder = run.home
        self._lock = threading.Lock()
        self.links = self._services.links
        self._on_move = on_move
        self._origins = settings.origins
        self._servers: dict[_Way, PortServer] = {}
        # Windows' usual loop closes a port for good if a connection drops while it is being accepted.
        self._loop = asyncio.SelectorEventLoop()

    def __enter__(self) -> Self:
        sys.setswitchinterval(_SWITCH_S)
        self._telling = self._loop.create_task(self._hub.run())
        threading.Thread(target=self._loop.run_forever, name="dashboard", daemon=True).start()
        with ExitStack() as on_failure:
            on_failure.push(self)
            self._listen(lan=self._starts_on_lan)
            if self._services.run.snapshot.cameras.wants_phone:
                self.welcome_phone()
            on_failure.pop_all()
        self._address = self.links.address
        self._services.jobs.repeat(Message("The look at the network"), self._follow_network, _NETWORK_EVERY_S)
        return self

    def __exit__(self, *_: object) -> None:
        silent = asyncio.run_coroutine_threadsafe(self._stop_telling(), self._loop)
        servers = list(self._servers.values())
        for server in servers:
            server.stop()
        wait([silent, *(server.served for server in servers)], 3 * CLOSING_S)
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._services.uploads.close()
        self._stack.close()

    @property
    def port(self) -> int:
        return self._port

    def link(self, address: str = LOOPBACK) -> str:
        """Gives the host's link at this address."""
        return f"http://{in_url(address)}:{self._port}/" + (f"?key={self.links.key}" if self.links.join else "")

    def let_phones_join(self, *, lan: bool) -> None:
        with self._lock:
            if lan == bool(self.links.join):
                return
            self._server("lan" if lan else "local")  # it is slow to make, and nobody is answered while neither listens
            self._server("local" if lan else "lan").shut()
            try:
                self._listen(lan=lan)
            except RefereeError:
                self._listen(lan=not lan)
                raise
        self._on_move(self)

    def welcome_phone(self) -> None:
        """Opens the port for a phone that is to be the camera. It is always on the network, behind the host's key."""
        with self._lock:
            if self.links.phone:
                return
            secure = self._stack.enter_context(listen(self._port + 1, lan=True, or_next=True))
            self.links.refresh()
            self._server("phone").open(secure)
            self.links.phone_port = secure.getsockname()[1]
            self._listen_on_ipv6()

    async def _stop_telling(self) -> None:
        """Waits until the hub's task has ended. If the loop stopped first, asyncio would complain of it."""
        self._telling.cancel()
        await asyncio.wait([self._telling])

    def _listen(self, *, lan: bool) -> None:
        listener = self._stack.enter_context(listen(self._port, lan=lan, or_next=self._or_next))
        self._port = listener.getsockname()[1]
        self._or_next = False
        self._server("lan" if lan else "local").open(listener)
        self.links.refresh()
        self.links.port = self._port if lan else None
        self._listen_on_ipv6()

    def _listen_on_ipv6(self) -> None:
        """Listens at the links' address too, if that is IPv6, as on a hotspot that has no other.

        The whole internet may be able to reach such an address, so a server lets in only its own network.
        """
        address = self.links.address
        ports: dict[_Way, int | None] = {"lan": self.links.port, "phone": self.links.phone_port}
        for way, port in ports.items() if ":" in address else ():
            if port and not (server := self._servers[way]).is_open_at(address):
                with suppress(OSError):  # a new address is of no use for a moment, and this is tried again
                    server.open(self._stack.enter_context(listen_at(address, port)))

    def _server(self, way: _Way) -> PortServer:
        if way not in self._servers:
            key = None if way == "local" else self.links.key
            app = make_app(self._services, self._hub, Access(key, self._origins), self)
            self._servers[way] = PortServer(app, self._loop, self._certificate() if way == "phone" else None)
        return self._servers[way]

    def _follow_network(self) -> None:
        with self._lock:
            self.links.refresh()
            self._listen_on_ipv6()
        if self._address != self.links.address:
            self._address = self.links.address
            if server := self._servers.get("phone"):
                server.show_certificate(self._certificate())
            if self.links.join or self.links.phone:
                self._on_move(self)

    def _certificate(self) -> Path:
        from referee.dashboard.web.certificate import certificate_for  # noqa: PLC0415 (only a phone needs it)

        addresses = [self.links.address, *self.links.found]
        try:
            return certificate_for(addresses, self._folder)
        except OSError:
            return certificate_for(addresses, Path(self._stack.enter_context(tempfile.TemporaryDirectory())))
