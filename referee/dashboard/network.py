"""Ports to listen on, and the address at which others can reach them."""

from __future__ import annotations

import errno
import ipaddress
import socket

import ifaddr

from referee.errors import RefereeError

DEFAULT_PORT = 8044
LOOPBACK = "127.0.0.1"
_PORTS_TRIED = 20
_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "virtual", "vmware", "tun", "tailscale", "wg")


def listen(port: int, *, lan: bool, or_next: bool) -> socket.socket:
    """Port 0 is any that is free."""
    for each in range(port, min(port + (_PORTS_TRIED if or_next else 1), 2**16)):
        try:
            return socket.create_server(("" if lan else LOOPBACK, each))
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise RefereeError(f"Port {each} can't be used: {error.strerror}. Try: --port {DEFAULT_PORT}") from None
    raise RefereeError(f"Port {port} is in use, perhaps by another referee. Stop that, or try: --port {port + 1}")


def lan_addresses() -> list[str]:
    """The likeliest first. They are read from the adapters, since a garden's hotspot may have no route out."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        virtual = any(word in adapter.nice_name.lower() for word in _VIRTUAL_ADAPTERS)
        for address in (ipaddress.ip_address(each.ip) for each in adapter.ips if isinstance(each.ip, str)):
            if not address.is_loopback:
                ranked.append((virtual, address.is_link_local, not str(address).startswith("192.168."), str(address)))
    return [address for *_, address in sorted(ranked)]
