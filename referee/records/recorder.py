"""Writes each call down before anyone hears it. What can't be written is kept, and tried again."""

from __future__ import annotations

import hashlib
import logging
import os
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from referee.records.archive import Archive
from referee.records.capture import EvidenceCapture
from referee.records.database import BUSY_S, RecordsError
from referee.records.record import MatchRecord, Origin
from referee.records.rows import KEPT_ROUNDS, LostLinesError
from referee.sheet import Foul, Joined, MatchStart, Move, Pop, Resumed, RoundEnd, Scoresheet
from referee.sheet.lines import Line
from referee.watching import Report
from vision.sources.source import Source

log = logging.getLogger(__name__)

# After this long, whoever is at the board has come for a new game.
TAKEN_UP_WITHIN = timedelta(hours=12)
_RETRY_S = 10.0
_BUSY_S = 0.25  # a call waits this long for the database, once. Then it goes to the spool.
_SPOOLED = "The calls are being kept aside, and will be recorded later."


class Recorder:
    def __init__(self, archive: Archive, source: Source, flags: str = "") -> None:
        """`flags` tells one command from another, so that the same one, run again, can be known."""
        self.archive, self._capture = archive, EvidenceCapture()
        self._flags = hashlib.sha256(os.fsencode(flags)).hexdigest()[:8]
        self.origin = Origin(short_name(source), source.identity, source.live, f"{_new_uid()}-{self._flags}")
        self.record: MatchRecord | None = None
        self._ended: list[MatchRecord] = []  # earlier matches whose last lines are not on the disk yet
        self._tried_at = 0.0
        # By uid: how many lines are in the database or the spool, and one more for a closing.
        self._safe_lines: dict[str, int] = {}
        self._won_on_disk: str | None = None  # the uid of a match that may be deleted under us
        self.match_id: int | None = None
        self.trouble: str | None = None  # why calls are not being recorded

    def take_up(self, suits: Callable[[Scoresheet], bool], *, new: bool = False) -> Scoresheet | None:
        """Go on with a match that was cut off: this camera's, or else any, since the camera may have been changed."""
        with suppress(RecordsError):  # the first call will tell of it
            has_its_own = False
            for record in self.archive.cut_off(self.origin.identity):
                own, recent = record.origin.identity == self.origin.identity, _is_recent(record)
                wanted = not new and (record.origin.run.endswith(f"-{self._flags}") or suits(record.sheet))
                taken = recent and wanted and self.record is None and (own or not has_its_own)
                if not ((taken or own or not recent) and self.archive.claims.take(record.uid)):
                    continue
                has_its_own |= own and recent
                if taken:
                    self.record, self.origin = record, replace(self.origin, run=record.origin.run)
                else:
                    self._ended.append(record)
                self._safe_lines[record.uid] = record.line_count
        self._save()
        return self.record.sheet if self.record else None

    def use(self, source: Source) -> None:
        """For the matches to come."""
        self.origin = replace(self.origin, name=short_name(source), identity=source.identity)

    def show(self, report: Report) -> None:
        called = [(self._add(line), line) for line in report.lines]
        if called or (self.trouble and time.monotonic() - self._tried_at > _RETRY_S):
            self._save(0 if self.trouble else _BUSY_S)
        if self.archive.evidence.wanted:
            if self.match_id and not self.trouble:
                self._keep_evidence(report, [record for record, line in called if _is_play(line)])
            self._capture.follow(report)

    def close(self, *, finished: bool, renames: bool = True) -> None:
        """Unless `finished`, a camera's match is left to be taken up, and a film's replaces no earlier judging.

        `renames` says that the names were given for this film, and so outweigh those of an earlier judging.
        """
        record = self.record
        if record and (finished or not self.origin.live):
            self._ended, self.record = [*self._ended, record], None
        self._save()
        for unclosed in filter(None, (record, *self._ended)):
            self.archive.claims.release(unclosed.uid)
        if record and finished and not self.origin.live and not self.trouble:
            with suppress(RecordsError):  # the earlier judging stands
                self.archive.supersede(self.origin, renames=renames)

    def _add(self, line: Line) -> MatchRecord:
        if self.record and not isinstance(line.entry, MatchStart):
            self.record = self.record.after(line)
        else:
            self._ended += [self.record] if self.record else []
            self.record, self.match_id = MatchRecord.of(_new_uid(), self.origin, [line]), None
            if self.origin.live:
                self.archive.claims.take(self.record.uid)
        return self.record

    def _save(self, busy_s: float = BUSY_S) -> None:
        self._tried_at, archive = time.monotonic(), self.archive.waiting(busy_s)
        try:
            try:
                self._write_all(archive)
            except LostLinesError:
                self._ended = list(map(self._mended, self._ended))
                self.record = self.record and self._mended(self.record)
                self._write_all(archive)
        except RecordsError as error:
            outlook = _SPOOLED if self._spool() else "The match is not being recorded, but refereeing goes on."
            if not self.trouble:
                log.warning("%s %s", outlook, error)
            self.trouble = str(error)
        else:
            if self.trouble:
                log.warning("The match is being recorded again, with nothing missing.")
            self.trouble = None

    def _write_all(self, archive: Archive) -> None:
        while self._ended:
            self._close_match(archive, self._ended[0])
            del self._ended[0]
        if self.record:
            self.match_id = self._write(archive, self.record)
            self.record = self.record.last_rounds(KEPT_ROUNDS)

    def _mended(self, record: MatchRecord) -> MatchRecord:
        if not record.skipped:
            return record
        whole = self.archive.mended(record)
        self.archive.discard(record.uid)
        self.archive.claims.release(record.uid)
        self.archive.claims.take(whole.uid)
        return whole

    def _spool(self) -> bool:
        try:
            for record in filter(None, (*self._ended, self.record)):
                safe, closed = self._safe_lines.get(record.uid, 0), record is not self.record
                if safe < record.line_count + closed and _has_play(record):
                    self.archive.spool.add(record, safe, closed=closed)
                    self._safe_lines[record.uid] = record.line_count + closed
        except OSError:
            return False
        return True

    def _write(self, archive: Archive, record: MatchRecord, *, closed: bool = False) -> int | None:
        """A won match that has been deleted stays deleted."""
        won = record.uid if record.sheet.match.winner else None
        if won and won == self._won_on_disk and not archive.summaries_of([won]):
            return None
        match_id = archive.save(record, closed=closed)
        self._safe_lines[record.uid] = record.line_count
        if self.trouble:
            archive.spool.delete(record.uid)
        self._won_on_disk = won
        return match_id

    def _close_match(self, archive: Archive, record: MatchRecord) -> None:
        if _has_play(record):
            self._write(archive, record, closed=True)
        else:
            archive.discard(record.uid)
        archive.claims.release(record.uid)
        self._safe_lines.pop(record.uid, None)

    def _keep_evidence(self, report: Report, records: list[MatchRecord]) -> None:
        """Each record ends with a call that the pictures show."""
        with suppress(OSError):  # the disk is nearly full, and moves come first
            for moment, jpeg in self._capture.pictures(report).items() if records else ():
                for record in records:
                    self.archive.evidence.save(record.uid, record.line_count, moment, jpeg)


def short_name(source: Source) -> str:
    """A film's folder is nobody's business."""
    name = source.name if source.live else os.path.basename(os.path.abspath(source.name))
    return os.fsencode(name).decode(errors="replace")


def public_name(name: str) -> str:
    """With a network camera's address, a spectator could see its pictures."""
    return "A network camera" if "://" in name else name


def _is_recent(record: MatchRecord) -> bool:
    return datetime.now(UTC) - record.lines[-1].at < TAKEN_UP_WITHIN


def _has_play(record: MatchRecord) -> bool:
    return bool(record.skipped) or any(map(_is_play, record.lines))


def _is_play(line: Line) -> bool:
    return isinstance(line.entry, Joined | Move | Pop | Foul | Resumed | RoundEnd)


def _new_uid() -> str:
    return os.urandom(16).hex()
