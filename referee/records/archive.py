"""All the matches in one folder. Any number of threads and referees may use it at once."""

from __future__ import annotations

import copy
import json
import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from sqlite3 import Connection, Row
from typing import TypeVar

from referee.records import rows
from referee.records.checkpoints import write_checkpoints
from referee.records.claims import Claims
from referee.records.database import BUSY_S, DamagedError, NoSuchMatchError, RecordsError, transaction
from referee.records.evidence import EvidenceStore
from referee.records.flights import Flights
from referee.records.record import MatchRecord, MatchSummary, Origin
from referee.records.rejudging import supersede
from referee.records.spool import Spool
from referee.records.standings import Standing, read_standings
from referee.records.stored_round import StoredRound, read_stored_round
from referee.settings import Settings
from referee.sheet.corrections import Afterthought

log = logging.getLogger(__name__)
_Result = TypeVar("_Result")

PAGE = 20
HIGHEST_ID = 2**63 - 1


class Archive:
    """Every method may raise `RecordsError`."""

    def __init__(self, folder: Path, evidence_mb: float = Settings.evidence_mb) -> None:
        self.path = folder / "matches.sqlite"
        self.evidence = EvidenceStore(folder / "evidence", evidence_mb)
        self.flights = Flights(folder / "flights")
        self.claims = Claims(folder / "claims")
        self.spool = Spool(folder / "spool")
        self._busy_s = BUSY_S

    def waiting(self, busy_s: float) -> Archive:
        """The same archive, which waits no longer than this for another program to let go of the file."""
        hasty = copy.copy(self)
        hasty._busy_s = busy_s
        return hasty

    def take_in_spool(self) -> None:
        """What can't be taken in yet stays for the next time."""
        for uid in self.spool.uids():
            with suppress(RecordsError, OSError, ValueError, LookupError, TypeError):
                if not self.claims.is_taken(uid):
                    if joined := self.spool.joined_to(uid, next(iter(self._records("uid = ?", uid)), None)):
                        self.save(joined[0], closed=joined[1])
                    self.spool.delete(uid)

    def save(self, record: MatchRecord, *, closed: bool | None = False) -> int:
        return self._do(lambda db: rows.write_record(db, record, closed=closed), write=True)

    def load(self, match_id: int) -> MatchRecord:
        return self._do(lambda db: rows.read_record(db, _find(db, match_id)))

    def load_last_rounds(self, match_id: int) -> MatchRecord:
        return self._do(lambda db: rows.read_last_rounds(db, _find(db, match_id)))

    def round(self, match_id: int, number: int) -> StoredRound:
        """Its cost does not grow with the match, once that has checkpoints."""
        stored = self._do(lambda db: read_stored_round(db, _find(db, match_id), number))
        if stored.latest.checkpoints and not stored.latest.skipped:
            with suppress(RecordsError):  # a read-only disk is only slower
                self._do(lambda db: _add_checkpoints(db, match_id, stored.latest), write=True)
        return stored

    def mended(self, record: MatchRecord) -> MatchRecord:
        """Whole again, under a new uid, after a `LostLinesError`."""
        from referee.records.rescue import mend  # noqa: PLC0415 (as below)

        return mend(record, max(self.path.parent.glob("matches.damaged-*.sqlite"), default=self.path))

    def summary(self, match_id: int) -> MatchSummary:
        return self._do(lambda db: rows.read_summary(db, _find(db, match_id)))

    def uid(self, match_id: int) -> str:
        return str(self._do(lambda db: _find(db, match_id)["uid"]))

    def page(self, before: int = HIGHEST_ID, count: int = PAGE) -> list[MatchSummary]:
        """The latest played first, from the match before the one with this id."""
        date = "coalesce((SELECT started_at FROM matches WHERE id >= :before ORDER BY id LIMIT 1), 'z')"
        query = f"""SELECT * FROM matches WHERE (started_at, id) < ({date}, :before) AND {rows.LISTED}
            ORDER BY started_at DESC, id DESC LIMIT :count"""
        values = {"before": before, "count": count}
        return self._do(lambda db: [rows.read_summary(db, row) for row in db.execute(query, values)])

    def summaries(self) -> Iterator[MatchSummary]:
        """Page by page, so that a slow reader never holds the file."""
        page = self.page()
        while page:
            yield from page
            page = self.page(page[-1].id, 10 * PAGE)

    def standings(self, since: datetime | None = None) -> list[Standing]:
        return self._do(lambda db: read_standings(db, rows.stamp(since) if since else ""))

    def with_uid(self, uid: str) -> MatchRecord | None:
        return next(iter(self._records("uid = ?", uid, whole=True)), None)

    def of_film(self, identity: str) -> dict[int, MatchRecord]:
        """The matches that count, by id."""
        query = f"SELECT * FROM matches WHERE identity = ? AND {rows.LISTED} ORDER BY id"
        return self._do(lambda db: {row["id"]: rows.read_record(db, row) for row in db.execute(query, [identity])})

    def summaries_of(self, uids: Iterable[str]) -> dict[str, MatchSummary]:
        """Those that are on record, by uid."""
        query, values = "SELECT * FROM matches WHERE uid IN (SELECT value FROM json_each(?))", [json.dumps([*uids])]
        return self._do(lambda db: {row["uid"]: rows.read_summary(db, row) for row in db.execute(query, values)})

    def cut_off(self, identity: str) -> list[MatchRecord]:
        """The last rounds of a few matches that no referee has closed: this camera's first, then the newest first."""
        return self._records("live AND NOT closed ORDER BY identity = ? DESC, id DESC LIMIT 4", identity)

    def has_judged(self, origin: Origin) -> bool:
        return self._do(lambda db: rows.is_judged_already(db, origin))

    def amend(self, match_id: int, afterthought: Afterthought) -> MatchRecord:
        """Adds it to its log. Raises `RefusedError` too."""
        uid = self.uid(match_id)
        if not self.claims.take(uid):
            raise RecordsError(f"Match {match_id} is being played. Put it right on its dashboard, or once it is over.")
        try:
            record = self.load_last_rounds(match_id).amended(afterthought)
            self.save(record, closed=None)
        finally:
            self.claims.release(uid)
        return record

    def supersede(self, film: Origin, *, renames: bool = True) -> None:
        """A film has been judged to its end, so this run's matches take the place of any from earlier runs."""
        for uid in self._do(lambda db: supersede(db, film, renames=renames), write=True):
            self.evidence.delete(uid)

    def delete(self, match_id: int) -> None:
        uid = self.uid(match_id)
        if not self.summary(match_id).winner and self.claims.is_taken(uid):
            raise RecordsError(f"Match {match_id} is being played. Start a new match or stop its referee, then delete.")
        self.discard(uid)
        self.flights.delete(uid)

    @property
    def revision(self) -> int:
        """It changes whenever anyone writes."""
        with suppress(OSError):
            return self.path.stat().st_mtime_ns // 1000
        return 0

    def discard(self, uid: str) -> None:
        self._do(lambda db: db.execute("DELETE FROM matches WHERE uid = ?", [uid]), write=True)
        self.evidence.delete(uid)
        self.spool.delete(uid)

    def _records(self, condition: str, value: str, *, whole: bool = False) -> list[MatchRecord]:
        read = rows.read_record if whole else rows.read_last_rounds
        query = f"SELECT * FROM matches WHERE {condition}"
        return self._do(lambda db: [read(db, row) for row in db.execute(query, [value])])

    def _do(self, work: Callable[[Connection], _Result], *, write: bool = False) -> _Result:
        inode = self._inode()
        try:
            with transaction(self.path, write=write, busy_s=self._busy_s) as db:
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
        from referee.records.rescue import rescue  # noqa: PLC0415 (it needs the judge, which a listing does not)

        saved = 0
        with transaction(self.path, write=True) as db:
            for match_id, record, closed in rescue(aside, self.claims.is_taken):
                rows.write_record(db, record, closed=closed, as_id=match_id)
                saved += 1
        log.warning("The records were damaged. The file is kept as %s; %d matches were saved from it.", aside, saved)


def _add_checkpoints(db: Connection, match_id: int, record: MatchRecord) -> None:
    if _find(db, match_id)["uid"] == record.uid:
        write_checkpoints(db, match_id, record.checkpoints, record.former_results)


def _find(db: Connection, match_id: int) -> Row:
    found: Row | None = db.execute("SELECT * FROM matches WHERE id = ?", [min(match_id, HIGHEST_ID)]).fetchone()
    if found is None:
        raise NoSuchMatchError(f"There is no match {match_id}. See: referee matches list")
    return found
