"""Sorts the rows that are found in a damaged file of any version into their tables, each known by its shape."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from referee.records.events import NO_EVENT, Event
from referee.records.folder import UID
from referee.records.pages import Value, rows_in
from referee.records.record import Origin
from referee.records.rows import read_round_row
from referee.rules import VARIANTS, Side
from referee.sheet import MatchStart, Player, RoundSummary
from referee.sheet.lines import Line
from referee.sheet.lineup import Colours
from referee.sheet.parsing import read_colours, read_line
from referee.sheet.players import Level, uid_for

UNREADABLE = (ValueError, TypeError, LookupError, AttributeError)


@dataclass(frozen=True)
class MatchHeading:
    """A match's row in `matches`."""

    uid: str
    origin: Origin
    closed: bool
    counted: bool
    started_at: datetime
    terms: MatchStart  # without names
    colours: Colours
    against: Level | None = None


class Remains:
    """All that can be read of a file. Matches are by their ids, and their lines and rounds by their numbers."""

    def __init__(self, content: bytes = b"") -> None:
        self.last_id = 0
        self.headings: dict[int, MatchHeading] = {}
        self.filed: dict[int, tuple[str, datetime]] = {}  # its event and its start, from an index
        self.rounds: dict[int, dict[int, RoundSummary]] = defaultdict(dict)
        self.events: list[Event] = []
        self.lists: dict[str, dict[int, str]] = defaultdict(dict)  # by keeper
        self._lines: dict[int, dict[int, str]] = defaultdict(dict)
        self._seats: dict[int, dict[tuple[Side, int], int]] = defaultdict(dict)
        self._players: dict[int, tuple[str, str]] = {}  # by row: an event and a name
        self._player_uids: dict[int, tuple[str, int]] = {}  # by row: a uid and a player's row
        self._indexed_uids: dict[int, set[str]] = defaultdict(set)  # of matches, but also of events
        for rowid, values in rows_in(content):
            with suppress(*UNREADABLE):
                if rowid is None:
                    self._note_keyed(values)
                else:
                    self._note(rowid, values)
        self.event_uids = {
            *(event.uid for event in self.events),
            *(event for event, _ in (*self.filed.values(), *self._players.values())),
            *(heading.origin.event for heading in self.headings.values()),
        } - {NO_EVENT}

    @property
    def match_ids(self) -> set[int]:
        return {*self.headings, *self.filed, *self._lines, *self.rounds}

    def uid(self, match_id: int) -> str | None:
        if heading := self.headings.get(match_id):
            return heading.uid
        return min(self._indexed_uids[match_id] - self.event_uids - self.lists.keys(), default=None)

    def event_of(self, match_id: int) -> str | None:
        """Give the event of a match that has lost its heading, by an index or else by a player."""
        if match_id in self.filed:
            return self.filed[match_id][0]
        rows = self._seats[match_id].values()
        return next((self._players[row][0] for row in rows if row in self._players), None)

    def lines(self, match_id: int, known: Mapping[int, Line]) -> dict[int, Line]:
        """Give the `known` lines of a match, and all others that can be read here."""
        lines = dict(known)
        for number, text in self._lines.get(match_id, {}).items():
            with suppress(*UNREADABLE):
                lines[number] = known.get(number) or read_line(json.loads(text))
        return lines

    def names(self, match_id: int) -> dict[Side, list[str]]:
        """Give who sat on each side, unless some of that is lost."""
        seats = self._seats[match_id]
        places = [(side, seat) for seat in range(len(seats) // 2) for side in Side]
        if not seats or {*places} != seats.keys() or not {*seats.values()} <= self._players.keys():
            return {}
        return {side: [self._players[seats[place]][1] for place in places if place[0] is side] for side in Side}

    def players(self) -> list[tuple[str, Player]]:
        """Give each player once for each uid, with their event's. Until version 4, the uid follows from the name."""
        uids = [self._player_uids[rowid] for rowid in sorted(self._player_uids)]
        with_uid = {row for _, row in uids}
        uids += [(uid_for(name), row) for row, (_, name) in self._players.items() if row not in with_uid]
        found = [(uid, *self._players[row]) for uid, row in uids if row in self._players]
        return [(event, Player(uid, name)) for uid, event, name in found]

    def _note(self, rowid: int, values: tuple[Value, ...]) -> None:
        """Take in a row of a table that numbers its rows."""
        match values:
            case (None, str(), str(), str(), int(), str(), int(), int(), str(), str(), *_):
                self.headings[rowid] = _heading(values)
            case (None, str(), str(name)):
                self._players[rowid] = NO_EVENT, name
            case (None, str(), str(name), str(event)):
                self._players[rowid] = _event_uid(event), name
            case (str(uid), str(name), str(started_at), int(is_open)):
                self.events.append(Event(_uid(uid), name, datetime.fromisoformat(started_at), bool(is_open)))
            case ("matches", int(last_id)):
                self.last_id = last_id
            case (str(uid), int(player_row)):
                self._player_uids[rowid] = uid, player_row

    def _note_keyed(self, values: tuple[Value, ...]) -> None:
        """Take in a row of an index, or of a table that is kept as one."""
        match values:
            case (int(match_id), int(number), str(line)):
                self._lines[match_id][number] = line
            case (int(match_id), int(number), None | str(), None | str(), str(), int(), *_):
                self.rounds[match_id][number] = read_round_row(values)
            case (int(match_id), str(side), int(seat), int(player_row), *_):
                self._seats[match_id][Side(side), seat] = player_row
            case (str(keeper), int(number), str(line)):
                self.lists[keeper][number] = line
            case (str(event), str(started_at), int(match_id), int()):
                self.filed[match_id] = _event_uid(event), datetime.fromisoformat(started_at)
            case (str(uid), int(rowid)):
                self._indexed_uids[rowid].add(_uid(uid))


def _heading(values: tuple[Any, ...]) -> MatchHeading:
    _, uid, source, identity, live, run, closed, counted, started_at, variant, first_to, colours, _, *later = values
    return MatchHeading(
        uid=_uid(uid),
        origin=Origin(source, identity, bool(live), run, _event_uid(later[0]) if later else NO_EVENT),
        closed=bool(closed),
        counted=bool(counted),
        started_at=datetime.fromisoformat(started_at),
        terms=MatchStart(VARIANTS[variant], first_to and int(first_to)),
        colours=read_colours(json.loads(colours)),
        against=later[1] if later else None,
    )


def _uid(text: str) -> str:
    if not UID.fullmatch(text):
        raise ValueError("that is no uid")
    return text


def _event_uid(text: str) -> str:
    return NO_EVENT if text == NO_EVENT else _uid(text)
