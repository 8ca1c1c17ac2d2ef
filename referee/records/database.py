"""Opens the SQLite file, at its newest version, and puts what goes wrong with it into words."""

from __future__ import annotations

import re
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, TypeVar
from weakref import WeakSet

from referee.errors import RefereeError
from referee.records.folder import DataFolder
from referee.records.locks import locked
from referee.records.schema import MIGRATIONS
from referee.sheet.players import uid_for
from referee.words import Message, Sentences

_Result = TypeVar("_Result")
# In memory, a journal needs no room on the disk, but can't undo a write that a kill cuts off.
Journal = Literal["DELETE", "MEMORY"]

BUSY_S = 1.0  # another referee's write takes milliseconds
_MENDING_S = 120.0  # a reader waits this long for another to mend the file
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT)
_NOT_WRITTEN = {
    sqlite3.SQLITE_FULL: Message("The records in {folder} can't be written: the disk is full. Free some space."),
    sqlite3.SQLITE_BUSY: Message(
        "The records in {folder} can't be written: another program is holding the file. Close it."
    ),
    sqlite3.SQLITE_IOERR: Message(
        "The records in {folder} can't be written: the disk gives errors, or is full. Check it."
    ),
}
_NOT_READ = {
    sqlite3.SQLITE_BUSY: Message(
        "The records in {folder} can't be read: another program is holding the file. Close it."
    ),
    sqlite3.SQLITE_IOERR: Message(
        "The records in {folder} can't be read: the disk gives errors, or is full. Check it."
    ),
}
ROOM_OR_RIGHTS = Message("Free some space, or check the folder's permissions.")
ELSEWHERE = Message("Check its permissions, or set REFEREE_HOME to another folder.")


class RecordsError(RefereeError):
    """The records can't be read, or can't be changed as was asked."""


class NoSuchMatchError(RecordsError):
    """What was asked for is not on record."""


class DamagedError(RecordsError):
    """The database wants mending."""


class DiskFullError(RecordsError):
    """The disk has no room for a write."""


@dataclass(frozen=True)
class Database:
    """Does each piece of work in one transaction. If the file proves damaged, that is done again after its `rescue`."""

    path: Path
    rescue: Callable[[], None]
    busy_s: float = BUSY_S  # how long to wait for another program to let go of the file
    journal: Journal = "DELETE"

    @property
    def folder(self) -> DataFolder:
        return DataFolder(self.path.parent)

    def read(self, work: Callable[[sqlite3.Connection], _Result]) -> _Result:
        return self._do(work, write=False)

    def write(self, work: Callable[[sqlite3.Connection], _Result]) -> _Result:
        return self._do(work, write=True)

    @contextmanager
    def alone(self, wait_s: float | None = None) -> Iterator[None]:
        """Keep all other writers out. SQLite's own locks can't, while the file is damaged or is being replaced."""
        try:
            with locked(self.folder.claims / ".writing", self.busy_s if wait_s is None else wait_s):
                yield
        except TimeoutError:
            raise RecordsError(_NOT_WRITTEN[sqlite3.SQLITE_BUSY].format(folder=self.path.parent)) from None

    def _do(self, work: Callable[[sqlite3.Connection], _Result], *, write: bool) -> _Result:
        inode = self._inode()
        try:
            return self._attempt(work, write=write)
        except DamagedError:
            with self.alone(None if write else _MENDING_S):
                if inode == self._inode() or self.folder.has_lost_its_database:  # else another has seen to it
                    self.rescue()
        return self._attempt(work, write=write)

    def _attempt(self, work: Callable[[sqlite3.Connection], _Result], *, write: bool) -> _Result:
        with self.alone() if write else nullcontext():
            if self.folder.has_lost_its_database:
                raise DamagedError(Message("The records in {path} are gone.", path=self.path))
            with transaction(self.path, write=write, busy_s=self.busy_s, journal=self.journal) as db:
                return work(db)

    def _inode(self) -> int | None:
        with suppress(OSError):
            return self.path.stat().st_ino
        return None


@contextmanager
def transaction(
    path: Path, *, write: bool = False, busy_s: float = BUSY_S, journal: Journal = "DELETE"
) -> Iterator[sqlite3.Connection]:
    """Opens the file for one transaction, which is on the disk when it ends. A missing file reads as empty tables."""
    try:
        if write:
            path.parent.mkdir(parents=True, exist_ok=True)
        with ExitStack() as stack:
            exists = write or (path.exists() and path.stat().st_size)
            db = stack.enter_context(_connected(path if exists else ":memory:", busy_s))
            if write:
                db.execute(f"PRAGMA journal_mode = {journal}")
            elif not _upgraded(db, path):
                copy = stack.enter_context(_connected(":memory:", busy_s))
                db.backup(copy)
                db = copy
            db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            _migrate(db, path)
            yield db
            db.execute("COMMIT")
    except OSError as error:
        unusable = Message("The records in {folder} can't be used: {cause}.", folder=path.parent, cause=error.strerror)
        raise RecordsError(Sentences(unusable, ELSEWHERE)) from None
    except sqlite3.Error as error:
        raise _error_for(error, path, write=write) from None


@contextmanager
def new_database() -> Iterator[sqlite3.Connection]:
    """Give empty tables in memory, which `serialize` turns into a file's content."""
    with _connected(":memory:", BUSY_S) as db:
        _migrate(db, Path())
        yield db


def require_whole(db: sqlite3.Connection) -> None:
    """Read every page, and raise `DamagedError` if one is not as it should be."""
    garbled = (f"SELECT 1 FROM {table} WHERE NOT json_valid(line)" for table in ("log", "list_log"))
    if db.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok" or any(db.execute(q).fetchone() for q in garbled):
        raise DamagedError(Message("The records are damaged."))


def refuse_if_newer(path: Path, version: int) -> None:
    if version > len(MIGRATIONS):
        raise RecordsError(
            Message(
                "{path} is from a newer version of the referee, and is left as it is. Upgrade to use it.", path=path
            )
        )


class _ClosingConnection(sqlite3.Connection):
    """Closes its cursors with itself. One that is half read holds the file open, which on Windows bars a mending."""

    @cached_property
    def _cursors(self) -> WeakSet[sqlite3.Cursor]:
        return WeakSet()

    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:  # noqa: ANN401 (as in sqlite3)
        cursor = self.cursor()
        self._cursors.add(cursor)
        return cursor.execute(sql, parameters)

    def close(self) -> None:
        for cursor in self._cursors:
            cursor.close()
        super().close()


@contextmanager
def _connected(target: Path | str, busy_s: float) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(target, timeout=busy_s, isolation_level=None, factory=_ClosingConnection)) as db:
        db.row_factory = sqlite3.Row
        for setting in ("foreign_keys = ON", "secure_delete = ON", "synchronous = EXTRA", "temp_store = MEMORY"):
            db.execute(f"PRAGMA {setting}")
        yield db


def _upgraded(db: sqlite3.Connection, path: Path) -> bool:
    """Brings the file to the newest version, and says whether it could.

    It can't on a disk that is full or read-only. A reader then makes do with a copy.
    """
    if _version(db) < len(MIGRATIONS):
        try:
            with db:
                db.execute("BEGIN IMMEDIATE")
                _migrate(db, path)
        except sqlite3.Error as error:
            if _code_of(error) in (*_DAMAGE, sqlite3.SQLITE_BUSY):
                raise
            return False
    return True


def _migrate(db: sqlite3.Connection, path: Path) -> None:
    version = _version(db)
    refuse_if_newer(path, version)
    for reached, statements in enumerate(MIGRATIONS[version:], version + 1):
        db.create_function("uid_for", 1, uid_for)
        for statement in statements:
            db.execute(" ".join(re.sub("--.*", "", statement).split()))
        db.execute(f"PRAGMA user_version = {reached}")


def _version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def _error_for(error: sqlite3.Error, path: Path, *, write: bool) -> RecordsError:
    """Puts what SQLite has met into words, with what to try."""
    code = _code_of(error)
    if code in _DAMAGE:
        return DamagedError(Message("The records in {path} are damaged: {cause}.", path=path, cause=str(error)))
    kind = DiskFullError if code == sqlite3.SQLITE_FULL else RecordsError
    if known := (_NOT_WRITTEN if write else _NOT_READ).get(code):
        return kind(known.format(folder=path.parent))
    if write:
        failure = Message("The records in {folder} can't be written: {cause}.", folder=path.parent, cause=str(error))
    else:
        failure = Message("The records in {folder} can't be read: {cause}.", folder=path.parent, cause=str(error))
    return kind(Sentences(failure, ELSEWHERE))


def _code_of(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF  # text that is no UTF-8 has no code
