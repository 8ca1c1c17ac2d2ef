"""Writes each call down before anyone hears it. What can't be written is kept, and tried again."""

from __future__ import annotations

import logging
import os
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from referee.records.archive import Archive
from referee.records.database import RecordsError
from referee.records.record import MatchRecord, Origin
from referee.records.witness import Witness
from referee.sheet import Foul, Joined, MatchStart, Move, Pop, Resumed, RoundEnd, Scoresheet
from referee.sheet.lines import Line
from referee.watching import Report
from vision.sources.source import Source

log = logging.getLogger(__name__)

# After this long, whoever is at the frame has come for a new game.
TAKEN_UP_WITHIN = timedelta(hours=12)
_RETRY_S = 10.0


class Recorder:
    def __init__(self, archive: Archive, source: Source) -> None:
        self.archive, self._witness = archive, Witness()
        self._origin = Origin(short_name(source), source.identity, source.live, _new_uid())
        self._record: MatchRecord | None = None
        self._ended: list[MatchRecord] = []  # earlier matches whose last lines are not on the disk yet
        self._tried_at = 0.0
        self.match_id: int | None = None
        self.trouble: str | None = None  # why calls are not being recorded

    def take_up(self, suits: Callable[[Scoresheet], bool]) -> Scoresheet | None:
        """Go on with the match that a power cut left unfinished on this camera, if there is one."""
        with suppress(RecordsError):  # the first call will tell of it
            for record in self.archive.cut_off(self._origin.identity):
                if not self.archive.claims.take(record.uid):
                    continue
                recent = datetime.now(UTC) - record.lines[-1].at < TAKEN_UP_WITHIN
                if self._record is None and recent and suits(record.sheet):
                    self._record = record
                else:
                    self._ended.append(record)
        self._save()
        return self._record.sheet if self._record else None

    def show(self, report: Report) -> None:
        called = [(self._add(line), line) for line in report.lines]
        if called or (self.trouble and time.monotonic() - self._tried_at > _RETRY_S):
            self._save()
        if self.archive.evidence.wanted:
            if not self.trouble:
                self._keep_evidence(report, [record for record, line in called if _is_play(line)])
            self._witness.follow(report)

    def close(self, *, finished: bool) -> None:
        """Unless `finished`, a camera's match is left to be taken up, and a film's replaces no earlier judging."""
        record = self._record
        goes_on = record and not record.sheet.match.winner and (record.sheet.under_way or record.sheet.first_to)
        if record and (finished or not (self._origin.live and goes_on)):
            self._ended, self._record = [*self._ended, record], None
        self._save()
        if record:
            self.archive.claims.release(record.uid)
        if record and finished and not self._origin.live and not self.trouble:
            with suppress(RecordsError):  # the earlier judging stands
                self.archive.supersede(self._origin)

    def _add(self, line: Line) -> MatchRecord:
        if self._record and not isinstance(line.entry, MatchStart):
            self._record = self._record.after(line)
        else:
            self._ended += [self._record] if self._record else []
            self._record, self.match_id = MatchRecord.of(_new_uid(), self._origin, [line]), None
            if self._origin.live:
                self.archive.claims.take(self._record.uid)
        return self._record

    def _save(self) -> None:
        self._tried_at = time.monotonic()
        try:
            while self._ended:
                self._close_match(self._ended[0])
                del self._ended[0]
            if self._record:
                self.match_id = self.archive.save(self._record)
        except RecordsError as error:
            if not self.trouble:
                log.warning("The match is not being recorded, but refereeing goes on. %s", error)
            self.trouble = str(error)
        else:
            if self.trouble:
                log.warning("The match is being recorded again, with nothing missing.")
            self.trouble = None

    def _close_match(self, record: MatchRecord) -> None:
        if any(map(_is_play, record.lines)):
            self.archive.save(record, closed=True)
        else:
            self.archive.discard(record.uid)
        self.archive.claims.release(record.uid)

    def _keep_evidence(self, report: Report, records: list[MatchRecord]) -> None:
        """Each record ends with a call that the pictures show."""
        with suppress(OSError):  # the disk is nearly full, and moves come first
            for moment, jpeg in self._witness.pictures(report).items() if records else ():
                for record in records:
                    self.archive.evidence.save(record.uid, len(record.lines), moment, jpeg)


def short_name(source: Source) -> str:
    """A film's folder is nobody's business."""
    name = source.name if source.live else os.path.basename(os.path.abspath(source.name))
    return os.fsencode(name).decode(errors="replace")


def _is_play(line: Line) -> bool:
    return isinstance(line.entry, Joined | Move | Pop | Foul | Resumed | RoundEnd)


def _new_uid() -> str:
    return os.urandom(16).hex()
