"""Who has won what. Only games between named people count, and teammates share their side's results."""

from __future__ import annotations

from dataclasses import dataclass, replace
from sqlite3 import Connection

from referee.sheet.lines import Json

_TALLY = """
    coalesce(sum(rounds.winner = own.side), 0) AS wins,
    coalesce(sum(rounds.result = 'draw'), 0) AS draws,
    coalesce(sum(rounds.winner != own.side), 0) AS losses,
    coalesce(sum(rounds.number = 1 AND matches.winner = own.side), 0) AS matches_won
"""
_PLAYED = """
    matches CROSS JOIN rounds ON rounds.match_id = matches.id AND counted AND started_at >= :since
        AND against IS NULL AND matches.event = coalesce(:event, matches.event)
    CROSS JOIN seats AS own ON own.match_id = matches.id
    CROSS JOIN players AS player ON player.id = own.player_id
"""
_RESULTS = ("name", "wins", "draws", "losses", "matches_won")


@dataclass(frozen=True)
class Standing:
    """One player's results in rounds, and `matches_won`, of the matches that were played to a number of wins."""

    name: str
    wins: int
    draws: int
    losses: int
    matches_won: int
    against: tuple[Standing, ...] = ()  # this player's results against each other one, under that one's name
    event: str | None = None  # the title of theirs

    def to_json(self) -> Json:
        against = [{key: value for key, value in vars(each).items() if key in _RESULTS} for each in self.against]
        return vars(self) | {"against": against}


def read_standings(db: Connection, event: str | None, since: str = "") -> list[Standing]:
    """Reads the standings, the most wins first. `since` is as the file has its dates. An `event` of None is any."""
    against: dict[int, list[Standing]] = {}
    asked = {"event": event, "since": since}
    for player_id, *tally in db.execute(
        f"""SELECT player.id, rival.name, {_TALLY} FROM {_PLAYED}
        CROSS JOIN seats AS other ON other.match_id = matches.id AND other.side != own.side
        CROSS JOIN players AS rival ON rival.id = other.player_id
        GROUP BY player.id, rival.id ORDER BY rival.key""",
        asked,
    ):
        against.setdefault(player_id, []).append(Standing(*tally))
    rows = db.execute(
        f"""SELECT player.id, (SELECT name FROM events WHERE uid = player.event), player.name, {_TALLY} FROM {_PLAYED}
        GROUP BY player.id ORDER BY wins DESC, losses, key""",
        asked,
    )
    return [replace(Standing(*tally), against=(*against.get(id_, ()),), event=title) for id_, title, *tally in rows]
