"""Removes the files that have no owner. The caller has the upkeep to itself, and has found the records whole."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from referee.records import queries
from referee.records.folder import list_stem
from referee.records.list_log import KEEPERS

if TYPE_CHECKING:
    from referee.records.archive import Archive

_OLD_LIST = re.compile(r"([0-9a-f]{16})\.json")


def sweep(archive: Archive) -> None:
    """Remove all ownerless files, unless a damaged file may know of owners that have been lost. Raises `OSError`."""
    remove_half_written_files(archive)
    at_work = archive.claims.taken()
    if archive.folder.has_database and not archive.folder.damaged_files():
        remove_ownerless_pictures(archive, spared=at_work)
        remove_ended_lists(archive)


def remove_ownerless_pictures(archive: Archive, spared: set[str]) -> None:
    """Remove the evidence, clips and flights of all matches and events that are neither on record nor `spared`."""
    # A file is written after its owner, and an owner leaves the spool for the database: so they are read in that order.
    pictured = {pictures: pictures.owners() for pictures in (archive.evidence, archive.clips)}
    flown = archive.flights.events()
    owners = spared | archive.spool.owners() | archive.database.read(queries.owners)
    for pictures, uids in pictured.items():
        pictures.delete_all_of(uids - owners)
    archive.flights.delete_all_of(flown - owners)


def remove_ended_lists(archive: Archive) -> None:
    """Remove each list that was kept as a file, until version 4 of the database, once it has no match to take up."""
    keepers = archive.database.read(lambda db: db.execute(KEEPERS).fetchall())
    needed = {list_stem(keeper) for (keeper,) in keepers}
    for path in [*archive.folder.path.glob("lists/*")]:
        if (name := _OLD_LIST.search(path.name)) and name[1] not in needed:
            path.unlink()


def remove_half_written_files(archive: Archive) -> None:
    if archive.folder.half_written_files():
        with archive.database.alone():  # a mending may be writing one
            for path in archive.folder.half_written_files():
                path.unlink()
