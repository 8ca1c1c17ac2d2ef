"""Finds matches in the tables."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from sqlite3 import Connection, Row

from referee.records import rows
from referee.records.database import NoSuchMatchError
from referee.records.record import MatchRecord, MatchSummary
from referee.words import Message

HIGHEST_ID = 2**63 - 1
_MOST_CHECKS = 3


@dataclass(frozen=True)
class Check:
    """A round whose result a person should confirm or change."""

    match_id: int
    round: int


def find(db: Connection, match_id: int) -> Row:
    found: Row | None = db.execute("SELECT * FROM matches WHERE id = ?", [min(match_id, HIGHEST_ID)]).fetchone()
    if found is None:
        raise NoSuchMatchError(
            Message("There is no match {number}.", number=match_id), at_terminal="See: referee matches list"
        )
    return found


def id_of(db: Connection, uid: str) -> int | None:
    return next((int(row["id"]) for row in db.execute("SELECT id FROM matches WHERE uid = ?", [uid])), None)


def owners(db: Connection) -> set[str]:
    """Give the uids of all matches and events, whether or not they are listed."""
    return {uid for (uid,) in db.execute("SELECT uid FROM matches UNION ALL SELECT uid FROM events")}


def has(db: Connection, uid: str) -> bool:
    query = "SELECT 1 FROM matches WHERE uid = :uid UNION ALL SELECT 1 FROM events WHERE uid = :uid"
    return db.execute(query, {"uid": uid}).fetchone() is not None


def with_uid(db: Connection, uid: str, read: Callable[[Connection, Row], MatchRecord]) -> MatchRecord | None:
    return next((read(db, row) for row in db.execute("SELECT * FROM matches WHERE uid = ?", [uid])), None)


def page(db: Connection, event: str | None, before: int, count: int) -> list[MatchSummary]:
    """Gives a page of matches, the latest played first, from the one before this id.

    With `event` None, of any event.
    """
    date = "coalesce((SELECT started_at FROM matches WHERE id >= :before ORDER BY id LIMIT 1), 'z')"
    query = f"""SELECT * FROM matches WHERE (started_at, id) < ({date}, :before) AND {rows.LISTED}
        {"" if event is None else "AND event = :event"} ORDER BY started_at DESC, id DESC LIMIT :count"""
    found = db.execute(query, {"event": event, "before": before, "count": count})
    return [rows.read_summary(db, row) for row in found]


def match_ids(db: Connection, event: str | None) -> list[int]:
    query = f"SELECT id FROM matches WHERE event = coalesce(?, event) AND {rows.LISTED} ORDER BY id"
    return [match_id for (match_id,) in db.execute(query, [event])]


def checks(db: Connection, event: str, since: str) -> list[Check]:
    """Give the latest few rounds in doubt, of a camera's matches that began since then or are still going on."""
    query = """SELECT id, number FROM matches CROSS JOIN rounds ON match_id = id AND result IS NOT NULL AND NOT sure
        WHERE event = ? AND live AND (started_at >= ? OR NOT closed) ORDER BY id DESC, number DESC LIMIT ?"""
    return [Check(*row) for row in db.execute(query, [event, since, _MOST_CHECKS])]


def of_film(db: Connection, event: str, identity: str) -> dict[int, MatchRecord]:
    """Gives a film's matches that count, by id."""
    query = f"SELECT * FROM matches WHERE event = ? AND identity = ? AND {rows.LISTED} ORDER BY id"
    return {row["id"]: rows.read_record(db, row) for row in db.execute(query, [event, identity])}


def cut_off(db: Connection, identity: str) -> list[MatchRecord]:
    """Gives the last rounds of a few matches that no referee has closed: this camera's first, then the newest."""
    query = "SELECT * FROM matches WHERE live AND NOT closed ORDER BY identity = ? DESC, id DESC LIMIT 4"
    return [rows.read_last_rounds(db, row) for row in db.execute(query, [identity])]
