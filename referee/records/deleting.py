"""Deletes matches and events with all that is theirs. The caller has the upkeep to itself.

A deletion is first noted in an empty file, which goes last. Each step between can be done twice, so the next command
finishes one that was cut off.
"""

from __future__ import annotations

import json
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from functools import partial
from sqlite3 import Connection
from typing import TYPE_CHECKING

from referee.files import write_whole
from referee.log_file import empty_logs_with_names
from referee.records import queries, rows, sweeping
from referee.records.database import DiskFullError, require_whole
from referee.records.events import delete_event
from referee.records.folder import uids_in
from referee.records.list_log import clear_ended_lists

if TYPE_CHECKING:
    from referee.records.archive import Archive

_GIVEN = "(SELECT value FROM json_each(:uids))"
_MATCHES = f"SELECT uid FROM matches WHERE event IN {_GIVEN}"
# A match that was rescued may have a new uid, but has kept its date.
_MARKS = f"""SELECT started_at FROM matches WHERE uid IN {_GIVEN}
    UNION SELECT name FROM events WHERE uid IN {_GIVEN}
    UNION SELECT name FROM players WHERE event IN {_GIVEN}
        OR id IN (SELECT player_id FROM seats JOIN matches ON matches.id = match_id WHERE uid IN {_GIVEN})"""


def finish_deletions(archive: Archive) -> None:
    if uids := archive.folder.unfinished_deletions():
        delete(archive, uids)


def delete(archive: Archive, uids: Collection[str]) -> None:
    """Delete these matches or events. Raises `RecordsError` and `OSError`."""
    folder, database = archive.folder, archive.database
    database.read(require_whole)  # while there is a good copy to mend it from
    for uid in uids:
        with suppress(OSError):  # with no room even for that, deleting is how to make some
            folder.deletion_note(uid).touch()
    events = {event.uid for event in archive.events.all() if event.uid in uids}
    doomed = {*uids, *database.read(partial(_select, _MATCHES, events))}
    # The files go first, which on a full disk makes room for the transaction's journal.
    folder.good_copy.unlink(missing_ok=True)
    spared = database.read(queries.owners) - doomed
    archive.flights.delete_unplayed(doomed, spared)
    if events:
        archive.flights.delete_runs_without_events(spared)
    _delete_files(archive, doomed)
    sweeping.remove_half_written_files(archive)
    empty_logs_with_names(folder.path)
    if _is_in_a_damaged_file(archive, doomed):
        _reduce_damaged_files(archive, events)
    try:
        database.write(partial(_delete_rows, uids))
    except DiskFullError:
        replace(database, journal="MEMORY").write(partial(_delete_rows, uids))
    _delete_files(archive, doomed)  # any that a referee has written meanwhile
    sweeping.remove_ended_lists(archive)
    for uid in uids:
        folder.deletion_note(uid).unlink(missing_ok=True)


def _select(query: str, uids: Collection[str], db: Connection) -> set[str]:
    return {value for (value,) in db.execute(query, {"uids": json.dumps([*uids])})}


def _delete_rows(uids: Collection[str], db: Connection) -> None:
    for uid in uids:
        delete_event(db, uid)
        rows.delete_match(db, uid)
    clear_ended_lists(db)


def _delete_files(archive: Archive, doomed: set[str]) -> None:
    for store in (archive.evidence, archive.clips, archive.flights, archive.spool):
        store.delete_all_of(doomed)
    for path in archive.folder.waiting_imports():  # it would bring them back, and its export can be imported again
        if doomed & uids_in(path):
            path.unlink()


def _is_in_a_damaged_file(archive: Archive, doomed: set[str]) -> bool:
    """Say whether a damaged file has a uid, a date or a name of the doomed, in a row or in a line of JSON."""
    marks = doomed | archive.database.read(partial(_select, _MARKS, doomed))
    written = {form.encode() for mark in marks for form in (mark, json.dumps(mark)[1:-1])}
    contents = (path.read_bytes() for path in archive.folder.damaged_files())
    return any(mark in content for content in contents for mark in written)


def _reduce_damaged_files(archive: Archive, events: Collection[str]) -> None:
    """Replace each damaged file by a whole one with only its strays, since nothing can be deleted from it."""
    from referee.records.strays import Strays  # noqa: PLC0415 (it needs the judge, which a listing does not)

    found = {path: Strays(path, archive.database, without_events=events) for path in archive.folder.damaged_files()}
    # A picture that neither the records nor these files can place may be of what is being deleted.
    sweeping.remove_ownerless_pictures(archive, archive.claims.taken().union(*(each.uids for each in found.values())))
    for path, strays in found.items():
        if strays.uids:
            write_whole(path, strays.database)
        else:
            path.unlink()
