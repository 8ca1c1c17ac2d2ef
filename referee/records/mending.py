"""Puts a new database in the place of a damaged one. Nothing is moved until the new one is whole on the disk."""

from __future__ import annotations

import errno
import os
import shutil
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from referee.files import write_whole
from referee.records.database import ROOM_OR_RIGHTS, RecordsError, new_database, refuse_if_newer
from referee.records.folder import DataFolder
from referee.records.pages import user_version
from referee.records.rebuilding import rebuilt, stretches_of
from referee.records.record import MatchRecord
from referee.records.remains import Remains
from referee.records.salvage import Salvage, SalvageTally
from referee.sheet import ColoursSeen, MatchStart
from referee.words import Message, Plural, Sentences, Words

if TYPE_CHECKING:
    from referee.records.archive import Archive

MENDED = Message("The records were damaged, and have been mended.")
_MOST_IDS_TOLD = 10


class Mending(NamedTuple):
    """How a mending went, in words that name nobody."""

    told: str  # for the log
    loss: Words | None = None  # what may be missing


def mend(archive: Archive) -> Mending:
    """Mend the records. The caller keeps all other writers out. Raises `RecordsError`."""
    folder = archive.folder
    try:
        if folder.mended.exists() and not folder.database.exists():  # it was cut off between its last two steps
            folder.mended.replace(folder.database)
            return Mending(MENDED, Message("Check the latest matches and lists."))
        return _mend(archive)
    except OSError as error:
        failure = Message(
            "The records in {folder} are damaged, and can't be mended yet: {cause}. They are left as they are.",
            folder=folder.path,
            cause=error.strerror,
        )
        raise RecordsError(Sentences(failure, ROOM_OR_RIGHTS)) from None


def with_its_start(record: MatchRecord, folder: DataFolder) -> MatchRecord:
    """Give a match in play under a new uid, with the lines that it had left in the database made good."""
    remains = Remains(b"".join(map(_read_if_possible, folder.damaged_files()[-1:])))
    own = (match_id for match_id in remains.match_ids if remains.uid(match_id) == record.uid)
    stretches = stretches_of(remains.lines(next(own, 0), known={}))
    start = record.start
    lineup = record.start.lineup
    opening = (MatchStart(start.variant, start.first_to, lineup.teams, lineup.first), ColoursSeen(lineup.colours))
    at = next((line.at for stretch in stretches for line in stretch), record.lines[0].at)
    lines = rebuilt(opening, start.earlier, stretches, at)
    return MatchRecord.of(os.urandom(16).hex(), record.origin, [*lines, *record.lines])


def _mend(archive: Archive) -> Mending:
    folder = archive.folder
    folder.database.open("ab").close()  # one that is gone is set aside as an empty one
    content = folder.database.read_bytes()
    copy_content = _read_if_possible(folder.good_copy)
    refuse_if_newer(folder.database, max(user_version(content), user_version(copy_content)))
    # A referee tries again twice a second, and must not read it all each time.
    if shutil.disk_usage(folder.path).free < max(len(content), len(copy_content)):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    damaged, copy = Remains(content), Remains(copy_content)
    with new_database() as db:
        tally = Salvage(db, damaged, copy, archive.claims.taken()).save(damaged.match_ids | copy.match_ids)
        write_whole(folder.mended, db.serialize())
    for uid, numbers in tally.same_lines.items():
        for pictures in (archive.evidence, archive.clips):
            pictures.detach(uid, but=numbers)
    copied_at = datetime.fromtimestamp(folder.good_copy.stat().st_mtime) if copy_content else None
    Path(f"{folder.database}-journal").unlink(missing_ok=True)  # or it would be played back into the new file
    aside = folder.new_damaged_file()
    folder.database.rename(aside)
    folder.mended.replace(folder.database)
    return _in_words(tally, aside, copied_at)


def _read_if_possible(path: Path) -> bytes:
    with suppress(OSError):
        return path.read_bytes()
    return b""


def _in_words(tally: SalvageTally, aside: Path, copied_at: datetime | None) -> Mending:
    told = f"{MENDED} Matches saved: {tally.saved}. The old file is {aside}."
    losses = []
    if tally.lost:
        losses.append(Message("Matches lost: {numbers}.", numbers=_some(tally.lost)))
    if tally.rebuilt:
        losses.append(
            Message("Matches rebuilt from their moves, without their fouls: {numbers}.", numbers=_some(tally.rebuilt))
        )
    if tally.cut_lists:
        losses.append(Message("Lists of players that were cut short: {count}.", count=tally.cut_lists))
    if tally.lost_titles:
        losses.append(Message("Events that have lost their titles: {count}.", count=tally.lost_titles))
    if copied_at:
        told += f" Its gaps were filled from the good copy of {copied_at:%Y-%m-%d %H:%M}; check what came after."
    else:
        losses.append(Message("There was no good copy yet, so check the latest matches and each list of players."))
    return Mending(told, Sentences(*losses) or None)


def _some(match_ids: list[int]) -> Words | str:
    """Gives the first few of these numbers, and how many more there are."""
    numbers = ", ".join(map(str, match_ids[:_MOST_IDS_TOLD]))
    more = len(match_ids) - _MOST_IDS_TOLD
    return (
        Plural("{numbers} and {count} more", "{numbers} and {count} more", more, numbers=numbers)
        if more > 0
        else numbers
    )
