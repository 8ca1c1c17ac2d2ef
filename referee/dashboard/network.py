"""Ports to listen on, and the address at which others can reach them."""

from __future__ import annotations

import errno
import socket

import psutil

from referee.errors import RefereeError

DEFAULT_PORT = 8044
LOOPBACK = "127.0.0.1"
_PORTS_TRIED = 20
_VIRTUAL_ADAPTERS = (
    *("docker", "br-", "veth", "virbr", "vmnet", "vbox", "virtual", "vmware"),
    *("tun", "tailscale", "wg", "vpn", "zerotier"),
)


def listen(port: int, *, lan: bool, or_next: bool) -> socket.socket:
    """Port 0 is any that is free."""
    for each in range(port, min(port + (_PORTS_TRIED if or_next else 1), 2**16)):
        try:
            listener = socket.create_server(("" if lan else LOOPBACK, each))
            # asyncio does this only for sockets of its own. Without it, each answer's body waits 40 ms for an ACK.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise RefereeError(f"Port {each} can't be used: {error.strerror}. Try: --port {DEFAULT_PORT}") from None
    raise RefereeError(f"Port {port} is in use, perhaps by another referee. Stop that, or try: --port {port + 1}")


def lan_addresses() -> list[str]:
    """The likeliest first. They are read from the adapters, since a garden's hotspot may have no route out."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = (
        (name, each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in up and each.family == socket.AF_INET and not each.address.startswith("127.")
    )
    return [address for _, address in sorted(found, key=lambda pair: _doubts(*pair))]


def _doubts(adapter: str, address: str) -> tuple[bool, ...]:
    """The gravest first. A virtual adapter, whatever it is called, tends to have its network's first address."""
    virtual = any(word in adapter.lower() for word in _VIRTUAL_ADAPTERS)
    return virtual, address.startswith("169.254."), address.endswith(".1"), not address.startswith("192.168.")
