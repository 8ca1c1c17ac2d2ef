"""Puts a backup in the place of all that a data folder keeps. It is checked whole before anything is changed.

The backup is unpacked into a folder, whose name says how far the restore has got. Each step can be done twice, so the
next command finishes a restore that was cut off, or drops one that was not all unpacked.
"""

from __future__ import annotations

import json
import os
import shutil
import sqlite3
import time
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import IO, NamedTuple
from zipfile import BadZipFile, ZipFile, ZipInfo

from referee.errors import RefereeError
from referee.files import write_whole
from referee.records import queries
from referee.records.archive import Archive
from referee.records.backup import (
    DATABASE,
    FORMAT,
    HEADING,
    PIECE_BYTES,
    REFUSED_SETTINGS,
    VERSION,
    OnProgress,
    back_up,
    backup_name,
    is_kept,
    kept_files,
)
from referee.records.database import ROOM_OR_RIGHTS, DamagedError, RecordsError, require_whole
from referee.records.folder import DataFolder
from referee.records.locks import locked
from referee.records.schema import MIGRATIONS
from referee.settings import SettingsError, load_settings, settings_path
from referee.words import Message, Sentences, Words

_PATIENCE_S = 600  # for another command's restore, which may have gigabytes to unpack onto a Pi's card
_MOST_BYTES = 1 << 30  # of one file in a backup. A database of that size has 60,000 matches.
_MADE_AFRESH = {"key", "phone.pem"}  # a folder that has only these has nothing to lose
_DAMAGE = (BadZipFile, zlib.error, EOFError, ValueError, LookupError, TypeError, RuntimeError, sqlite3.Error)


class BackupError(RefereeError):
    """A file is no backup that this version can restore."""


class Restored(NamedTuple):
    matches: int
    former: Path | None  # a backup of what the folder had, if it had anything
    refused_settings: bool

    @property
    def words(self) -> Words:
        sentences = [Message("The backup is restored. Matches: {count}.", count=self.matches)]
        if self.refused_settings:
            sentences.append(
                Message("Its settings have a mistake in them, and are set aside as {name}.", name=REFUSED_SETTINGS)
            )
        if self.former:
            sentences.append(Message("What was here before is kept in {path}", path=self.former))
        return Sentences(*sentences)


@dataclass(frozen=True)
class Backup:
    """A file that has been read to its end, and found to be a whole backup that this version can use."""

    file: IO[bytes]
    content: ZipFile
    members: tuple[ZipInfo, ...]

    @classmethod
    def checked(cls, file: IO[bytes], name: str, on_progress: OnProgress = lambda _: None) -> Backup:
        """Checks a file, which must stay open. Raises `BackupError`."""
        try:
            content = ZipFile(file)
            _require_known(content, name)
            members = (content.getinfo(DATABASE), *(each for each in content.infolist() if is_kept(each.filename)))
            backup = cls(file, content, members)
            for info, unpacked in backup.unpacked(on_progress):  # which checks each one's sum
                if info.filename == DATABASE:
                    _require_usable(unpacked, name)
        except (*_DAMAGE, DamagedError, OSError):
            raise BackupError(
                Message("{name} is no backup, or is cut short or damaged. Copy it again.", name=name)
            ) from None
        return backup

    @property
    def key(self) -> str | None:
        """Gives the host's key, if it has one."""
        return self.content.read("key").decode(errors="replace") if "key" in self.content.namelist() else None

    @property
    def size(self) -> int:
        return sum(info.file_size for info in self.members)

    def unpacked(self, on_progress: OnProgress) -> Iterator[tuple[ZipInfo, bytes]]:
        """Gives one file after another."""
        done_bytes = 0
        total_bytes = self.size
        for info in self.members:
            if info.file_size > _MOST_BYTES:
                raise ValueError(info.filename)
            yield info, self.content.read(info)
            done_bytes += info.file_size
            on_progress(done_bytes / total_bytes)


def restore(backup: Backup, path: Path, on_progress: OnProgress = lambda _: None) -> Restored:
    """Fills the data folder at `path`, after making a backup of what it has. Raises `RecordsError`."""
    archive, folder = Archive(path), DataFolder(path)
    with _alone(folder):
        _finish(folder)
        _require_no_referee(archive)
        require_room(backup, path)
        try:
            _unpack(backup, folder.restore_unpacking, on_progress)
            refused_settings = _set_aside_bad_settings(folder.restore_unpacking)
            archive.tidy()
            former = _keep_former(archive)
            _require_no_referee(archive)
            folder.restore_unpacking.rename(folder.restore_clearing)
        finally:
            _finish(folder)
    archive.tidy()
    return Restored(len(archive.match_ids()), former, refused_settings)


def finish_restore(path: Path) -> None:
    """Waits for a restore that is under way, or finishes one that was cut off. Raises `RecordsError`."""
    folder = DataFolder(path)
    with _alone(folder):
        _finish(folder)


def require_room(backup: Backup, path: Path) -> None:
    """Refuses a backup for which the disk has no room, beside a backup of what is there. Raises `RecordsError`."""
    present = (*kept_files(path).values(), *path.glob(DATABASE))
    needed_bytes = backup.size + sum(each.stat().st_size for each in present) + PIECE_BYTES
    if shutil.disk_usage(path).free < needed_bytes:
        raise RecordsError(
            Message("The restore needs {size} MB on the disk. Free some space.", size=needed_bytes // 10**6)
        )


def _require_known(content: ZipFile, name: str) -> None:
    with content.open(HEADING) as file:
        heading = json.loads(file.read(PIECE_BYTES))
    if heading["format"] != FORMAT:
        raise ValueError(HEADING)
    if heading["version"] > VERSION:
        raise _too_new(name)


def _require_usable(database: bytes, name: str) -> None:
    with closing(sqlite3.connect(":memory:")) as db:
        db.deserialize(database)
        if db.execute("PRAGMA user_version").fetchone()[0] > len(MIGRATIONS):
            raise _too_new(name)
        require_whole(db)


def _too_new(name: str) -> BackupError:
    return BackupError(Message("{name} is from a newer version of the referee. Upgrade to restore it.", name=name))


def _require_no_referee(archive: Archive) -> None:
    if archive.claims.taken():
        raise RecordsError(
            Message("A referee is at work in this data folder. Stop it, or restore on its Settings page.")
        )


@contextmanager
def _alone(folder: DataFolder) -> Iterator[None]:
    try:
        folder.path.mkdir(parents=True, exist_ok=True)
        with locked(folder.claims / ".restoring", _PATIENCE_S):
            yield
    except TimeoutError:
        raise RecordsError(Message("Another command is restoring a backup. Try again when it is done.")) from None
    except OSError as error:
        stopped = Message("The restore into {folder} has stopped: {cause}.", folder=folder.path, cause=error.strerror)
        raise RecordsError(Sentences(stopped, ROOM_OR_RIGHTS)) from None


def _unpack(backup: Backup, target: Path, on_progress: OnProgress) -> None:
    for info, content in backup.unpacked(on_progress):
        path = target / info.filename
        if path.parent == target:  # these hold the records, the key and passwords
            write_whole(path, content, mode=0o600)
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
            written_at = time.mktime((*info.date_time, 0, 0, -1))
            os.utime(path, (written_at, written_at))  # the oldest pictures are the first to make room


def _set_aside_bad_settings(unpacked: Path) -> bool:
    """Sets faulty settings aside, and says whether it did. No dashboard starts with them, and a Pi needs one."""
    try:
        load_settings(unpacked)
    except SettingsError:
        settings_path(unpacked).replace(unpacked / REFUSED_SETTINGS)
        return True
    return False


def _keep_former(archive: Archive) -> Path | None:
    folder = archive.folder
    if not (archive.database.read(queries.owners) or kept_files(folder.path).keys() - _MADE_AFRESH):
        return None
    unfinished = folder.restore_unpacking / ".former"
    name = backup_name(datetime.now())
    with open(unfinished, "xb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
        file.writelines(back_up(archive))
        file.flush()
        os.fsync(file.fileno())
    folder.backups.mkdir(exist_ok=True)
    # They are numbered, since a clock that was never set gives the same times after each start.
    number = next(number for number in count(1) if not any(folder.backups.glob(f"{number}-*")))
    return unfinished.rename(folder.backups / f"{number}-{name}")


def _finish(folder: DataFolder) -> None:
    if folder.restore_unpacking.exists():
        shutil.rmtree(folder.restore_unpacking)
    if folder.restore_clearing.exists():
        _clear(folder)
        folder.restore_clearing.rename(folder.restore_moving)
    if folder.restore_moving.exists():
        for path in [path for path in folder.restore_moving.rglob("*") if path.is_file()]:
            target = folder.path / path.relative_to(folder.restore_moving)
            target.parent.mkdir(parents=True, exist_ok=True)
            path.replace(target)
        shutil.rmtree(folder.restore_moving)


def _clear(folder: DataFolder) -> None:
    """Removes all that belongs with the former records. Their database stays until the new one takes its place."""
    spares = (folder.good_copy, folder.mended, Path(f"{folder.database}-journal"))
    for path in (*spares, *kept_files(folder.path).values(), *folder.path.glob("flights/*/*")):
        path.unlink(missing_ok=True)
