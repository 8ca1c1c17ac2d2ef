"""Stores the log of the lists of players, and reads the results that they need.

A list's keeper is an event, or else a run. Its uid is in the tables' `run` column.
"""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from sqlite3 import Connection

from referee.lists.log import Bout, ListLine, ListLog
from referee.records import roster
from referee.records.database import DamagedError
from referee.records.events import NO_EVENT
from referee.records.record import Origin
from referee.sheet import Player
from referee.validation import validated
from referee.words import Message

KEEPERS = "SELECT run FROM matches WHERE NOT closed UNION SELECT uid FROM events"


def dump_list(log: Iterable[ListLine]) -> list[str]:
    return [json.dumps(asdict(line)) for line in log]


def parse_list(lines: Iterable[str]) -> ListLog:
    """Reads a list's log from its lines of JSON. Raises `ValueError`."""
    return validated(ListLog, [*map(json.loads, lines)])


def write_list(db: Connection, run: str, log: Sequence[ListLine]) -> None:
    """Stores the lines of a list's log that the file lacks."""
    (written,) = db.execute("SELECT coalesce(max(number), 0) FROM list_log WHERE run = ?", [run]).fetchone()
    lines = enumerate(dump_list(log[written:]), written + 1)
    db.executemany("INSERT INTO list_log VALUES (?, ?, ?)", [(run, number, line) for number, line in lines])
    for player in (player for line in log[written:] for player in line.players if player):
        db.execute("INSERT OR IGNORE INTO entrants VALUES (?, ?)", [run, roster.enrol(db, _event_of(db, run), player)])


def read_list(db: Connection, run: str) -> ListLog:
    rows = db.execute("SELECT line FROM list_log WHERE run = ? ORDER BY number", [run]).fetchall()
    try:
        return parse_list(row["line"] for row in rows) if rows else ()
    except (ValueError, TypeError) as error:
        raise DamagedError(Message("The list of players is damaged: {cause}", cause=str(error))) from None


def clear_ended_lists(db: Connection) -> None:
    """Deletes the lists that have ended. One lasts as long as its event, or while its run has a match to take up."""
    for table in ("list_log", "entrants"):
        db.execute(f"DELETE FROM {table} WHERE run NOT IN ({KEEPERS})")
    roster.forget_unused(db)


def read_bouts(db: Connection, uids: Iterable[str], film: Origin | None = None) -> dict[str, Bout]:
    """Reads what a list needs of these matches, by uid, but not of those that a new judging of a `film` replaces."""
    query = f"""SELECT matches.uid, {roster.UID}, name, side = winner,
        EXISTS (SELECT 1 FROM rounds WHERE match_id = matches.id)
        FROM matches LEFT JOIN seats ON match_id = matches.id LEFT JOIN players ON players.id = player_id
        WHERE matches.uid IN (SELECT value FROM json_each(?)) AND NOT (identity = ? AND run != ?) ORDER BY seat, side"""
    judging = (film.identity, film.run) if film else ("", "")
    bouts: dict[str, Bout] = {}
    for uid, player_uid, name, won, begun in db.execute(query, [json.dumps([*uids]), *judging]):
        bout = bouts.get(uid, Bout())
        player = Player(player_uid, name)
        bouts[uid] = Bout(
            (*bout.players, player) if name else (), bout.winner or (player if won else None), bool(begun)
        )
    return bouts


def _event_of(db: Connection, run: str) -> str:
    query = "SELECT uid FROM events WHERE uid = :run UNION ALL SELECT event FROM matches WHERE run = :run LIMIT 1"
    return next((str(uid) for (uid,) in db.execute(query, {"run": run})), NO_EVENT)
