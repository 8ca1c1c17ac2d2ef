"""Takes exports into the archive. Each is first kept in the data folder, so that the next command can finish it."""

from __future__ import annotations

import shutil
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from referee.files import write_whole
from referee.records import deleting
from referee.records.archive import Archive
from referee.records.database import RecordsError
from referee.records.event_transfer import import_event
from referee.records.record import MatchRecord
from referee.records.rejudging import counterpart, with_word_of
from referee.records.strays import Strays
from referee.records.transfer import Export, ImportedMatch, export_json, parse_export, read_export_file
from referee.sheet.corrections import Afterthought
from referee.words import Message

_SPARE_BYTES = 200_000  # for an empty database, and a journal


@dataclass
class Imported:
    added: list[int] = field(default_factory=list)  # the ids of the matches that are new, or have got more
    known: int = 0
    conflicts: list[int] = field(default_factory=list)  # the ids of those that are here with another log


def import_files(archive: Archive, paths: Sequence[Path]) -> Imported:
    """Check all the files, and then take them in. Raises `RecordsError`."""
    contents = [_strays_of(path, archive) if path.suffix == ".sqlite" else read_export_file(path) for path in paths]
    exports = [parse_export(content, path) for path, content in zip(paths, contents, strict=True)]
    imported = Imported()
    folder = archive.folder
    with archive.upkeep():
        deleting.finish_deletions(archive)  # or one of them would take them again
        _require_room(archive, 2 * sum(map(len, contents)))
        waiting = []
        for content in contents:
            path = folder.new_import()
            write_whole(path, content)
            waiting.append(path)
        for path, export in zip(waiting, exports, strict=True):
            _take_in(archive, export, imported)
            path.unlink()
    return imported


def finish_imports(archive: Archive) -> None:
    """Finish the imports that were cut off. The caller has the upkeep to itself.

    Raises `RecordsError` and `OSError`.
    """
    for path in archive.folder.waiting_imports():
        content = path.read_bytes()
        try:
            export = parse_export(content, path)
        except RecordsError:
            path.unlink()  # it has been damaged since, and is only a copy
            raise
        _require_room(archive, len(content))
        _take_in(archive, export, Imported())
        path.unlink()


def _require_room(archive: Archive, size_bytes: int) -> None:
    """Refuse an import that would take the room that a game's moves need."""
    if (short_bytes := size_bytes + _SPARE_BYTES - shutil.disk_usage(archive.folder.path).free) > 0:
        raise RecordsError(
            Message("The disk is too full to import. Free {size} MB, and try again.", size=short_bytes // 10**6 + 1)
        )


def _strays_of(path: Path, archive: Archive) -> bytes:
    """Give the matches of a damaged database that the archive lacks, as an export."""
    try:
        with tempfile.TemporaryDirectory() as folder:
            strays = Archive(Path(folder))
            strays.path.write_bytes(Strays(path, archive.database).database)
            return b"".join(export_json(strays, strays.match_ids()))
    except OSError as error:
        raise RecordsError(
            Message("{path} can't be read: {cause}. Check the name and the folder.", path=path, cause=error.strerror)
        ) from None


def _take_in(archive: Archive, export: Export, imported: Imported) -> None:
    for event in export.events:
        import_event(archive, event)
    for match in export.matches:
        record = match.record
        here = archive.with_uid(match.record.uid)
        if here and here.lines[: len(record.lines)] != record.lines[: len(here.lines)]:
            imported.conflicts.append(archive.id_of(record.uid) or 0)
        elif match_id := _add(archive, match, here):
            imported.added.append(match_id)
        else:
            imported.known += 1


def _add(archive: Archive, match: ImportedMatch, here: MatchRecord | None) -> int | None:
    """Add what the archive lacks of a match. Gives its id, unless that was nothing."""
    record = match.record
    evidence = archive.evidence
    if not here and archive.has_judged(record.origin):
        return _add_what_people_said(archive, record)
    has_more_lines = not here or len(here.lines) < len(record.lines)
    if has_more_lines:
        archive.save(record, closed=True, players=match.players)
    pictures = match.pictures if evidence.wanted else {}
    lacking = {place: jpeg for place, jpeg in pictures.items() if not evidence.load(record.uid, *place)}
    for (line, moment), jpeg in lacking.items():
        evidence.save(record.uid, line, moment, jpeg)
    return archive.id_of(record.uid) if has_more_lines or lacking else None


def _add_what_people_said(archive: Archive, record: MatchRecord) -> int | None:
    """Add its names and changed results to the same film's match here, unless that has been named or put right."""
    here = archive.within(record.origin.event).of_film(record.origin.identity)
    if (match_id := counterpart(record, here)) is None:
        return None
    ours = here[match_id]
    if ours.sheet.lineup.teams or any(isinstance(line.entry, Afterthought) for line in ours.lines):
        return None
    told = with_word_of(record, ours)
    return archive.save(told, closed=True) if told is not ours else None
