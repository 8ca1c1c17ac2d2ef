"""The players. Each is one row with a name, and logs know them by a uid, so a name is respelt in one place.

Names and uids mean something only within an event, or among the matches that are in none.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterable
from sqlite3 import Connection

from referee.records.database import Database, RecordsError
from referee.sheet.players import Player, Team, player_key, players_of, tidy_names, uid_for, with_players
from referee.words import Message

# A player has more uids than one once two have proved to be the same person. The first stands for all.
UID = "(SELECT uid FROM player_uids WHERE player_id = players.id ORDER BY rowid LIMIT 1)"
_HAVE_MET = (
    "SELECT 1 FROM seats AS one JOIN seats AS other USING (match_id) WHERE (one.player_id, other.player_id) = (?, ?)"
)


class Roster:
    """The players of one event, or of no event. Every method may raise `RecordsError`."""

    def __init__(self, database: Database, event: str) -> None:
        self._database = database
        self._event = event

    def named(self, name: str) -> Player:
        return self._database.read(lambda db: player_named(db, self._event, name))

    def known(self, teams: tuple[Team, ...]) -> tuple[Team, ...]:
        """Gives teams that were typed, with each name as the player that has it."""
        return with_players(teams, lambda typed: self.named(typed.name))

    def present(self, players: Iterable[Player]) -> dict[Player, Player]:
        """Maps each player, as a log has them, to how they are now spelt."""
        wanted = set(players)
        return self._database.read(lambda db: {player: as_now(db, self._event, player) for player in wanted})

    def present_teams(self, teams: tuple[Team, ...]) -> tuple[Team, ...]:
        return with_players(teams, self.present(players_of(teams)).__getitem__)

    def take_capitals(self, typed: tuple[Team, ...], seated: tuple[Team, ...]) -> None:
        """Respells everywhere any name of which a rename changes only the capitals."""
        names = {player_key(each.name): each.name for each in players_of(typed)}
        for player in players_of(seated):
            if (name := names.get(player_key(player.name), player.name)) != player.name:
                self.respell(player.name, name)

    def respell(self, old: str, new: str) -> None:
        """Changes a player's name. If another player has the new one, the two become one. Raises `ValueError` too."""
        (tidy,) = tidy_names([new])
        self._database.write(lambda db: _respell(db, self._event, old, tidy))


def player_named(db: Connection, event: str, name: str) -> Player:
    """Gives the player who has this name, or else a new one."""
    if (row_id := _row_named(db, event, name)) is not None:
        return _player_in(db, row_id)
    uids = (uid_for(name, earlier) for earlier in itertools.count())
    return Player(next(uid for uid in uids if _row_with(db, event, uid) is None), name)


def as_now(db: Connection, event: str, player: Player) -> Player:
    row_id = _row_with(db, event, player.uid) or _row_named(db, event, player.name)
    return _player_in(db, row_id) if row_id else player


def enrol(db: Connection, event: str, player: Player) -> int:
    """Puts a player on record, and gives their row. A uid from elsewhere joins the player who has that name here."""
    if row_id := _row_with(db, event, player.uid):
        return row_id
    row = [event, player_key(player.name), player.name]
    db.execute("INSERT OR IGNORE INTO players (event, key, name) VALUES (?, ?, ?)", row)
    db.execute("INSERT INTO player_uids VALUES (?, ?)", [player.uid, _row_named(db, event, player.name)])
    return enrol(db, event, player)


def read_players(db: Connection) -> list[tuple[str, Player]]:
    """Reads each player once for each of their uids, with their event's uid."""
    query = "SELECT event, uid, name FROM player_uids JOIN players ON id = player_id ORDER BY player_uids.rowid"
    return [(event, Player(uid, name)) for event, uid, name in db.execute(query)]


def forget_unused(db: Connection) -> None:
    """Deletes each player whom no match or list has any longer."""
    db.execute(
        """DELETE FROM players WHERE NOT EXISTS (SELECT 1 FROM seats WHERE player_id = players.id)
        AND id NOT IN (SELECT player_id FROM entrants)"""
    )


def _respell(db: Connection, event: str, old: str, new: str) -> None:
    own, other = _row_named(db, event, old), _row_named(db, event, new)
    if own is None:
        raise RecordsError(Message("No player is called {old}. See the standings for their names.", old=old))
    if other not in (None, own):
        if db.execute(_HAVE_MET, [own, other]).fetchone():
            raise RecordsError(
                Message(
                    "{old} and {new} have been in one match, so they are two people. Add an initial.", old=old, new=new
                )
            )
        for table in ("seats", "entrants", "player_uids"):
            db.execute(f"UPDATE OR REPLACE {table} SET player_id = ? WHERE player_id = ?", [own, other])
        db.execute("DELETE FROM players WHERE id = ?", [other])
    db.execute("UPDATE players SET key = ?, name = ? WHERE id = ?", [player_key(new), new, own])


def _player_in(db: Connection, row_id: int) -> Player:
    return Player(*db.execute(f"SELECT {UID}, name FROM players WHERE id = ?", [row_id]).fetchone())


def _row_named(db: Connection, event: str, name: str) -> int | None:
    key = player_key(name).encode(errors="replace").decode()
    rows = db.execute("SELECT id FROM players WHERE event = ? AND key = ?", [event, key])
    return next((int(row[0]) for row in rows), None)


def _row_with(db: Connection, event: str, uid: str) -> int | None:
    query = "SELECT id FROM player_uids CROSS JOIN players ON id = player_id WHERE uid = ? AND event = ?"
    return next((int(row[0]) for row in db.execute(query, [uid, event])), None)
