"""What the database would not take, kept in a plain file for each match and each list until it does."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from pathlib import Path
from sqlite3 import Connection

from referee.files import write_whole
from referee.lists.log import ListLog
from referee.records import queries, rows
from referee.records.database import Database, RecordsError
from referee.records.folder import list_stem, uids_in
from referee.records.list_log import dump_list, parse_list, write_list
from referee.records.record import MatchRecord, Origin
from referee.sheet.lines import Json
from referee.sheet.parsing import read_line

_FAULTS = (RecordsError, OSError, ValueError, LookupError, TypeError)


class Spool:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def add(self, record: MatchRecord, saved: int, *, closed: bool) -> None:
        """Appends a match's lines after the first `saved` to its file. Raises `OSError`."""
        lines = [line.to_stored_json() for line in record.lines_after(saved)]
        row = {"origin": asdict(record.origin), "after": saved, "lines": lines, "closed": closed}
        self._folder.mkdir(parents=True, exist_ok=True)
        with self._path(record.uid).open("a", encoding="ascii") as file:
            file.write(f"\n{json.dumps(row)}")  # on a new line, should a power cut have torn the last
            file.flush()
            os.fsync(file.fileno())

    def add_list(self, run: str, log: ListLog) -> None:
        """Keeps the whole log of a run's list. Raises `OSError`."""
        write_whole(self._list_path(run), json.dumps({"run": run, "lines": dump_list(log)}).encode())

    def take_in(self, database: Database, is_being_played: Callable[[str], bool]) -> None:
        """Moves what waits here into the database. What can't be taken in yet stays for the next time."""
        for uid in [path.stem for path in sorted(self._folder.glob("*.jsonl"), key=_age)]:
            with suppress(*_FAULTS):
                if not is_being_played(uid):
                    database.write(partial(self._join, uid))
                    self.delete(uid)
        for path in [*self._folder.glob("*.list")]:
            with suppress(*_FAULTS):
                kept = json.loads(path.read_bytes())
                database.write(partial(write_list, run=kept["run"], log=parse_list(kept["lines"])))
                path.unlink()

    def owners(self) -> set[str]:
        """Give the uids of the matches that wait here."""
        return {path.stem for path in self._folder.glob("*.jsonl")}

    def delete_all_of(self, uids: set[str]) -> None:
        """Remove all that waits for these matches or events. Raises `OSError`."""
        for path in [*self._folder.glob("*")]:
            with suppress(FileNotFoundError):
                if uids & uids_in(path):
                    path.unlink()

    def delete(self, uid: str) -> None:
        with suppress(OSError):
            self._path(uid).unlink()

    def delete_list(self, run: str) -> None:
        with suppress(OSError):
            self._list_path(run).unlink()

    def _join(self, uid: str, db: Connection) -> None:
        """Adds a match's spooled lines to those in the database. Nothing comes of a match whose start is gone."""
        record = queries.with_uid(db, uid, rows.read_last_rounds)
        closed = None
        for row in self._rows(uid):
            if (overlap := (record.line_count if record else 0) - row["after"]) >= 0:
                lines = [*map(read_line, row["lines"][overlap:])]
                closed = row["closed"]
                record = record.after(*lines) if record else MatchRecord.of(uid, Origin(**row["origin"]), lines)
        if record and closed and not record.has_play:
            rows.delete_match(db, uid)
        elif record and closed is not None:
            rows.write_record(db, record, closed=closed)

    def _rows(self, uid: str) -> Iterator[Json]:
        for text in self._path(uid).read_bytes().splitlines():
            with suppress(ValueError):
                yield json.loads(text)

    def _path(self, uid: str) -> Path:
        return self._folder / f"{uid}.jsonl"

    def _list_path(self, run: str) -> Path:
        return self._folder / f"{list_stem(run)}.list"


def _age(path: Path) -> int:
    """Gives when a file was written, so that matches get their ids in the order in which they were played."""
    with suppress(OSError):
        return path.stat().st_mtime_ns
    return 0
