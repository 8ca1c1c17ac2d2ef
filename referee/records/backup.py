"""Packs all that a data folder keeps into one file, piece by piece, even during play.

docs/programmers/formats.md has the format.
"""

from __future__ import annotations

import io
import json
import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from itertools import chain
from pathlib import Path
from sqlite3 import Connection
from typing import TYPE_CHECKING
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from referee.records.archive import Archive
from referee.records.database import RecordsError, require_whole
from referee.words import Message

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

FORMAT, VERSION = "giant-four-referee backup", 1
HEADING, DATABASE = "backup.json", "matches.sqlite"
REFUSED_SETTINGS = "settings.refused.toml"
PIECE_BYTES = 1 << 20
# What is kept beside the database, with * for a name. The data folder may be one that has other things in it.
KEPT = (
    "settings.toml",
    "settings.toml.txt",
    REFUSED_SETTINGS,
    "setup.json",
    "key",
    "phone.pem",
    "calibration/*",
    "evidence/*/*",
    "clips/*/*",
    "reports/*",
    "lists/*",
    "spool/*",
    "matches.damaged-*.sqlite",
    "deleting-*",
    "importing-*.json",
)
_NAME = r"[^./\\:\x00-\x1f][^/\\:\x00-\x1f]*"
_KEPT_PATH = re.compile("|".join(re.escape(pattern).replace(r"\*", _NAME) for pattern in KEPT))

OnProgress = Callable[[float], None]  # hears the share that is done, from 0 to 1


class _Pipe(io.RawIOBase):
    """Holds what a `ZipFile` writes until it is taken."""

    def __init__(self) -> None:
        self._pieces: list[bytes] = []

    def writable(self) -> bool:
        return True

    def write(self, content: ReadableBuffer) -> int:
        self._pieces.append(bytes(content))
        return len(self._pieces[-1])

    def take(self) -> bytes:
        pieces = self._pieces
        self._pieces = []
        return b"".join(pieces)


def backup_name(now: datetime) -> str:
    """Names a backup. Safari would unpack one that ended in `.zip`, and throw the file away."""
    return f"referee-{now:%Y%m%d-%H%M%S}.backup"


def is_kept(name: str) -> bool:
    """Says whether a backup may have a file with this path, beside its heading and the database."""
    return bool(_KEPT_PATH.fullmatch(name)) and not name.endswith(".part")


def kept_files(folder: Path) -> dict[str, Path]:
    """Gives the folder's files that belong in a backup, by their paths in it."""
    found = {path.relative_to(folder).as_posix(): path for pattern in KEPT for path in sorted(folder.glob(pattern))}
    return {name: path for name, path in found.items() if is_kept(name) and os.path.isfile(path)}


def back_up(archive: Archive, on_progress: OnProgress = lambda _: None) -> Iterator[bytes]:
    """Copies the database at once, and gives the backup's pieces as they are asked for. Raises `RecordsError`."""
    files = kept_files(archive.folder.path)
    # Calls leave the spool for the database, so it is read first, or some could be in neither.
    spool = [*_members({name: files.pop(name) for name in [*files] if name.startswith("spool/")})]
    archive.database.read(require_whole)  # which mends it, if need be
    database = archive.database.read(Connection.serialize)
    info = ZipInfo(DATABASE)
    info.compress_type = ZIP_DEFLATED
    info.file_size = len(database)
    total_bytes = len(database) + sum(map(_size_if_there, files.values()))
    return _pieces(chain([(info, database)], spool, _members(files)), total_bytes, on_progress)


def _pieces(members: Iterable[tuple[ZipInfo, bytes]], total_bytes: int, on_progress: OnProgress) -> Iterator[bytes]:
    pipe = _Pipe()
    done_bytes = 0
    with ZipFile(pipe, "w") as backup:
        backup.writestr(ZipInfo(HEADING), json.dumps({"format": FORMAT, "version": VERSION}))
        for info, content in members:
            with backup.open(info, "w") as member:
                for start in range(0, len(content), PIECE_BYTES):
                    done_bytes += member.write(content[start : start + PIECE_BYTES])
                    on_progress(min(1, done_bytes / total_bytes))
                    yield pipe.take()
    on_progress(1)
    yield pipe.take()


def _members(files: dict[str, Path]) -> Iterator[tuple[ZipInfo, bytes]]:
    """Reads one file after another, each at once, since Windows lets nobody replace or delete one that is open."""
    for name, path in files.items():
        try:
            yield ZipInfo.from_file(path, name, strict_timestamps=False), path.read_bytes()
        except FileNotFoundError:
            continue  # it has been deleted meanwhile, or has made room for a newer picture
        except OSError as error:
            raise RecordsError(
                Message("{path} can't be backed up: {cause}. Check its permissions.", path=path, cause=error.strerror)
            ) from None


def _size_if_there(path: Path) -> int:
    with suppress(OSError):
        return path.stat().st_size
    return 0
