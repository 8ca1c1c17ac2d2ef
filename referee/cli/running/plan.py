"""Reads from the flags and the settings who is to play, and what."""

from __future__ import annotations

from argparse import Namespace

from referee.cli.printing.text import as_clause
from referee.lists.kinds import KINDS
from referee.lists.log import Begin
from referee.live.opening import Plan
from referee.rules import VARIANTS
from referee.settings import Settings
from referee.sheet import MatchStart, Team, read_teams
from referee.sheet.players import REFEREE, player_key, teams_against
from referee.sheet.typed_names import read_names, read_team_names

_FLAGS = ("variant", "first_to", "players", "against", *KINDS)


def plan_of(args: Namespace, settings: Settings) -> Plan:
    flags = {key: value for key in _FLAGS if (value := getattr(args, key, None)) is not None}
    variant = VARIANTS[settings.variant]
    new = getattr(args, "new", False)
    event = getattr(args, "event", None)
    event_uid = getattr(args, "event_uid", None)
    kind = next((key for key in KINDS if key in flags), None)
    if kind and "against" in flags:
        raise args.usage_error("--against is for one player, so leave the list out")
    try:
        if kind is None:
            start = MatchStart(variant, settings.first_to, _teams(args, settings))
            return Plan(start, flags, new, event=event, event_uid=event_uid)
        names = read_names("\n".join(getattr(args, kind)))
        begin = Begin.as_typed(kind, names, variant.name, getattr(args, "first_to", None) or 1)
    except ValueError as error:
        key = kind or "players"
        dashes = "--" if key in flags else ""  # else it is a setting
        raise args.usage_error(f"{dashes}{key.replace('_', '-')}: {as_clause(error)}") from None
    return Plan(MatchStart(variant, begin.first_to), flags, new, player_list=begin, event=event, event_uid=event_uid)


def _teams(args: Namespace, settings: Settings) -> tuple[Team, ...]:
    """Reads the teams from the flags, or else from the settings. Raises `ValueError`."""
    typed = getattr(args, "players", None)
    if not (level := getattr(args, "against", None)):
        return read_teams(settings.players if typed is None else read_team_names(typed))
    names = [name for name in read_team_names(typed or []) if player_key(name) != player_key(REFEREE)]
    if names[1:]:
        raise ValueError("give one name, since the referee is the other player")
    return teams_against(level, *(part for name in names for part in name.split(":", 1)))
