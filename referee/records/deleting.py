"""Deletes matches and events with all that is theirs, and sweeps away every file that has no owner.

A deletion is first noted in an empty file, which goes last. Each step between can be done twice, so the next command
finishes one that was cut off. The caller has the upkeep to itself.
"""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from functools import partial
from sqlite3 import Connection
from typing import TYPE_CHECKING

from calibration.files import write_whole
from referee.log_file import empty_logs_with_names
from referee.records import queries, rows
from referee.records.database import DiskFullError, require_whole
from referee.records.events import delete_event
from referee.records.folder import UID
from referee.records.list_log import KEEPERS, clear_ended_lists

if TYPE_CHECKING:
    from referee.records.archive import Archive

_OLD_LIST = re.compile(r"([0-9a-f]{16})\.json")


def delete(archive: Archive, uids: Collection[str]) -> None:
    """Delete these matches or events, and any whose deletion was cut off. Raises `RecordsError` and `OSError`."""
    folder = archive.folder
    if not (uids := {*uids, *folder.unfinished_deletions()}):
        return
    archive.database.read(require_whole)  # while there is a good copy to mend it from
    for uid in uids:
        with suppress(OSError):  # with no room even for that, deleting is how to make some
            folder.deletion_note(uid).touch()
    events = uids & {event.uid for event in archive.events.all()}
    doomed = uids | archive.database.read(partial(_matches_in, events))
    # The files go first, which on a full disk makes room for the transaction's journal.
    folder.good_copy.unlink(missing_ok=True)
    for pictures in (archive.evidence, archive.clips):
        pictures.delete_all_of(doomed)
    archive.spool.delete_all_of(doomed)
    _call_off_imports(archive, doomed)
    _remove_half_written_files(archive)
    empty_logs_with_names(folder.path)
    if events:
        archive.flights.delete_runs_without_events(archive.database.read(queries.owners) - doomed)
    strays = _reduce_damaged_files(archive, events)
    try:
        archive.database.write(partial(_delete_rows, uids))
    except DiskFullError:
        replace(archive.database, journal="MEMORY").write(partial(_delete_rows, uids))
    archive.flights.delete_all_of(doomed)
    _sweep(archive, spared=strays | (archive.claims.taken() - doomed))
    for uid in uids:
        folder.deletion_note(uid).unlink(missing_ok=True)


def sweep(archive: Archive) -> None:
    """Remove the files that have no owner, unless a damaged file may know of one. The records must be whole."""
    _remove_half_written_files(archive)
    at_work = archive.claims.taken()
    if archive.folder.has_database and not archive.folder.damaged_files():
        _sweep(archive, spared=at_work)


def _sweep(archive: Archive, spared: set[str]) -> None:
    """A file is written after its owner, so the files are listed first, and the spool before the database."""
    pictured = {pictures: pictures.owners() for pictures in (archive.evidence, archive.clips)}
    flown, old_lists = archive.flights.events(), [*archive.folder.path.glob("lists/*")]
    owners = spared | archive.spool.owners() | archive.database.read(queries.owners)
    for pictures, uids in pictured.items():
        pictures.delete_all_of(uids - owners)
    archive.flights.delete_all_of(flown - owners)
    keepers = archive.database.read(lambda db: db.execute(KEEPERS).fetchall())
    needed = {hashlib.sha256(keeper.encode(errors="replace")).hexdigest()[:16] for (keeper,) in keepers}
    for path in old_lists:  # until version 4 of the database, in which a list waits for its match to be taken up
        if (name := _OLD_LIST.search(path.name)) and name[1] not in needed:
            path.unlink(missing_ok=True)


def _matches_in(events: Collection[str], db: Connection) -> set[str]:
    query = "SELECT uid FROM matches WHERE event IN (SELECT value FROM json_each(?))"
    return {uid for (uid,) in db.execute(query, [json.dumps([*events])])}


def _delete_rows(uids: Collection[str], db: Connection) -> None:
    for uid in uids:
        delete_event(db, uid)
        rows.delete_match(db, uid)
    clear_ended_lists(db)


def _call_off_imports(archive: Archive, doomed: set[str]) -> None:
    """Drop any unfinished import that would bring them back. Its export can be imported again."""
    for path in archive.folder.waiting_imports():
        if doomed.intersection(UID.findall(path.read_bytes().replace(b"\0", b"").decode("latin-1"))):
            path.unlink()


def _remove_half_written_files(archive: Archive) -> None:
    if archive.folder.half_written_files():
        with archive.database.alone():  # a mending may be writing one
            for path in archive.folder.half_written_files():
                path.unlink()


def _reduce_damaged_files(archive: Archive, events: Collection[str]) -> set[str]:
    """Nothing can be deleted from a damaged file, so each gives way to its strays, if it has any. Gives their uids."""
    uids = set[str]()
    for path in archive.folder.damaged_files():
        from referee.records.strays import Strays  # noqa: PLC0415 (it needs the judge, which a listing does not)

        strays = Strays(path, archive.database, without_events=events)
        uids |= strays.uids
        if strays.uids:
            write_whole(path, strays.database)
        else:
            path.unlink()
    return uids
