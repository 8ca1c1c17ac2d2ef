"""`referee dashboard` opens the dashboard, with no camera needed to start."""

from __future__ import annotations

import webbrowser
from argparse import Namespace
from contextlib import nullcontext

from referee.cli.printing.links import has_screen
from referee.cli.printing.text import complain
from referee.cli.running.sequels import go_on, serve_dashboard
from referee.cli.running.single import SingleStart
from referee.dashboard.web.access import host_key
from referee.dashboard.web.network import LOOPBACK
from referee.home import home
from referee.settings import load_settings


def run(args: Namespace) -> int:
    with SingleStart(home()).turn() if args.single else nullcontext() as running_port:
        if running_port is None:
            return go_on(args, serve_dashboard(args))
    link = f"http://{LOOPBACK}:{running_port}/?key={host_key(home())}"  # it is needed while phones may join
    complain(f"The referee is running already, in another window: {link}")
    if load_settings(home()).overridden(vars(args)).browser and has_screen():
        webbrowser.open(link)
    return 0
