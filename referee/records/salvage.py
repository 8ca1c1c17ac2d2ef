"""Fills a new database from the remains of a damaged one, and from the good copy where those have gaps.

A round is on record twice: in the log, and in brief in `rounds`. So even with no copy, one page costs only details.
"""

from __future__ import annotations

import itertools
import os
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from sqlite3 import Connection
from typing import TypeVar

from referee.lists.log import ListLog
from referee.records import roster, rows
from referee.records.events import NO_EVENT, Event, add_event
from referee.records.list_log import KEEPERS, parse_list, write_list
from referee.records.rebuilding import rebuilt, stretches_of
from referee.records.record import MatchRecord, Origin
from referee.records.remains import UNREADABLE, MatchHeading, Remains
from referee.rules import Side
from referee.sheet import ColoursSeen, MatchStart, RefusedError, RoundSummary, Scoresheet, Team
from referee.sheet.lines import Line
from referee.sheet.players import REFEREE, player_key

_Item = TypeVar("_Item")

# Guests can list the matches that are in no event, so one whose event is not known must not go there.
_UNFILED = Event("0" * 32, "Matches that have lost their event", datetime.fromtimestamp(0, UTC))


@dataclass
class SalvageTally:
    """What was saved and what was not. Matches are given by their ids."""

    saved: int = 0
    rebuilt: list[int] = field(default_factory=list)
    lost: list[int] = field(default_factory=list)
    cut_lists: int = 0
    lost_titles: int = 0
    # By a rebuilt match's uid: the numbers of the lines that are as they were.
    same_lines: dict[str, set[int]] = field(default_factory=dict)


class Salvage:
    def __init__(self, db: Connection, damaged: Remains, copy: Remains, in_play: Collection[str] = ()) -> None:
        """Prepares to fill `db`.

        `in_play` has the uids of matches whose referees will write again what their logs lack.
        """
        self._db = db
        self._damaged = damaged
        self._copy = copy
        self._in_play = in_play
        self._tally = SalvageTally()

    def save(self, match_ids: Collection[int]) -> SalvageTally:
        """Write those matches, with all events, players and lists."""
        db = self._db
        damaged = self._damaged
        copy = self._copy
        self._save_events()
        for event, player in (*damaged.players(), *copy.players()):
            roster.enrol(db, event, player)
        for match_id in sorted(match_ids):
            try:
                self._save_match(match_id)
            except UNREADABLE:
                self._tally.lost.append(match_id)
        for (keeper,) in db.execute(KEEPERS).fetchall():
            self._save_list(keeper)
        roster.forget_unused(db)
        last_id = max(damaged.last_id, copy.last_id, *match_ids, 0)  # so that no id is given out twice
        db.execute("DELETE FROM sqlite_sequence")
        db.execute("INSERT INTO sqlite_sequence VALUES ('matches', ?)", [last_id])
        return self._tally

    def _save_events(self) -> None:
        damaged, copy = self._damaged, self._copy
        has_open = any(event.is_open for event in damaged.events)
        events = [*damaged.events, *(replace(each, is_open=each.is_open and not has_open) for each in copy.events)]
        untitled = sorted(damaged.event_uids - {event.uid for event in events})
        for event in (*events, *map(Event.untitled, untitled)):
            add_event(self._db, event)
        self._tally.lost_titles = len(untitled)

    def _save_list(self, keeper: str) -> None:
        """Write a list as far as its first lost line, since each edit builds on those before it."""
        lines = self._damaged.lists[keeper] | self._copy.lists[keeper]
        log: ListLog = ()
        with suppress(*UNREADABLE):
            for line in _unbroken(lines):
                log += parse_list([line])
        write_list(self._db, keeper, log)
        self._tally.cut_lists += len(log) < len(lines)

    def _save_match(self, match_id: int) -> None:
        damaged, tally = self._damaged, self._tally
        # A film that is judged again gives its matches' ids to others.
        copy = self._copy if damaged.uid(match_id) in (None, self._copy.uid(match_id)) else Remains()
        lines = damaged.lines(match_id, known=copy.lines(match_id, known={}))
        heading = damaged.headings.get(match_id) or copy.headings.get(match_id) or self._new_heading(match_id, lines)
        if not heading.counted:
            return
        start = _playable(heading, _unbroken(lines))
        if start and len(start.lines) == len(lines) and self._is_up_to_date(match_id, start):
            record = start
        elif heading.uid in self._in_play and not heading.closed:
            if start is None:
                return
            record = start
        else:
            record = self._rebuilt(match_id, heading, start.sheet if start else None, lines)
            tally.rebuilt.append(match_id)
            tally.same_lines[record.uid] = {n for n, line in enumerate(record.lines, 1) if lines.get(n) == line}
        rows.write_record(self._db, record, closed=heading.closed, as_id=match_id)
        tally.saved += record.has_play

    def _new_heading(self, match_id: int, lines: Mapping[int, Line]) -> MatchHeading:
        """Make a heading for a match that has lost its own, from the indexes and the log."""
        damaged = self._damaged
        uid = damaged.uid(match_id) or os.urandom(16).hex()
        event = damaged.event_of(match_id)
        started_at = damaged.filed[match_id][1] if match_id in damaged.filed else lines[min(lines)].at
        if event is None:
            event = add_event(self._db, _UNFILED).uid if damaged.event_uids else NO_EVENT
        origin = Origin("Rescued", uid, live=True, run=uid, event=event)
        closed = uid not in self._in_play
        return MatchHeading(
            uid, origin, closed=closed, counted=True, started_at=started_at, terms=MatchStart(), colours=(None, None)
        )

    def _is_up_to_date(self, match_id: int, record: MatchRecord) -> bool:
        """Say whether the log has all that the other tables tell of. If not, its last lines are lost."""
        logged = {number: _in_brief(each) for number, each in enumerate(record.sheet.rounds, 1)}
        if any(logged.get(number) != _in_brief(each) for number, each in self._damaged.rounds[match_id].items()):
            return False
        for side, names in self._damaged.names(match_id).items():
            team = record.sheet.lineup.seating.team(side)
            seated = [roster.as_now(self._db, record.origin.event, each) for each in (team.players if team else ())]
            if [player_key(each.name) for each in seated] != [*map(player_key, names)]:
                return False
        return True

    def _rebuilt(
        self, match_id: int, heading: MatchHeading, sheet: Scoresheet | None, lines: Mapping[int, Line]
    ) -> MatchRecord:
        """Make the log again. `sheet` is what its first lines add up to. Raises `ValueError` if no round is left."""
        rounds = _unbroken(dict(enumerate(sheet.rounds if sheet else (), 1)) | self._damaged.rounds[match_id])
        if not rounds:
            raise ValueError("no round is left")
        start = heading.terms
        if sheet:
            start = MatchStart(sheet.variant, sheet.first_to, sheet.lineup.teams, sheet.lineup.first)
        if names := self._damaged.names(match_id):
            teams = tuple(self._team(heading, names[side]) for side in Side)
            start = replace(start, teams=teams, first=Side.A)
        colours = sheet.lineup.colours if sheet and not any(heading.colours) else heading.colours
        log = rebuilt((start, ColoursSeen(colours)), rounds, stretches_of(lines), heading.started_at)
        return MatchRecord.of(heading.uid, heading.origin, log)

    def _team(self, heading: MatchHeading, names: list[str]) -> Team:
        team = Team.of([roster.player_named(self._db, heading.origin.event, name) for name in names])
        return replace(team, level=heading.against) if team.names == (REFEREE,) else team


def _unbroken(numbered: Mapping[int, _Item]) -> list[_Item]:
    """Give the items from number 1 up to the first that is missing."""
    return [numbered[number] for number in itertools.takewhile(numbered.__contains__, itertools.count(1))]


def _playable(heading: MatchHeading, lines: list[Line]) -> MatchRecord | None:
    """Give the match as far as these lines could have been played."""
    with suppress(RefusedError):
        return MatchRecord.of(heading.uid, heading.origin, lines)
    record = None
    with suppress(RefusedError):
        for line in lines:
            record = record.after(line) if record else MatchRecord.of(heading.uid, heading.origin, [line])
    return record


def _in_brief(round_: RoundSummary) -> tuple[object, ...]:
    return round_.moves, round_.result, round_.winner
