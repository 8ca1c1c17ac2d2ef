"""Keeps a recent copy of the database, which was checked before it took the place of the last."""

from __future__ import annotations

import os
import sqlite3
from contextlib import closing, suppress

from referee.records.database import DamagedError, Database, require_whole, transaction
from referee.records.folder import DataFolder


def is_up_to_date(folder: DataFolder) -> bool:
    """Say whether nothing has been written since the copy, which bears the date of the write before it."""
    with suppress(OSError):
        return folder.good_copy.stat().st_mtime_ns == folder.database.stat().st_mtime_ns
    return not folder.has_database


def refresh(database: Database) -> None:
    """Make the copy afresh, unless it is up to date. Raises `RecordsError` and `OSError`."""
    if not is_up_to_date(database.folder):
        try:
            _copy(database)
        except DamagedError:
            database.read(require_whole)  # which mends it
            _copy(database)


def set_aside_if_ahead(database: Database) -> None:
    """Keep a copy that has had more matches than the database, as when someone has put an older file in its place."""
    folder = database.folder
    try:
        with transaction(folder.good_copy) as copy:
            copied = _last_id(copy)
    except DamagedError:
        folder.good_copy.unlink()  # so that it is made afresh
        return
    if copied > database.read(_last_id):
        folder.good_copy.rename(folder.new_damaged_file())


def _last_id(db: sqlite3.Connection) -> int:
    return int(db.execute("SELECT coalesce(max(seq), 0) FROM sqlite_sequence").fetchone()[0])


def _copy(database: Database) -> None:
    """Writers wait only for the copying, and not for the check or the disk."""
    folder = database.folder
    unchecked = folder.good_copy.with_name(f".{folder.good_copy.name}")

    def back_up(db: sqlite3.Connection) -> int:
        unchecked.unlink(missing_ok=True)
        with closing(sqlite3.connect(unchecked)) as copy:
            copy.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;")
            db.backup(copy)
        return folder.database.stat().st_mtime_ns

    try:
        written_ns = database.read(back_up)
        with transaction(unchecked) as copy:
            require_whole(copy)
        os.utime(unchecked, ns=(written_ns, written_ns))
        with unchecked.open("r+b") as file:
            os.fsync(file.fileno())
        unchecked.replace(folder.good_copy)
    finally:
        unchecked.unlink(missing_ok=True)
