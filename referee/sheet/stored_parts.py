"""The parts of the stored JSON that calls and corrections share: teams, and a result's winner."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Annotated

from annotated_types import MaxLen

from referee.rules import Result, Side
from referee.sheet.players import LONGEST_NAME, Level, Team, stored_teams

StoredName = Annotated[str, MaxLen(LONGEST_NAME)]


@dataclass(frozen=True)
class StoredTeam:
    names: tuple[StoredName, ...]
    colour: str | None
    uids: tuple[StoredName, ...] = ()
    level: Level | None = None


def teams_json(teams: tuple[Team, ...]) -> list[dict[str, object]]:
    return [
        {"names": list(team.names), "colour": team.colour, "uids": list(team.uids)}
        | ({"level": team.level} if team.level else {})
        for team in teams
    ]


def checked_teams(teams: tuple[StoredTeam, ...]) -> tuple[Team, ...]:
    """Makes teams of those that were read. Raises `ValueError` if they could not play each other."""
    if len(teams) not in (0, 2) or len({len(team.names) for team in teams}) > 1:
        raise ValueError("its teams are not two lists of as many names")
    names = [name for seat in zip(*(team.names for team in teams), strict=True) for name in seat]
    if any(len(team.uids) not in (0, len(team.names)) for team in teams):
        raise ValueError("its teams have not one uid for each name")
    made = stored_teams(names, [team.colour for team in teams] or (None, None))
    return tuple(replace(each, uids=team.uids, level=team.level) for each, team in zip(made, teams, strict=False))


def checked_winner(result: Result, side: Side | None) -> Side | None:
    """Gives the winner of a result that was read. Raises `ValueError` if a win has none."""
    if result is Result.WIN and side is None:
        raise ValueError("it lacks its winner")
    return side if result is Result.WIN else None
