"""What the flags and the settings say about who is to play, and what."""

from __future__ import annotations

from argparse import Namespace
from dataclasses import dataclass
from typing import TYPE_CHECKING

from referee.rules import VARIANTS
from referee.settings import Settings
from referee.sheet import MatchStart, Scoresheet, read_teams
from referee.sheet.players import keys_of

if TYPE_CHECKING:
    from referee.party.schedule import Schedule

_LISTS = ("winner_stays", "knockout")
_FLAGS = ("variant", "first_to", "players", *_LISTS)


@dataclass(frozen=True)
class Plan:
    start: MatchStart
    flags: dict[str, object]  # those that were given. Settings are only defaults for a new match.
    new: bool
    schedule: Schedule | None = None

    @property
    def gives_names(self) -> bool:
        return bool(self.flags.get("players") or self.schedule)

    def suits(self, sheet: Scoresheet) -> bool:
        """Whether a match that another command left unfinished is the one that these flags ask for."""
        rules = {"variant": sheet.variant.name, "first_to": sheet.first_to}
        same_names = not self.gives_names or keys_of(self.start.teams) == keys_of(sheet.lineup.teams)
        return not self.schedule and same_names and all(self.flags.get(key, own) == own for key, own in rules.items())


def plan_of(args: Namespace, settings: Settings) -> Plan:
    flags = {key: value for key in _FLAGS if (value := getattr(args, key, None)) is not None}
    variant, new = VARIANTS[settings.variant], getattr(args, "new", False)
    key = next((key for key in _LISTS if key in flags), "players")
    try:
        if key == "players":
            return Plan(MatchStart(variant, settings.first_to, read_teams(settings.players)), flags, new)
        from referee.party.schedule import Schedule, list_of  # noqa: PLC0415 (start-up is much of a short film)

        schedule = Schedule(list_of(key, getattr(args, key)), variant, args.first_to or 1)
    except ValueError as error:
        raise args.usage_error(f"{'--' * (key in flags)}{key.replace('_', '-')}: {error}") from None
    return Plan(schedule.start_for(schedule.next_pair, Scoresheet()), flags, new, schedule)
