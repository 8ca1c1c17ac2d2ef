"""Where the database, its spares and all unfinished work lie in the data folder."""

from __future__ import annotations

import hashlib
import os
import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

UID = re.compile("[0-9a-f]{32}")  # of a match or an event


def list_stem(keeper: str) -> str:
    """Give the name, without its ending, of a file that has the list of this event or run."""
    return hashlib.sha256(keeper.encode(errors="replace")).hexdigest()[:16]


def uids_in(path: Path) -> set[str]:
    """Give the uids in a file's name and in its text, which may be UTF-16. Raises `OSError`."""
    text = path.read_bytes().replace(b"\0", b"").decode("latin-1")
    return {*UID.findall(f"{path.name} {text}")}


@dataclass(frozen=True)
class DataFolder:
    path: Path

    @property
    def database(self) -> Path:
        return self.path / "matches.sqlite"

    @property
    def good_copy(self) -> Path:
        return self.path / "matches.good.sqlite"

    @property
    def mended(self) -> Path:
        """The new database, between its being written and its taking the place of the damaged one."""
        return self.path / "matches.mended.sqlite"

    @property
    def evidence(self) -> Path:
        return self.path / "evidence"

    @property
    def claims(self) -> Path:
        return self.path / "claims"

    @property
    def backups(self) -> Path:
        """Gives the folder in which a restore keeps what it replaces."""
        return self.path / "backups"

    @property
    def restore_unpacking(self) -> Path:
        """Gives the folder into which a backup is being unpacked."""
        return self.path / "restoring-1-unpacking"

    @property
    def restore_clearing(self) -> Path:
        """Gives the same folder's name once it is whole, while the files that it replaces are being removed."""
        return self.path / "restoring-2-clearing"

    @property
    def restore_moving(self) -> Path:
        """Gives the same folder's name while its files are being moved into place."""
        return self.path / "restoring-3-moving"

    @property
    def has_unfinished_restore(self) -> bool:
        return any(map(os.path.exists, (self.restore_unpacking, self.restore_clearing, self.restore_moving)))

    @property
    def has_database(self) -> bool:
        """Whether the database is there, and is more than the single byte that SQLite takes for an empty one."""
        with suppress(OSError):
            return self.database.stat().st_size > 1
        return False

    @property
    def has_lost_its_database(self) -> bool:
        """Whether there is no database, though other files show that there was one."""
        if self.has_database:
            return False
        return any(map(os.path.exists, (self.good_copy, self.mended))) or any(self.evidence.glob("*"))

    @property
    def has_unfinished_work(self) -> bool:
        return bool(self.unfinished_deletions() or self.waiting_imports())

    def damaged_files(self) -> list[Path]:
        """Give the databases that have been set aside, the oldest first."""
        return sorted(self.path.glob("matches.damaged-*.sqlite"))

    def new_damaged_file(self) -> Path:
        return self.path / f"matches.damaged-{datetime.now():%Y%m%d-%H%M%S-%f}.sqlite"

    def deletion_note(self, uid: str) -> Path:
        """Give the empty file which says that this match or event is to go. A full disk can still take one."""
        return self.path / f"deleting-{uid}"

    def unfinished_deletions(self) -> set[str]:
        return {uid for note in self.path.glob("deleting-*") for uid in UID.findall(note.name)}

    def waiting_imports(self) -> list[Path]:
        """Give the exports that have been accepted and are not all in yet, in their order."""
        return sorted(self.path.glob("importing-" + "[0-9]" * 6 + ".json"))

    def new_import(self) -> Path:
        last = max((int(each.stem.split("-")[1]) for each in self.waiting_imports()), default=0)
        return self.path / f"importing-{last + 1:06}.json"

    def half_written_files(self) -> list[Path]:
        """Give what a kill has left of a database or an import that was being written."""
        unused = self.path.glob(self.mended.name) if self.has_database else ()
        return [*self.path.glob(".matches.*"), *self.path.glob(".importing-*"), *unused]
