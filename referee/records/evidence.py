"""The pictures that back each call, as JPEG files, and the clips of wins and fouls."""

from __future__ import annotations

from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import Literal

from referee.records.capped_folder import CappedFolder

ClipFormat = Literal["reel", "webm", "gif"]  # the last two are made from the first, when they are asked for


class Moment(StrEnum):
    BEFORE = "before"
    AFTER = "after"


class EvidenceStore(CappedFolder):
    def path(self, uid: str, line: int, moment: Moment) -> Path:
        return self.folder_of(uid) / f"{line}-{moment}.jpg"

    def moments(self, uid: str, line: int) -> list[Moment]:
        return [moment for moment in Moment if self.path(uid, line, moment).is_file()]

    def load(self, uid: str, line: int, moment: Moment) -> bytes | None:
        with suppress(OSError):
            return self.path(uid, line, moment).read_bytes()
        return None

    def save(self, uid: str, line: int, moment: Moment, jpeg: bytes) -> None:
        """Keeps a picture of the call on this line. Raises `OSError`."""
        self.put(self.path(uid, line, moment), jpeg)


class ClipStore(CappedFolder):
    def path(self, uid: str, line: int, format_name: ClipFormat = "reel") -> Path:
        return self.folder_of(uid) / f"{line}.{format_name}"
