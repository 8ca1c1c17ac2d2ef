"""`referee demo`."""

from __future__ import annotations

import tempfile
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from referee.cli.watch import match_start, referee_source
from referee.garden.games import demo_film, random_film
from referee.home import home
from referee.settings import load_settings


def run(args: Namespace) -> int:
    film = demo_film() if args.seed is None else random_film(args.seed)
    settings = load_settings(home()).overridden(vars(args))
    start = replace(match_start(args, settings), variant=film.script.round.variant, first_to=None)
    with tempfile.TemporaryDirectory() as folder:  # so that the demo stays out of the standings
        referee_source(args, settings, film, film, start, Path(folder))
    return 0
