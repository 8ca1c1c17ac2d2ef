"""Where the flight recorder's files lie: a folder for each live run, and in it a file for each few seconds."""

from __future__ import annotations

import shutil
from contextlib import suppress
from pathlib import Path

_RUNS_KEPT = 2  # a service that has crashed starts again at once


class Flights:
    """Runs and their parts are numbered, since a Pi may have no clock."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def runs(self) -> list[Path]:
        """The latest first."""
        return sorted(self._folder.glob("[0-9]" * 8), reverse=True)

    def begin_run(self) -> Path:
        """Raises `OSError`."""
        runs = self.runs()
        run = self._folder / f"{int(runs[0].name) + 1 if runs else 1:08}"
        run.mkdir(parents=True)
        for old in runs[_RUNS_KEPT - 1 :]:
            shutil.rmtree(old, ignore_errors=True)
        return run

    def delete(self, uid: str) -> None:
        for part in self._folder.glob(f"*/*-{uid}.zip"):
            with suppress(OSError):
                part.unlink()


def part_path(run: Path, number: int, match_uid: str) -> Path:
    return run / f"{number:08}-{match_uid}.zip"


def latest_parts(run: Path) -> list[Path]:
    """In order, from the last gap on."""
    parts = sorted(run.glob("[0-9]" * 8 + "-*.zip"))
    offsets = [int(part.name[:8]) - index for index, part in enumerate(parts)]
    return [part for part, offset in zip(parts, offsets, strict=True) if offset == offsets[-1]]
