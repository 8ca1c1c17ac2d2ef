"""The folder of reports: those that a person has saved, and those that the referee keeps when it is corrected."""

from __future__ import annotations

import os
import re
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from referee import clock
from referee.files import write_whole

NAME = r"[a-z0-9-]{1,60}\.zip"
_KEPT = re.compile(r"kept-(\d{8})-[0-9-]+\.zip")  # numbered, since a Pi may have no clock


def report_name(folder: Path = Path()) -> str:
    """Gives a name that is free in `folder`: a clock that was never set gives the same times after each start."""
    stem = f"referee-report-{_stamp()}"
    names = (f"{stem}-{number}.zip" if number > 1 else f"{stem}.zip" for number in count(1))
    return next(name for name in names if not os.path.exists(folder / name))


def is_kept_by_itself(path: Path) -> bool:
    return bool(_KEPT.fullmatch(path.name))


def date_of(path: Path) -> datetime | None:
    """Reads from a report's name when it was made, in this computer's time."""
    with suppress(ValueError):
        return datetime.strptime(re.sub(r"^(kept-\d+|referee-report)-", "", path.name)[:15], "%Y%m%d-%H%M%S")
    return None


class Reports:
    """The reports in a data folder. Each method that writes raises `OSError`."""

    def __init__(self, data_folder: Path) -> None:
        self.folder = data_folder / "reports"

    def all(self) -> list[Path]:
        """Gives them all, the latest first."""
        found = (path for path in self.folder.glob("*.zip") if re.fullmatch(NAME, path.name))
        return sorted(found, key=lambda path: (date_of(path) or datetime.min, path.name), reverse=True)

    def save(self, content: bytes) -> Path:
        """Saves a person's report, which stays until they delete it."""
        path = self.folder / report_name(self.folder)
        write_whole(path, content)
        return path

    def keep(self, content: bytes, most_mb: float, instead_of: Path | None = None) -> Path:
        """Saves one that nobody asked for. The oldest such go, to keep them all within `most_mb`."""
        older = sorted(filter(is_kept_by_itself, self.all()))
        number = int(older[-1].name.split("-")[1]) + 1 if older else 1
        path = self.folder / f"kept-{number:08}-{_stamp()}.zip"
        write_whole(path, content)
        room_bytes = most_mb * 10**6
        for each in (path, *reversed(older)):
            with suppress(FileNotFoundError):
                if each != instead_of:
                    room_bytes -= each.stat().st_size
                if each == instead_of or room_bytes < 0:
                    each.unlink()
        return path


def _stamp() -> str:
    return f"{clock.now().astimezone():%Y%m%d-%H%M%S}"
