"""Tells the user where the dashboard is, and opens it."""

from __future__ import annotations

import os
import sys
import webbrowser

import segno

from referee.cli.printing.text import complain
from referee.dashboard.server import Dashboard
from referee.dashboard.web.links import NO_NETWORK
from referee.jobs import Runner
from referee.words import Message

_WARNING = (
    "The phone will warn, once, that the connection is not private: the referee made its own certificate. "
    "Choose Advanced and Proceed (on an iPhone: Show Details, visit this website), then allow the camera."
)


def tell_of(dashboard: Dashboard) -> None:
    """Prints the dashboard's links, and a QR code if a phone may use one."""
    links = dashboard.links
    if links.join is None:
        complain(f"Dashboard: {dashboard.link()}")
        return
    if not links.found:
        complain(NO_NETWORK)
    elif links.address not in links.found:
        complain(f"None of this computer's adapters has the address {links.address}. Check --address and the settings.")
    host_link = dashboard.link(links.address)
    if _can_draw():
        segno.make_qr(links.phone or host_link).terminal(sys.stderr, compact=True, border=2)
    if links.phone:
        complain(f"Scan this with the phone that is to be the camera: {links.phone}")
        complain(_WARNING)
    complain(f"Dashboard, for the host: {host_link}")
    complain(f"For spectators: {links.join} and, on a TV, {links.join}tv")
    if others := links.addresses[1:]:
        complain(f"If a phone can't reach that address, try: --address {' or '.join(others)}")


def open_in_browser(dashboard: Dashboard, jobs: Runner) -> None:
    if has_screen():
        jobs.lane(Message("The opening of a browser")).start(lambda: webbrowser.open(dashboard.link()))


def has_screen() -> bool:
    """Says whether a browser can be opened. With no screen, a text browser would take over the terminal."""
    return sys.platform in ("win32", "darwin") or bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def _can_draw() -> bool:
    return "utf" in (sys.stderr.encoding or "").lower()
