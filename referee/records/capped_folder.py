"""Files that belong to matches, in a folder for each, within a limit on their total size. The oldest go first."""

from __future__ import annotations

import glob
import os
import re
import shutil
import time
from collections.abc import Container, Iterable
from contextlib import suppress
from pathlib import Path

from referee.records.folder import UID

# Clearing goes this far under the limit, so that the folder is seldom listed.
_CLEARED_TO = 0.9
_TICK_NS = 10**7  # the finest that exFAT tells apart


class CappedFolder:
    def __init__(self, folder: Path, most_mb: float) -> None:
        self._folder = folder
        self._most_bytes = most_mb * 1e6
        self._room_bytes = 0.0  # how much may be added before the folder is measured again
        self._newest_ns = 0

    @property
    def wanted(self) -> bool:
        return self._most_bytes > 0

    def folder_of(self, uid: str) -> Path:
        return self._folder / uid

    def put(self, path: Path, content: bytes) -> None:
        """Writes a file, after clearing the oldest away if there is no room for it. Raises `OSError`."""
        self._room_bytes -= len(content)
        if self._room_bytes < 0:
            self._clear_oldest(len(content))
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_name(f"{path.name}.part")
        unfinished.write_bytes(content)
        unfinished.replace(path)
        # By a clock that has been set back, or never set, the newest would be the first to go.
        self._newest_ns = max(time.time_ns(), self._newest_ns + _TICK_NS)
        os.utime(path, ns=(self._newest_ns, self._newest_ns))

    def owners(self) -> set[str]:
        """Give the uids of the matches that have files here."""
        return {path.name for path in self._folder.glob("*") if UID.fullmatch(path.name)}

    def delete(self, uid: str) -> None:
        """Remove a match's files. Any that resist are left to the next sweep."""
        shutil.rmtree(self.folder_of(uid), ignore_errors=True)

    def delete_all_of(self, uids: Iterable[str]) -> None:
        """Remove these matches' files. Raises `OSError`."""
        for uid in uids:
            with suppress(FileNotFoundError):
                shutil.rmtree(self.folder_of(uid))

    def detach(self, uid: str, but: Container[int]) -> None:
        """Keep a match's files from being shown by any line but these, since its log has been numbered afresh."""
        for path in [*self.folder_of(uid).glob("*")]:
            if (line := re.match(r"\d+", path.name)) and int(line[0]) not in but:
                path.replace(path.with_name(f"was-{path.name}"))

    def _clear_oldest(self, coming_bytes: int) -> None:
        files = []
        for path in glob.iglob("*/*", root_dir=self._folder):  # as text, since there may be tens of thousands
            with suppress(OSError):  # another referee may be clearing too
                status = os.stat(os.path.join(self._folder, path))
                files.append((status.st_mtime_ns, len(path), path, status.st_size))
        self._newest_ns = max((written_ns for written_ns, *_ in files), default=0)
        total = coming_bytes + sum(size for *_, size in files)
        for *_, path, size in sorted(files) if total > self._most_bytes else ():
            if total <= _CLEARED_TO * self._most_bytes:
                break
            total -= size
            with suppress(OSError):
                (self._folder / path).unlink()
                (self._folder / path).parent.rmdir()
        self._room_bytes = min(self._most_bytes - total, (1 - _CLEARED_TO) * self._most_bytes)
