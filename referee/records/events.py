"""Events. Each has its own players, list and matches. One at most is open, and gets what is played before a camera."""

from __future__ import annotations

import itertools
import os
from dataclasses import dataclass, replace
from datetime import datetime
from sqlite3 import Connection

from referee import clock
from referee.records.database import Database, NoSuchMatchError, RecordsError
from referee.sheet.lines import Json
from referee.sheet.players import is_fit_to_show, player_key
from referee.sheet.unseen import as_seen
from referee.words import Message

NO_EVENT = ""  # in place of an event's uid
LONGEST_TITLE = 80


class NoSuchEventError(NoSuchMatchError):
    pass


@dataclass(frozen=True)
class Event:
    uid: str
    name: str
    started_at: datetime
    is_open: bool = False

    @classmethod
    def new(cls, name: str) -> Event:
        return cls(os.urandom(16).hex(), name, clock.now().replace(microsecond=0))

    @classmethod
    def untitled(cls, uid: str) -> Event:
        """Stand in for one whose row was lost with a damaged file."""
        return replace(cls.new("An event that has lost its title"), uid=uid)

    def to_json(self) -> Json:
        return {"uid": self.uid, "name": self.name, "started_at": self.started_at.isoformat(), "open": self.is_open}


class Events:
    """The events on record. Every method may raise `RecordsError`, and those that take a title `ValueError`."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[Event]:
        """Lists the events, the latest first."""
        return self._database.read(read_events)

    def current(self) -> Event | None:
        return next((each for each in self.all() if each.is_open), None)

    def with_uid(self, uid: str) -> Event:
        if event := next((each for each in self.all() if each.uid == uid), None):
            return event
        raise NoSuchEventError(Message("There is no such event. It may have been deleted."))

    def named(self, title: str) -> Event:
        if event := self._database.read(lambda db: _named(db, title)):
            return event
        raise NoSuchEventError(
            Message("No event is called {title}.", title=title[:LONGEST_TITLE]), at_terminal="See: referee events list"
        )

    def start(self, title: str) -> Event:
        """Starts an event with this title, or finds the one that has it."""
        tidy = tidy_title(title)
        found = self._database.read(lambda db: _named(db, tidy))  # a full disk does not bar that
        return found or self._database.write(lambda db: _named(db, tidy) or add_event(db, Event.new(tidy)))

    def open(self, uid: str) -> None:
        """Opens this event, and finishes any other. `NO_EVENT` finishes them all."""
        if uid != (current.uid if (current := self.current()) else NO_EVENT):
            self._database.write(lambda db: db.execute("UPDATE events SET is_open = (uid = ?)", [uid]))

    def rename(self, uid: str, title: str) -> None:
        def write(db: Connection) -> None:
            if (other := _named(db, tidy)) and other.uid != uid:
                raise ValueError(
                    Message("Another event is called {title}; add its date, or its place.", title=other.name)
                )
            db.execute("UPDATE events SET name = ? WHERE uid = ?", [tidy, uid])

        tidy = tidy_title(title)
        self._database.write(write)


def tidy_title(title: str) -> str:
    """Takes a title from a person, without what can't be seen in it. Raises `ValueError`."""
    tidy = " ".join(as_seen(title).split())
    if not is_fit_to_show(tidy, LONGEST_TITLE):
        raise ValueError(Message("A title has 1 to {most} printable characters.", most=LONGEST_TITLE))
    return tidy


def read_events(db: Connection) -> list[Event]:
    rows = db.execute("SELECT uid, name, started_at, is_open FROM events ORDER BY started_at DESC, rowid DESC")
    return [Event(uid, name, datetime.fromisoformat(at), bool(is_open)) for uid, name, at, is_open in rows]


def add_event(db: Connection, event: Event) -> Event:
    """Adds an event, unless it is there. If another has its title it is numbered, since its players may be others."""
    if known := next((each for each in read_events(db) if each.uid == event.uid), None):
        return known
    titles = itertools.chain([event.name], (f"{event.name[: LONGEST_TITLE - 6]} ({n})" for n in itertools.count(2)))
    title = next(title for title in titles if _named(db, title) is None)
    db.execute(
        "INSERT INTO events VALUES (?, ?, ?, ?)", [event.uid, title, event.started_at.isoformat(), event.is_open]
    )
    return add_event(db, event)


def delete_event(db: Connection, uid: str) -> None:
    for rows in ("matches WHERE event", "list_log WHERE run", "entrants WHERE run", "events WHERE uid"):
        db.execute(f"DELETE FROM {rows} = ?", [uid])


def in_use(event: Event) -> RecordsError:
    return RecordsError(
        Message("A referee is at work in {title}. Do that on its dashboard, or stop it first.", title=event.name)
    )


def _named(db: Connection, title: str) -> Event | None:
    """Find an event by its very title, or else by one that looks the same, as an earlier version may have stored."""
    alike = (each for each in read_events(db) if player_key(as_seen(each.name)) == player_key(as_seen(title)))
    return max(alike, key=lambda each: each.name == title, default=None)
