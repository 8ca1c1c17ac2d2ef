"""Runs the dashboard and the demo, and then whichever the host asks for next on the page, at the same address."""

# ruff: noqa: PLC0415 (start-up is much of a short film, which needs none of these)
from __future__ import annotations

import itertools
import sys
import tempfile
from argparse import Namespace
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from referee.cli.printing.text import complain
from referee.cli.running.plan import plan_of
from referee.cli.running.refereeing import Ending, asks_for_dashboard, asks_for_speech, referee_source
from referee.errors import RefereeError
from referee.home import home
from referee.live.modes import Mode
from referee.live.opening import Plan
from referee.log_file import log_everything
from referee.settings import load_settings
from referee.words import Words, reason
from vision.sources.no_camera import NoCamera

if TYPE_CHECKING:
    from referee.records.restoring import Backup


def go_on(args: Namespace, ending: Ending | None) -> int:
    """Starts one run after another, until one ends with no sequel. Gives the exit status."""
    while ending and ending.sequel != "stop":
        # The page that asked is still open, and must find the next run where it left this one.
        same_address = {"port": ending.port, "lan": ending.lan, "browser": False, "dashboard": True}
        args = Namespace(**vars(args) | same_address)
        if ending.sequel == "demo":
            ending = play_demo(Namespace(**vars(args) | {"seed": None, "loop": True}))
        elif ending.sequel == "dashboard":
            ending = serve_dashboard(args)
        else:
            ending = serve_dashboard(args, news=_restore(ending.sequel))
    return 0


def serve_dashboard(args: Namespace, news: Words | None = None) -> Ending | None:
    """Runs with no camera, until one is chosen or the remembered one wakes."""
    settings = replace(load_settings(home()).overridden(vars(args)), dashboard=True)
    mode = Mode(is_kiosk=getattr(args, "kiosk", False), news=news)
    if mode.is_kiosk:
        settings = replace(settings, lan=True, browser=False)
    log_everything()
    return referee_source(args, settings, NoCamera(), home(), plan_of(args, settings), mode)


def play_demo(args: Namespace) -> Ending | None:
    """Referees the simulated garden, and records nothing."""
    from referee.garden.games import demo_film, encore, random_film
    from referee.garden.source import GardenSource

    settings = load_settings(home()).overridden(vars(args))
    served = asks_for_dashboard(args) or (settings.dashboard and not args.json)
    film = demo_film() if args.seed is None else random_film(args.seed)
    at_terminal = sys.stdout.isatty()
    endless = args.seed is None and (served and at_terminal if args.loop is None else args.loop)
    showing = GardenSource(
        film,
        map(encore, itertools.count()) if endless else None,
        in_real_time=served or bool(args.leds) or asks_for_speech(args) or (at_terminal and not args.json),
    )
    variant = film.script.round.variant.name
    settings = replace(settings, variant=variant, first_to=None, dashboard=served, webhook=args.webhook)
    plan = plan_of(args, settings) if args.command == "demo" else Plan()  # an event or a list is for the real game
    mode = Mode(is_demo=True, is_kiosk=getattr(args, "kiosk", False))
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:  # so that it stays out of the standings
        return referee_source(args, settings, showing, Path(folder), plan, mode)


def _restore(backup: Backup) -> Words:
    """Restores a backup, and says how that went. The dashboard must come back either way."""
    from referee.records.restoring import restore

    try:
        with backup.file:
            news = restore(backup, home()).words
    except RefereeError as error:
        news = reason(error)
    complain(news)
    return news
