"""Opens the SQLite file, at its newest version, and puts what goes wrong with it into words."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from referee.errors import RefereeError

# Step N takes a file from version N to version N + 1. A step that has been released is never edited.
MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        """CREATE TABLE matches (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            uid TEXT NOT NULL UNIQUE,
            source TEXT NOT NULL, identity TEXT NOT NULL, live INTEGER NOT NULL, run TEXT NOT NULL,
            closed INTEGER NOT NULL DEFAULT 0,  -- else it is being played, or was cut off
            counted INTEGER NOT NULL,           -- 0 while a film is being judged for the second time
            -- These, like rounds and seats, are derived from the log, so that lists and standings need not read it.
            started_at TEXT NOT NULL, variant TEXT NOT NULL, first_to INTEGER, colours TEXT NOT NULL DEFAULT '{}',
            winner TEXT
        )""",
        "CREATE INDEX matches_by_identity ON matches (identity)",
        """CREATE TABLE log (
            match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE, number INTEGER NOT NULL, line TEXT NOT NULL,
            PRIMARY KEY (match_id, number)
        ) WITHOUT ROWID""",
        "CREATE TRIGGER log_is_never_edited BEFORE UPDATE ON log BEGIN SELECT RAISE(ABORT, 'append only'); END",
        """CREATE TRIGGER log_goes_only_with_its_match BEFORE DELETE ON log
            WHEN EXISTS (SELECT 1 FROM matches WHERE id = OLD.match_id)
            BEGIN SELECT RAISE(ABORT, 'append only'); END""",
        """CREATE TABLE rounds (
            match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE, number INTEGER NOT NULL,
            starter TEXT, start_grid TEXT, moves TEXT NOT NULL, irregular INTEGER NOT NULL, result TEXT, winner TEXT,
            PRIMARY KEY (match_id, number)
        ) WITHOUT ROWID""",
        "CREATE TABLE players (id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, name TEXT NOT NULL)",
        """CREATE TABLE seats (
            match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE, side TEXT NOT NULL, seat INTEGER NOT NULL,
            player_id INTEGER NOT NULL REFERENCES players, name TEXT NOT NULL,
            PRIMARY KEY (match_id, side, seat)
        ) WITHOUT ROWID""",
        "CREATE INDEX seats_by_player ON seats (player_id)",
        """CREATE TRIGGER player_goes_with_last_seat AFTER DELETE ON seats
            WHEN NOT EXISTS (SELECT 1 FROM seats WHERE player_id = OLD.player_id)
            BEGIN DELETE FROM players WHERE id = OLD.player_id; END""",
    ),
    (),  # the log may have kinds of line that version 1 can't read
    (
        """CREATE TABLE checkpoints (
            match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE, round INTEGER NOT NULL,
            line INTEGER NOT NULL, lineup TEXT NOT NULL,
            PRIMARY KEY (match_id, round)
        ) WITHOUT ROWID""",
        """CREATE TABLE former_results (
            match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE, line INTEGER NOT NULL,
            round INTEGER NOT NULL, irregular INTEGER NOT NULL, result TEXT, winner TEXT,
            PRIMARY KEY (match_id, line)
        ) WITHOUT ROWID""",
        "CREATE INDEX IF NOT EXISTS matches_by_date ON matches (started_at, id)",
    ),
)
_WITH_CHECKPOINTS = 3
BUSY_S = 1.0  # another referee's write takes milliseconds
_CURES = {
    sqlite3.SQLITE_FULL: "the disk is full. Free some space.",
    sqlite3.SQLITE_BUSY: "another program is holding the file. Close it.",
    sqlite3.SQLITE_IOERR: "the disk gives errors, or is full. Check it.",
}
ELSEWHERE = "Check its permissions, or set REFEREE_HOME to another folder."


class RecordsError(RefereeError):
    pass


class NoSuchMatchError(RecordsError):
    pass


class DamagedError(RecordsError):
    pass


@contextmanager
def transaction(
    path: Path, *, write: bool = False, commit: bool = True, busy_s: float = BUSY_S
) -> Iterator[sqlite3.Connection]:
    """All or nothing, and on the disk when it ends. Reading a file that is not there gives empty tables."""
    try:
        if write:
            path.parent.mkdir(parents=True, exist_ok=True)
        target = path if write or (path.exists() and path.stat().st_size) else ":memory:"
        with closing(sqlite3.connect(target, timeout=busy_s, isolation_level=None)) as db:
            db.row_factory = sqlite3.Row
            db.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA synchronous = EXTRA;")
            db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            _migrate(db, path, write=write)
            yield db
            db.execute("COMMIT" if commit else "ROLLBACK")
    except OSError as error:
        raise RecordsError(f"The records in {path.parent} can't be used: {error.strerror}. {ELSEWHERE}") from None
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF  # text that is no UTF-8 has no code
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT):
            raise DamagedError(f"The records in {path} are damaged: {error}.") from None
        cure = _CURES.get(code, f"{error}. {ELSEWHERE}")
        raise RecordsError(f"The records in {path.parent} can't be {'written' if write else 'read'}: {cure}") from None


def has_checkpoints(db: sqlite3.Connection) -> bool:
    return _version(db) >= _WITH_CHECKPOINTS


def _version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def _migrate(db: sqlite3.Connection, path: Path, *, write: bool) -> None:
    version = _version(db)
    if version > len(MIGRATIONS):
        raise RecordsError(f"{path} is from a newer version of the referee, and is left as it is. Upgrade to use it.")
    if version and not write and len(MIGRATIONS) <= _WITH_CHECKPOINTS:
        return  # the steps so far add only what a reader can do without, so a read-only disk will do
    for reached, statements in enumerate(MIGRATIONS[version:], version + 1):
        for statement in statements:
            db.execute(statement)
        db.execute(f"PRAGMA user_version = {reached}")
