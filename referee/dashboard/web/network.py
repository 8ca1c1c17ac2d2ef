"""Ports to listen on, and the address at which others can reach them."""

from __future__ import annotations

import errno
import socket
import sys
from contextlib import suppress
from ipaddress import ip_address, ip_network

import psutil

from referee.errors import RefereeError
from referee.words import Message

DEFAULT_PORT = 8044
LOOPBACK = "127.0.0.1"
_NEAR_PORTS, _FAR = 20, 1000
_TROUBLES = {
    errno.EADDRINUSE: Message("Port {port} is in use, perhaps by another referee."),
    errno.EACCES: Message("Port {port} is reserved by the system."),  # Python gives this for Windows' 10013 too
}
_UNUSABLE = Message("Port {port} can't be used: {cause}.")
# What a computer calls itself on a network that has only IPv6 (RFC 7335). No other device can reach it there.
_OWN_STAND_IN = ip_network("192.0.0.0/29")
_NETWORK_BITS = 64  # of an IPv6 address, which all the devices on one hotspot share
_VIRTUAL_ADAPTERS = (
    *("docker", "br-", "veth", "virbr", "vmnet", "vbox", "virtual", "vmware"),
    *("tun", "tailscale", "wg", "vpn", "zerotier"),
)


def listen(port: int, *, lan: bool, or_next: bool) -> socket.socket:
    """Listens on that port, or perhaps on the next that is free. Port 0 is any that is free."""
    try:
        return _first_free(_ports_from(port) if or_next else [port], lan=lan)
    except OSError as error:
        trouble = _TROUBLES.get(error.errno or 0, _UNUSABLE).format(port=port, cause=error.strerror)
    with suppress(OSError), _first_free(_ports_from(max(port + 1, DEFAULT_PORT)), lan=lan) as free:
        raise RefereeError(trouble, at_terminal=f"Try: --port {free.getsockname()[1]}")
    raise RefereeError(trouble, at_terminal="For any that is free, try: --port 0")


def listen_at(address: str, port: int) -> socket.socket:
    """Listens at one address, or with an empty one at all of IPv4. Raises `OSError`."""
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    listener = socket.create_server((address, port), family=family)
    # asyncio does this only for sockets of its own. Without it, each answer's body waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def is_neighbour(own: str, other: str) -> bool:
    """Says whether a device that came over IPv6 is on the same network. No router keeps the internet out there."""
    return ":" not in own or ip_address(other) in ip_network(f"{own}/{_NETWORK_BITS}", strict=False)


def in_url(address: str) -> str:
    return f"[{address}]" if ":" in address else address


def _ports_from(port: int) -> list[int]:
    """Lists the ports to try: the next few, then far ones, since Hyper-V and WSL reserve them by the hundred.

    The order is fixed, so a restart gets the same port again.
    """
    return [each for each in (*range(port, port + _NEAR_PORTS), *range(port + _FAR, 2**16, _FAR)) if each < 2**16]


def _first_free(ports: list[int], *, lan: bool) -> socket.socket:
    """Listens on the first of these ports that is free. If none is, it raises the first one's `OSError`."""
    refusals = []
    for port in ports:
        try:
            _require_unbound(LOOPBACK if lan else "", port)
            return listen_at("" if lan else LOOPBACK, port)
        except OSError as error:
            refusals.append(error)
    raise refusals[0]


def _require_unbound(address: str, port: int) -> None:
    """Checks that the port is free at an address, or raises `OSError`. It does not listen, so no firewall asks.

    Windows and macOS let one program have a port at all addresses, and another the same port at one. Linux does not.
    """
    if sys.platform != "linux":
        with socket.socket() as probe:
            # On macOS this only passes over connections that have closed. On Windows it would take the port away.
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, sys.platform != "win32")
            probe.bind((address, port))


def lan_addresses() -> list[str]:
    """Lists this computer's addresses, the likeliest first.

    They come from the adapters: a hotspot may have no route.
    """
    down = set[str]()
    with suppress(OSError):  # psutil also asks each adapter its speed, and gives up if one can't be asked
        down = {name for name, state in psutil.net_if_stats().items() if not state.isup}
    found = [
        (name, each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name not in down and each.family in (socket.AF_INET, socket.AF_INET6) and _can_be_reached(each.address)
    ]
    addresses = [address for _, address in sorted(found, key=lambda pair: _doubts(*pair))]
    return [address for address in addresses if ":" not in address or ":" in addresses[0]]  # IPv6 is a last resort


def _can_be_reached(address: str) -> bool:
    """Says whether a link with this address could work on another device. No browser takes IPv6's link-local ones."""
    parsed = ip_address(address)
    return not (parsed.is_loopback or parsed in _OWN_STAND_IN or (parsed.version == 6 and parsed.is_link_local))


def _doubts(adapter: str, address: str) -> tuple[bool, ...]:
    """Gives the reasons to rank an address low, the gravest first.

    A virtual adapter, whatever it is called, tends to have its network's first address.
    """
    virtual = any(word in adapter.lower() for word in _VIRTUAL_ADAPTERS)
    is_unassigned = address.startswith("169.254.")
    is_ipv6 = ":" in address
    return virtual, is_unassigned, is_ipv6, address.endswith(".1"), not address.startswith("192.168.")
