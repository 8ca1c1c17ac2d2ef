"""The events of a JSON export. One that is there whole has its list, so that a league can go on elsewhere."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import asdict, dataclass
from pathlib import Path
from sqlite3 import Connection
from typing import Annotated

from annotated_types import MaxLen, Predicate
from pydantic import AwareDatetime, Field

from referee.lists.log import ListLog
from referee.records import roster
from referee.records.archive import Archive
from referee.records.database import RecordsError
from referee.records.events import Event, add_event, tidy_title
from referee.records.list_log import read_list, write_list
from referee.sheet.lines import Json
from referee.sheet.players import Player, checked_names
from referee.sheet.unseen import as_seen
from referee.validation import Tidied, validated
from referee.words import Message

_MOST_LINES = 20_000  # of a list: some fifty weddings


def _stored_title(title: str) -> str:
    """Tidy an imported title, or replace one that shows nothing, as an earlier version allowed. Raises `ValueError`."""
    return tidy_title(title if as_seen(title).strip() or not title.strip() else "Untitled")


def _have_good_names(players: Iterable[Player | None]) -> bool:
    return all(checked_names([player.name]) for player in players if player)


def _has_good_names(log: ListLog) -> bool:
    return all(_have_good_names(line.players) for line in log)


@dataclass(frozen=True)
class ImportedEvent:
    uid: Annotated[str, Field(pattern="^[0-9a-f]{32}$")]
    name: Annotated[str, Tidied(lambda name: _stored_title(str(name)))]
    started_at: AwareDatetime
    players: Annotated[tuple[Player, ...], Predicate(_have_good_names)] = ()
    list_log: Annotated[ListLog, MaxLen(_MOST_LINES), Predicate(_has_good_names)] = ()


def events_json(archive: Archive, match_ids: Collection[int]) -> list[Json]:
    """Gives the JSON of these matches' events, and of the one that the archive is narrowed to."""
    uids = {*map(archive.event_of, match_ids), archive.event}
    return [_event_json(archive, event, {*match_ids}) for event in archive.events.all() if event.uid in uids]


def parse_events(fields: object, path: Path) -> list[ImportedEvent]:
    """Checks the events of the export at `path`. Raises `RecordsError`."""
    try:
        return validated(list[ImportedEvent], fields)
    except ValueError as error:
        # Translators: {cause} is a note for programmers, in English.
        faulty = Message("{path} can't be imported, and nothing was changed: an event is faulty: {cause}.")
        raise RecordsError(faulty.format(path=path, cause=str(error).removesuffix("."))) from None


def import_event(archive: Archive, imported: ImportedEvent) -> Event:
    """Adds an event. Its list is taken only if it goes on from the one here, and no referee is at work on that."""

    def write(db: Connection) -> Event:
        event = add_event(db, Event(imported.uid, imported.name, imported.started_at))
        here = read_list(db, event.uid)
        if is_free and imported.list_log[: len(here)] == here:
            listed = {player.uid for line in imported.list_log for player in line.players if player}
            for player in (player for player in imported.players if player.uid in listed):
                roster.enrol(db, event.uid, player)
            write_list(db, event.uid, imported.list_log)
        return event

    is_free = not archive.claims.is_taken(imported.uid)
    return archive.database.write(write)


def _event_json(archive: Archive, event: Event, match_ids: set[int]) -> Json:
    heading = {"uid": event.uid, "name": event.name, "started_at": event.started_at.isoformat()}
    if not {*archive.within(event.uid).match_ids()} <= match_ids:
        return heading
    players = [asdict(player) for uid, player in archive.database.read(roster.read_players) if uid == event.uid]
    return heading | {"players": players, "list_log": [*map(asdict, archive.list_log(event.uid))]}
