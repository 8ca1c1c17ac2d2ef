"""Where the flight recorder's files lie: a folder for each live run, and in it a file for each few seconds.

A part's name has its number, and the uids of the matches and events that it shows: `00000007-MATCH-in-EVENT.zip`.
"""

from __future__ import annotations

import shutil
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

from referee.records.folder import UID

_RUNS_KEPT = 2  # a service that has crashed starts again at once
_IN = "-in-"


class Flights:
    """The flight recorder's folder. Runs and their parts are numbered, since a Pi may have no clock."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def runs(self) -> list[Path]:
        """Lists the runs' folders, the latest first, but for any in which a power cut has left only empty files."""
        return [run for run in self._folders() if any(map(_has_content, numbered_parts(run).values()))]

    def run_with(self, uid: str) -> Path | None:
        """Gives the latest run that still has a part of this match."""
        return next((run for run in self.runs() if uid in _uids_in(numbered_parts(run).values())), None)

    def begin_run(self) -> Path:
        """Makes the folder for a new run, and removes the oldest. Raises `OSError`."""
        folders = self._folders()
        kept = self.runs()[: _RUNS_KEPT - 1]
        run = self._folder / f"{int(folders[0].name) + 1 if folders else 1:08}"
        run.mkdir(parents=True)
        for old in set(folders) - set(kept):
            shutil.rmtree(old, ignore_errors=True)
        return run

    def events(self) -> set[str]:
        """Give the uids of the events that a part shows.

        Its match is no owner, since an unplayed one is not on record.
        """
        return {uid for part in self._folder.glob("*/*") for uid in UID.findall(part.name.partition(_IN)[2])}

    def delete_all_of(self, uids: set[str]) -> None:
        """Remove each part that shows one of these matches or events. Raises `OSError`."""
        for part in self._folder.glob("*/*") if uids else ():
            if uids.intersection(UID.findall(part.name)):
                part.unlink(missing_ok=True)

    def delete_unplayed(self, doomed: set[str], spared: set[str]) -> None:
        """Remove the parts with no spared match from each run that shows the doomed, whose names they may carry on.

        Raises `OSError`.
        """
        for parts in ([*run.iterdir()] for run in self._folders()):
            for part in parts if _uids_in(parts) & doomed else ():
                matches = {*UID.findall(part.name.partition(_IN)[0])}
                if not (matches & spared or _uids_in([part]) & doomed):
                    part.unlink(missing_ok=True)

    def delete_runs_without_events(self, spared: set[str]) -> None:
        """Remove each run whose parts name no event, as earlier versions wrote them, unless all its matches are spared.

        Raises `OSError`.
        """
        for run in self._folders():
            parts = [part for part in run.iterdir() if _IN not in part.name]
            if not ((matches := _uids_in(parts)) and matches <= spared):
                # Those that condemn the run go last, so that it is condemned again if this is cut off.
                for part in sorted(parts, key=lambda part: bool(_uids_in([part]) - spared)):
                    part.unlink()

    def _folders(self) -> list[Path]:
        return sorted(self._folder.glob("[0-9]" * 8), reverse=True)


def part_path(run: Path, number: int, matches: Collection[str], events: Collection[str]) -> Path:
    return run / f"{number:08}-{'-'.join(sorted(matches))}{_IN}{'-'.join(sorted(events))}.zip"


def numbered_parts(run: Path) -> dict[int, Path]:
    """Gives a run's files by their numbers, in order."""
    return {int(part.name[:8]): part for part in sorted(run.glob("[0-9]" * 8 + "-*.zip"))}


def _uids_in(parts: Iterable[Path]) -> set[str]:
    return {uid for part in parts for uid in UID.findall(part.name)}


def _has_content(part: Path) -> bool:
    with suppress(OSError):
        return part.stat().st_size > 0
    return False
