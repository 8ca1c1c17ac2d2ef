"""Moves what was recorded by a clock that was wrong to its true date."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime, timedelta
from sqlite3 import Connection

from referee.records import rows
from referee.records.record import MatchRecord


def shifted(record: MatchRecord, by: timedelta) -> MatchRecord:
    return replace(record, lines=tuple(replace(line, at=line.at + by) for line in record.lines))


def redate_matches(db: Connection, uids: Iterable[str], by: timedelta) -> None:
    """Writes each of these matches afresh under its id, since a log refuses any edit."""
    for uid in uids:
        if match := db.execute("SELECT * FROM matches WHERE uid = ?", [uid]).fetchone():
            record = shifted(rows.read_record(db, match), by)
            db.execute("DELETE FROM matches WHERE uid = ?", [uid])
            rows.write_record(db, record, closed=bool(match["closed"]), as_id=match["id"])


def redate_event(db: Connection, uid: str, begun_since: datetime, by: timedelta) -> None:
    """Moves an event, unless it is older than the wrong clock's run."""
    query = "SELECT started_at FROM events WHERE uid = ? AND started_at >= ?"
    if event := db.execute(query, [uid, rows.stamp(begun_since)]).fetchone():
        later = rows.stamp(datetime.fromisoformat(event["started_at"]) + by)
        db.execute("UPDATE events SET started_at = ? WHERE uid = ?", [later, uid])
