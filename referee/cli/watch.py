"""`referee watch`."""

from __future__ import annotations

from argparse import Namespace
from dataclasses import replace
from functools import partial

from referee.cli.refereeing import asks_for_dashboard, match_start, referee_source
from referee.home import home
from referee.settings import load_settings
from referee.sheet import MatchStart, Scoresheet, Team
from referee.sheet.players import player_key
from vision import open_source
from vision.sources.phone import Phone


def run(args: Namespace) -> int:
    settings = load_settings(home()).overridden(vars(args))
    if settings.source is None:
        raise args.usage_error("give a SOURCE, such as 0 for the first camera")
    start = match_start(args, settings)
    with open_source(settings.source) as source:
        if isinstance(source, Phone) and args.dashboard is False:
            raise args.usage_error("a phone sends its pictures to the dashboard, so leave --no-dashboard out")
        asked = asks_for_dashboard(args) or isinstance(source, Phone)
        settings = replace(settings, dashboard=asked or (source.live and settings.dashboard))
        if not source.live:  # a file opens no port unless a flag asks for it
            settings = replace(settings, leds=args.leds, browser=bool(args.browser))
        referee_source(args, settings, source, home(), partial(_suits, args, start) if source.live else None)
    return 0


def _suits(args: Namespace, start: MatchStart, sheet: Scoresheet) -> bool:
    """Whether an unfinished match is the one that these flags ask for. Settings are only defaults for a new one."""
    same_rules = args.variant in (None, sheet.variant.name) and args.first_to in (None, sheet.first_to)
    return not args.new and same_rules and (not args.players or _keys(start.teams) == _keys(sheet.lineup.teams))


def _keys(teams: tuple[Team, ...]) -> set[str]:
    return {player_key(name) for team in teams for name in team.names}
