"""One player's latest games."""

from __future__ import annotations

import json
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Literal

from referee.rules import Side
from referee.sheet.players import player_key

_QUERY = """
    SELECT matches.id, rounds.number, started_at, own.side, rounds.winner, (
        SELECT json_group_array(name) FROM seats JOIN players ON players.id = player_id
        WHERE match_id = matches.id AND side != own.side
    )
    FROM players AS player
    CROSS JOIN seats AS own ON own.player_id = player.id
    CROSS JOIN matches ON matches.id = own.match_id AND counted AND matches.event = coalesce(:event, matches.event)
    CROSS JOIN rounds ON rounds.match_id = matches.id AND result IN ('win', 'draw')
    WHERE player.key = :key ORDER BY started_at DESC, matches.id DESC, rounds.number DESC LIMIT :count
"""


@dataclass(frozen=True)
class PlayerGame:
    """A round that was won or drawn, as one of its players saw it."""

    match_id: int
    round: int
    started_at: str  # the match's, in ISO 8601
    side: Side
    result: Literal["won", "drawn", "lost"]
    rivals: list[str]


def _result_for(side: str, winner: str | None) -> Literal["won", "drawn", "lost"]:
    if winner is None:
        return "drawn"
    return "won" if winner == side else "lost"


def read_player_games(db: Connection, event: str | None, name: str, count: int) -> list[PlayerGame]:
    """Reads a player's games, the latest first. With `event` None, they are of anyone with that name."""
    found = db.execute(_QUERY, {"event": event, "key": player_key(name), "count": count})
    return [
        PlayerGame(
            match_id=match_id,
            round=number,
            started_at=started_at,
            side=Side(side),
            result=_result_for(side, winner),
            rivals=json.loads(rivals),
        )
        for match_id, number, started_at, side, winner, rivals in found
    ]
