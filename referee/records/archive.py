"""All the matches in one folder. Any number of threads and referees may use it at once."""

from __future__ import annotations

import copy
import logging
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path
from sqlite3 import Connection

from referee import clock
from referee.lists.log import ListLog
from referee.log_file import Nameless
from referee.records import deleting, good_copy, queries, roster, rows, sweeping
from referee.records.checkpoints import write_checkpoints
from referee.records.claims import Claims
from referee.records.database import ROOM_OR_RIGHTS, Database, RecordsError, require_whole
from referee.records.events import NO_EVENT, Event, Events, in_use
from referee.records.evidence import ClipStore, EvidenceStore
from referee.records.flights import Flights
from referee.records.folder import DataFolder
from referee.records.list_log import read_list
from referee.records.locks import locked
from referee.records.queries import HIGHEST_ID, Check, find
from referee.records.record import LogStep, MatchRecord, MatchSummary, Origin
from referee.records.rejudging import supersede
from referee.records.spool import Spool
from referee.records.standings import Standing, read_standings
from referee.records.stored_round import RoundRecord, present_seating, read_stored_round
from referee.settings import Settings
from referee.sheet import Player, Rename, Respelt, Undo
from referee.sheet.corrections import Afterthought
from referee.words import Message, Sentences, Words, reason

log = logging.getLogger(__name__)

PAGE = 20
_UPKEEP_S = 60.0  # how long to wait for another command's
_CHECKED_WITHIN = timedelta(hours=12)  # after that, a result is checked in the history


class Archive:
    """The records of one data folder: its database, pictures and spool. Every method may raise `RecordsError`."""

    def __init__(
        self, folder: Path, evidence_mb: float = Settings.evidence_mb, clips_mb: float = Settings.clips_mb
    ) -> None:
        self.folder = DataFolder(folder)
        self.path = self.folder.database
        self.database = Database(self.path, self._mend)
        self.evidence = EvidenceStore(self.folder.evidence, evidence_mb)
        self.clips = ClipStore(folder / "clips", clips_mb)
        self.flights = Flights(folder / "flights")
        self.claims = Claims(self.folder.claims)
        self.spool = Spool(folder / "spool")
        self.event: str | None = None  # the uid of the only one that is listed and counted
        self._losses: list[Words] = []  # shared with its narrowed copies

    @property
    def events(self) -> Events:
        return Events(self.database)

    @property
    def roster(self) -> roster.Roster:
        return roster.Roster(self.database, self.event or NO_EVENT)

    def within(self, event: str | None) -> Archive:
        """Gives the same archive with that event's players, listings and standings.

        None lists and counts everything.
        """
        narrowed = copy.copy(self)
        narrowed.event = event
        return narrowed

    @property
    def revision(self) -> int:
        """A number that changes whenever anyone writes."""
        with suppress(OSError):
            return self.path.stat().st_mtime_ns // 1000
        return 0

    @property
    def loss(self) -> Words | None:
        """What the last mending in this process could not save, in words that name nobody."""
        return self._losses[-1] if self._losses else None

    def waiting(self, busy_s: float) -> Archive:
        """Gives the same archive, which waits no longer than this for another program to let go of the file."""
        hasty = copy.copy(self)
        hasty.database = replace(self.database, busy_s=busy_s)
        return hasty

    def tidy(self) -> None:
        """Check the records, and finish all that was cut off. Each command begins so. What fails waits for the next."""
        if not os.path.isdir(self.folder.path):
            return
        self.spool.take_in(self.database, self.claims.is_taken)
        with _failure_noted(), self.upkeep(wait_s=0):
            self.database.read(require_whole)
            good_copy.set_aside_if_ahead(self.database)
            deleting.finish_deletions(self)
            sweeping.sweep(self)
            if self.folder.waiting_imports():
                from referee.records.importing import finish_imports  # noqa: PLC0415 (it is slow to load)

                finish_imports(self)

    def keep_good_copy(self) -> None:
        """Bring the good copy up to date, if that can be done now. It may take seconds."""
        if not good_copy.is_up_to_date(self.folder):
            with _failure_noted(), self.upkeep(wait_s=0):
                pass

    @contextmanager
    def upkeep(self, wait_s: float = _UPKEEP_S) -> Iterator[None]:
        """Keep all other deleting, importing, sweeping and copying out, and make the good copy afresh at the end."""
        try:
            with locked(self.folder.claims / ".upkeep", wait_s):
                try:
                    yield
                finally:
                    with _failure_noted():
                        good_copy.refresh(self.database)
        except TimeoutError:
            raise RecordsError(Message("Another command is tidying the records. Try again when it is done.")) from None
        except (RecordsError, OSError) as error:
            words = reason(error)
            if isinstance(error, OSError):
                failure = Message(
                    "The files in {folder} can't be changed: {cause}.", folder=self.folder.path, cause=error.strerror
                )
                words = Sentences(failure, ROOM_OR_RIGHTS)
            if self.folder.has_unfinished_work:
                words = Sentences(words, Message("The next command then finishes what has been begun."))
            raise RecordsError(words) from None

    def save(self, record: MatchRecord, *, closed: bool | None = False, players: Iterable[Player] = ()) -> int:
        """Stores a match and gives its id.

        `players` are its own as they were last spelt, if its log has them otherwise.
        """

        def write(db: Connection) -> int:
            for player in players:
                roster.enrol(db, record.origin.event, player)
            return rows.write_record(db, record, closed=closed)

        return self.database.write(write)

    def load(self, match_id: int) -> MatchRecord:
        return self.database.read(lambda db: rows.read_record(db, find(db, match_id)))

    def load_last_rounds(self, match_id: int) -> MatchRecord:
        return self.database.read(lambda db: rows.read_last_rounds(db, find(db, match_id)))

    def steps(self, record: MatchRecord) -> Iterator[LogStep]:
        """Goes through a match's lines, told with the names as they are now spelt."""
        return record.steps(self.database.read(lambda db: present_seating(db, record)))

    def _load_to_amend(self, match_id: int) -> MatchRecord:
        """Loads a match's last rounds, and adds a line for any name that has been respelt since."""
        record = self.load_last_rounds(match_id)
        teams = self.within(record.origin.event).roster.present_teams(record.sheet.lineup.teams)
        return record if teams == record.sheet.lineup.teams else record.amended(Respelt(teams))

    def round(self, match_id: int, number: int) -> RoundRecord:
        """Loads one round of a match. The cost does not grow with the match, once that has checkpoints."""
        stored = self.database.read(lambda db: read_stored_round(db, find(db, match_id), number))
        if stored.latest.checkpoints and not stored.latest.skipped:
            with suppress(RecordsError):  # a read-only disk is only slower
                self.database.write(lambda db: _add_checkpoints(db, match_id, stored.latest))
        return stored

    def summary(self, match_id: int) -> MatchSummary:
        return self.database.read(lambda db: rows.read_summary(db, find(db, match_id)))

    def uid(self, match_id: int) -> str:
        return str(self.database.read(lambda db: find(db, match_id)["uid"]))

    def event_of(self, match_id: int) -> str:
        return str(self.database.read(lambda db: find(db, match_id)["event"]))

    def list_log(self, keeper: str) -> ListLog:
        return self.database.read(lambda db: read_list(db, keeper))

    def id_of(self, uid: str) -> int | None:
        return self.database.read(lambda db: queries.id_of(db, uid))

    def has(self, uid: str) -> bool:
        """Say whether a match or an event is on record."""
        return self.database.read(lambda db: queries.has(db, uid))

    def page(self, before: int = HIGHEST_ID, count: int = PAGE) -> list[MatchSummary]:
        return self.database.read(lambda db: queries.page(db, self.event, before, count))

    def summaries(self) -> Iterator[MatchSummary]:
        """Yields each match, the latest first. It reads page by page, so that a slow reader never holds the file."""
        page = self.page()
        while page:
            yield from page
            page = self.page(page[-1].id, 10 * PAGE)

    def match_ids(self) -> list[int]:
        """Gives the ids of the matches that are listed, in the order of recording."""
        return self.database.read(lambda db: queries.match_ids(db, self.event))

    def checks(self) -> list[Check]:
        """Give the latest results that want checking, of what has lately been played before a camera."""
        since = rows.stamp(clock.now() - _CHECKED_WITHIN)
        return self.database.read(lambda db: queries.checks(db, self.event or NO_EVENT, since))

    def standings(self, since: datetime | None = None) -> list[Standing]:
        return self.database.read(lambda db: read_standings(db, self.event, rows.stamp(since) if since else ""))

    def with_uid(self, uid: str) -> MatchRecord | None:
        return self.database.read(lambda db: queries.with_uid(db, uid, rows.read_record))

    def of_film(self, identity: str) -> dict[int, MatchRecord]:
        return self.database.read(lambda db: queries.of_film(db, self.event or NO_EVENT, identity))

    def judgings_of(self, identity: str) -> set[str]:
        """Gives the uids of a film's matches, whether or not they count."""
        query = "SELECT uid FROM matches WHERE identity = ?"
        return self.database.read(lambda db: {uid for (uid,) in db.execute(query, [identity])})

    def cut_off(self, identity: str) -> list[MatchRecord]:
        return self.database.read(lambda db: queries.cut_off(db, identity))

    def has_judged(self, origin: Origin) -> bool:
        return self.database.read(lambda db: rows.is_judged_already(db, origin))

    def amend(self, match_id: int, afterthought: Afterthought | Undo) -> MatchRecord:
        """Adds a correction to the log of a match that is not being played. Raises `RefusedError` too."""
        uid = self.load_last_rounds(match_id).uid  # before the claim, which a mending would take for a referee's
        if not self.claims.take(uid):
            raise RecordsError(
                Message(
                    "Match {number} is being played. Put it right on its dashboard, or once it is over.",
                    number=match_id,
                )
            )
        try:
            record = self._load_to_amend(match_id)
            if isinstance(afterthought, Rename):
                players = self.within(record.origin.event).roster
                players.take_capitals(afterthought.teams, record.sheet.lineup.teams)
                rename = replace(afterthought, teams=players.known(afterthought.teams))
                says_nothing_of_sides = not (rename.first or rename.afresh)
                afterthought = record.sheet.renaming(rename.teams) if says_nothing_of_sides else rename
            record = record.amended(afterthought)
            self.save(record, closed=None)
        finally:
            self.claims.release(uid)
        return record

    def supersede(self, film: Origin, *, renames: bool = True) -> None:
        """Lets this run's matches of a film, now judged to its end, take the place of any from earlier runs."""
        for uid in self.database.write(lambda db: supersede(db, film, renames=renames)):
            self._delete_pictures(uid)

    def delete(self, *match_ids: int) -> None:
        """Delete these matches with all that is theirs, or none of them. It may take seconds."""
        uids = {match_id: self.uid(match_id) for match_id in match_ids}
        for match_id, uid in uids.items():
            if not self.summary(match_id).winner and self.claims.is_taken(uid):
                raise RecordsError(
                    Message(
                        "Match {number} is being played. Start a new match or stop its referee, then delete.",
                        number=match_id,
                    )
                )
        with self.upkeep():
            deleting.delete(self, uids.values())

    def delete_event(self, event: Event) -> None:
        """Delete an event with its players, its list, its matches and all that is theirs. It may take seconds."""
        if any(claim.startswith(event.uid) for claim in self.claims.taken()):
            raise in_use(event)
        with self.upkeep():
            deleting.delete(self, [event.uid])

    def discard(self, uid: str) -> None:
        """Drop a match that is only the referee's own unfinished work."""
        self.database.write(lambda db: rows.delete_match(db, uid))
        self._delete_pictures(uid)
        self.spool.delete(uid)
        self.keep_good_copy()

    def _delete_pictures(self, uid: str) -> None:
        self.evidence.delete(uid)
        self.clips.delete(uid)

    def _mend(self) -> None:
        from referee.records.mending import MENDED, mend  # noqa: PLC0415 (it needs the judge, which a listing does not)

        told, loss = mend(self)
        log.warning("%s", Nameless(f"{told} {loss}" if loss else told))
        if loss:
            self._losses.append(Sentences(MENDED, loss))


@contextmanager
def _failure_noted() -> Iterator[None]:
    """Only logs a failure of upkeep, since whoever next needs the records is told why they can't be used."""
    try:
        yield
    except (RecordsError, OSError):
        log.info("The upkeep of the records has to wait.", exc_info=True)


def _add_checkpoints(db: Connection, match_id: int, record: MatchRecord) -> None:
    if find(db, match_id)["uid"] == record.uid:
        write_checkpoints(db, match_id, record.checkpoints, record.former_results)
