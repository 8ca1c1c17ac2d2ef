"""Strays are matches that can be read in a file that was set aside, and that the records lack.

Earlier versions left many, since they read less of a damaged file, and could be cut off while they did.
"""

from __future__ import annotations

from collections.abc import Collection
from pathlib import Path

from referee.records import roster, rows
from referee.records.database import Database, new_database
from referee.records.events import delete_event
from referee.records.list_log import clear_ended_lists
from referee.records.remains import Remains
from referee.records.salvage import Salvage


class Strays:
    """The strays of one file, as a whole database that holds nothing else."""

    def __init__(self, path: Path, records: Database, without_events: Collection[str] = ()) -> None:
        """Reads the file, and keeps what the records lack. Raises `OSError` and `RecordsError`."""
        remains = Remains(path.read_bytes())
        known = records.read(lambda db: db.execute("SELECT uid, id, started_at FROM matches").fetchall())
        known_uids = {row["uid"] for row in known}
        with new_database() as db:
            Salvage(db, remains, Remains()).save({n for n in remains.match_ids if remains.uid(n) not in known_uids})
            # A match that was rescued under a new uid has kept these two.
            db.executemany("DELETE FROM matches WHERE id = ? AND started_at = ?", [row[1:] for row in known])
            db.execute(f"DELETE FROM matches WHERE NOT ({rows.LISTED})")
            unused = db.execute("SELECT uid FROM events WHERE uid NOT IN (SELECT event FROM matches)").fetchall()
            for event in (*without_events, *(uid for (uid,) in unused)):
                delete_event(db, event)
            clear_ended_lists(db)
            roster.forget_unused(db)
            self.uids: set[str] = {uid for (uid,) in db.execute("SELECT uid FROM matches")}
            self.database: bytes = db.serialize()
