"""What a referee has still to write: in one transaction if the database will take it, and else to the spool."""

from __future__ import annotations

import json
import logging
import tempfile
from sqlite3 import Connection

from referee.lists.log import ListLog
from referee.log_file import Nameless
from referee.records import queries, rows
from referee.records.archive import Archive
from referee.records.database import BUSY_S, RecordsError
from referee.records.events import NO_EVENT
from referee.records.list_log import clear_ended_lists, write_list
from referee.records.record import MatchRecord
from referee.records.rows import KEPT_ROUNDS, LostLinesError
from referee.words import Words, reason

log = logging.getLogger(__name__)

_SPOOLED = "The calls are being kept aside, and will be recorded later."
_UNRECORDED = "The match is not being recorded, but refereeing goes on."


class Backlog:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self.record: MatchRecord | None = None
        self.ended: list[MatchRecord] = []  # earlier matches whose last lines are not on the disk yet
        self.list_log: ListLog = ()
        self.list_keeper: str | None = None  # without one, as for a film in no event, the list is not stored
        self.event = NO_EVENT  # the one that the referee is in, which can't be deleted meanwhile
        self.match_id: int | None = None
        self.trouble: Words | None = None  # why calls are not being recorded
        self._outlook = ""
        # By uid: how many lines are in the database or the spool, and one more for a closing.
        self._safe_lines: dict[str, int] = {}
        self._spooled_list: ListLog = ()
        self._won_on_disk: str | None = None  # the uid of a match that may be deleted under us

    def note_stored(self, record: MatchRecord) -> None:
        self._safe_lines[record.uid] = record.line_count

    def save(self, busy_s: float = BUSY_S) -> None:
        """Writes all that is waiting to the database, or else to the spool. It raises nothing, but sets `trouble`."""
        try:
            try:
                self._write(busy_s)
            except LostLinesError:
                self.ended = list(map(self._mended, self.ended))
                self.record = self.record and self._mended(self.record)
                self._write(busy_s)
        except RecordsError as error:
            outlook = _SPOOLED if self._spool() else _UNRECORDED
            if outlook != self._outlook:
                log.warning("%s %s", Nameless(outlook), Nameless(error))
            self.trouble = reason(error)
            self._outlook = outlook
        else:
            if self.trouble:
                log.warning("The match is being recorded again, with nothing missing.")
            self.trouble = None
            self._outlook = ""

    def leave_elsewhere(self) -> None:
        """Writes whatever the data folder would not take into a file that can be imported, as the run ends."""
        from referee.records.transfer import export_of  # noqa: PLC0415 (start-up is much of a short film)

        unsafe = [each for each in self._records() if each.has_play and self._safe(each) < each.line_count]
        if not unsafe:
            return
        try:
            whole = [*map(self._whole, unsafe)]
            with tempfile.NamedTemporaryFile("w", prefix="referee-", suffix=".json", delete=False) as file:
                json.dump(export_of(whole), file)
        except OSError:
            log.warning("The last calls could not be recorded anywhere, and are lost. %s", Nameless(self.trouble))
        else:
            cure = Nameless(f"referee matches import {file.name}")
            log.warning("The last calls were not recorded. To add them, run: %s", cure)

    def _records(self) -> list[MatchRecord]:
        return [*self.ended, self.record] if self.record else self.ended

    def _safe(self, record: MatchRecord) -> int:
        return self._safe_lines.get(record.uid, 0)

    def _write(self, busy_s: float) -> None:
        if not self._records():
            return
        archive = self._archive
        match_id = archive.waiting(busy_s).database.write(self._write_in)
        for record in self._records() if self.trouble else ():
            archive.spool.delete(record.uid)
        if self.trouble and self.list_keeper:
            archive.spool.delete_list(self.list_keeper)
        for record in self.ended:
            archive.claims.release(record.uid)
            self._safe_lines.pop(record.uid, None)
        self.ended = []
        if self.record:
            self.match_id = match_id
            self._won_on_disk = self.record.uid if self.record.sheet.match.winner else None
            self.note_stored(self.record)
            self.record = self.record.last_rounds(KEPT_ROUNDS)

    def _write_in(self, db: Connection) -> int | None:
        """Writes the matches and the list in one transaction, and gives the id of the match in play."""
        for record in self.ended:
            if record.has_play:
                self._write_match(db, record, closed=True)
            else:
                rows.delete_match(db, record.uid)
        match_id = self._write_match(db, self.record, closed=False) if self.record else None
        if self.list_keeper:
            write_list(db, self.list_keeper, self.list_log)
        if any(record.origin.live for record in self.ended):
            clear_ended_lists(db)
        return match_id

    def _write_match(self, db: Connection, record: MatchRecord, *, closed: bool) -> int | None:
        """Writes one match. A won match that has been deleted stays deleted, and so does an event that was left."""
        if (event := record.origin.event) not in (NO_EVENT, self.event) and not queries.has(db, event):
            return None
        if record.uid == self._won_on_disk and record.sheet.match.winner and not queries.id_of(db, record.uid):
            return None
        return rows.write_record(db, record, closed=closed)

    def _spool(self) -> bool:
        spool = self._archive.spool
        try:
            for record in self._records():
                safe = self._safe(record)
                closed = record is not self.record
                if safe < record.line_count + closed:
                    spool.add(record, safe, closed=closed)
                    self._safe_lines[record.uid] = record.line_count + closed
            if self.record and self.list_keeper and self.list_log != self._spooled_list:
                spool.add_list(self.list_keeper, self.list_log)
                self._spooled_list = self.list_log
        except OSError:
            return False
        return True

    def _whole(self, record: MatchRecord) -> MatchRecord:
        """Gives the match with the lines that it had left in the database, as far as those can be read."""
        from referee.records.mending import with_its_start  # noqa: PLC0415 (as in `Archive`)

        return with_its_start(record, self._archive.folder) if record.skipped else record

    def _mended(self, record: MatchRecord) -> MatchRecord:
        if (whole := self._whole(record)) is not record:
            self._archive.discard(record.uid)
            self._archive.claims.release(record.uid)
            self._archive.claims.take(whole.uid)
        return whole
