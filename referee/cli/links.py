"""Tells the user where the dashboard is, and opens it."""

from __future__ import annotations

import os
import sys
import threading
import webbrowser

import segno

from referee.cli.text import complain
from referee.dashboard.server import Dashboard

_WARNING = (
    "The phone will warn, once, that the connection is not private: the referee made its own certificate. "
    "Choose Advanced and Proceed (on an iPhone: Show Details, visit this website), then allow the camera."
)


def tell_of(dashboard: Dashboard) -> None:
    access = dashboard.access
    if access.join_link is None:
        complain(f"Dashboard: {dashboard.link()}")
        return
    if not dashboard.addresses:
        complain("This computer is on no network. Join the Wi-Fi, or a phone's hotspot, and start again.")
    host_link = dashboard.link(*dashboard.addresses[:1])
    if _can_draw():
        segno.make_qr(access.phone_link or host_link).terminal(sys.stderr, compact=True, border=2)
    if access.phone_link:
        complain(f"Scan this with the phone that is to be the camera: {access.phone_link}")
        complain(_WARNING)
    complain(f"Dashboard, for the host: {host_link}")
    complain(f"For spectators: {access.join_link} and, on a TV, {access.join_link}tv")
    if others := dashboard.addresses[1:]:
        complain(f"If a phone can't reach that address, try {' or '.join(others)} in its place.")


def open_in_browser(dashboard: Dashboard) -> None:
    """Only where there is a screen: with none, a text browser would take over the terminal."""
    if sys.platform in ("win32", "darwin") or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
        threading.Thread(target=webbrowser.open, args=[dashboard.link()], name="browser", daemon=True).start()


def _can_draw() -> bool:
    return "utf" in (sys.stderr.encoding or "").lower()
