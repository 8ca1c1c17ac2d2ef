"""All the matches in one folder. Any number of threads and referees may use it at once."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from sqlite3 import Connection, Row
from typing import TypeVar

from referee.records import rows
from referee.records.claims import Claims
from referee.records.database import DamagedError, RecordsError, transaction
from referee.records.evidence import Evidence
from referee.records.record import MatchRecord, MatchSummary, Origin
from referee.records.standings import Standing, read_standings
from referee.settings import Settings

log = logging.getLogger(__name__)
_Result = TypeVar("_Result")

PAGE = 20
HIGHEST_ID = 2**63 - 1


class NoSuchMatchError(RecordsError):
    pass


class Archive:
    """Every method may raise `RecordsError`."""

    def __init__(self, folder: Path, evidence_mb: float = Settings.evidence_mb) -> None:
        self.path = folder / "matches.sqlite"
        self.evidence = Evidence(folder / "evidence", evidence_mb)
        self.claims = Claims(folder / "claims")

    def save(self, record: MatchRecord, *, closed: bool = False) -> int:
        return self._do(lambda db: rows.write_record(db, record, closed=closed), write=True)

    def load(self, match_id: int) -> MatchRecord:
        return self._do(lambda db: rows.read_record(db, _find(db, match_id)))

    def summary(self, match_id: int) -> MatchSummary:
        return self._do(lambda db: rows.read_summary(db, _find(db, match_id)))

    def uid(self, match_id: int) -> str:
        return str(self._do(lambda db: _find(db, match_id)["uid"]))

    def page(self, before: int = HIGHEST_ID, count: int = PAGE) -> list[MatchSummary]:
        """Newest first, from the match before the one with this id."""
        query = f"SELECT * FROM matches WHERE id < ? AND {rows.LISTED} ORDER BY id DESC LIMIT ?"
        return self._do(lambda db: [rows.read_summary(db, row) for row in db.execute(query, [before, count])])

    def summaries(self) -> Iterator[MatchSummary]:
        """Page by page, so that a slow reader never holds the file."""
        page = self.page()
        while page:
            yield from page
            page = self.page(page[-1].id, 10 * PAGE)

    def standings(self) -> list[Standing]:
        return self._do(read_standings)

    def with_uid(self, uid: str) -> MatchRecord | None:
        return next(iter(self._records("uid = ?", uid)), None)

    def cut_off(self, identity: str) -> list[MatchRecord]:
        """The last few matches from this camera that no referee has closed, newest first."""
        return self._records("identity = ? AND live AND NOT closed ORDER BY id DESC LIMIT 3", identity)

    def has_judged(self, origin: Origin) -> bool:
        return self._do(lambda db: rows.is_judged_already(db, origin))

    def supersede(self, film: Origin) -> None:
        """A film has been judged to its end, so this run's matches take the place of any from earlier runs."""

        def swap(db: Connection) -> list[str]:
            db.execute("UPDATE matches SET counted = (run = ?) WHERE identity = ?", [film.run, film.identity])
            # One that is not closed may belong to a referee that is judging the same film right now.
            stale = "identity = ? AND NOT counted AND (closed OR started_at < date('now', '-1 day'))"
            return [uid for (uid,) in db.execute(f"DELETE FROM matches WHERE {stale} RETURNING uid", [film.identity])]

        for uid in self._do(swap, write=True):
            self.evidence.delete(uid)

    def delete(self, match_id: int) -> None:
        uid = self.uid(match_id)
        if self.claims.is_taken(uid):
            raise RecordsError(f"Match {match_id} is being played. Start a new match or stop its referee, then delete.")
        self.discard(uid)

    def discard(self, uid: str) -> None:
        self._do(lambda db: db.execute("DELETE FROM matches WHERE uid = ?", [uid]), write=True)
        self.evidence.delete(uid)

    def _records(self, condition: str, value: str) -> list[MatchRecord]:
        query = f"SELECT * FROM matches WHERE {condition}"
        return self._do(lambda db: [rows.read_record(db, row) for row in db.execute(query, [value])])

    def _do(self, work: Callable[[Connection], _Result], *, write: bool = False) -> _Result:
        inode = self._inode()
        try:
            with transaction(self.path, write=write) as db:
                return work(db)
        except DamagedError:
            if inode == self._inode():  # else another referee has seen to it
                self._set_aside()
        with transaction(self.path, write=write) as db:
            return work(db)

    def _inode(self) -> int | None:
        with suppress(OSError):
            return self.path.stat().st_ino
        return None

    def _set_aside(self) -> None:
        """Keep the damaged file under another name, and copy every match that can still be read into a new one."""
        aside = self.path.with_name(f"matches.damaged-{datetime.now():%Y%m%d-%H%M%S-%f}.sqlite")
        try:
            self.path.rename(aside)
        except OSError as error:
            raise RecordsError(f"{self.path} is damaged, and can't be set aside: {error.strerror}. Move it.") from None
        saved = 0
        with transaction(self.path, write=True) as db:
            for match, record in _salvage(aside):
                db.execute("DELETE FROM sqlite_sequence")  # so that the match keeps its number
                db.execute("INSERT INTO sqlite_sequence VALUES ('matches', ?)", [match["id"] - 1])
                rows.write_record(db, record, closed=bool(match["closed"]))
                saved += 1
        log.warning("The records were damaged. The file is kept as %s; %d matches were saved from it.", aside, saved)


def _find(db: Connection, match_id: int) -> Row:
    found: Row | None = db.execute("SELECT * FROM matches WHERE id = ?", [min(match_id, HIGHEST_ID)]).fetchone()
    if found is None:
        raise NoSuchMatchError(f"There is no match {match_id}. See: referee matches list")
    return found


def _salvage(path: Path) -> Iterator[tuple[Row, MatchRecord]]:
    """Each by its id, since a scan would stop at the first bad page."""
    last_id = 0
    with suppress(RecordsError), transaction(path) as db:
        (last_id,) = db.execute("SELECT coalesce(max(seq), 0) FROM sqlite_sequence").fetchone()
    for match_id in range(1, min(last_id, 10**6) + 1):
        with suppress(RecordsError), transaction(path) as db:
            match = _find(db, match_id)
            record = rows.read_record(db, match)
            if match["counted"]:
                yield match, record
