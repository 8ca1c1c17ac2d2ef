"""`referee demo` referees a game in the simulated garden."""

from __future__ import annotations

from argparse import Namespace

from referee.cli.running.sequels import go_on, play_demo


def run(args: Namespace) -> int:
    return go_on(args, play_demo(args))
