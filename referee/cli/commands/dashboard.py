"""`referee dashboard`."""

from __future__ import annotations

from argparse import Namespace

from referee.cli.running.sequels import go_on, serve_dashboard


def run(args: Namespace) -> int:
    return go_on(args, serve_dashboard(args))
