"""Output for programs. docs/commands.md lists the fields."""

from __future__ import annotations

import json

from referee.judge import Status
from referee.sheet.corrections import Amendment
from referee.sheet.lines import Json
from referee.watching import Report
from vision.sources.source import Source


class CallLines:
    def __init__(self, *, live: bool) -> None:
        # A camera that never finds the board must say so. A film that has none ends with an error.
        self._status = None if live else Status.SEARCHING

    def show(self, report: Report) -> None:
        for line in report.lines:
            position = line.position if isinstance(line.entry, Amendment) else None
            standing = {"grid": position.grid, "turn": position.turn} if position else {}
            print_line(line.to_json() | standing)
        if report.status is not self._status:
            self._status = status = report.status
            print_line({"t": round(report.frame.t, 3), "type": "status", "status": status, "text": report.status_text})


class ProgressLines:
    def __init__(self, source: Source) -> None:
        self._duration_s, self._share = source.duration_s, 0.0

    def show(self, report: Report) -> None:
        if self._duration_s and (share := round(min(1, report.frame.t / self._duration_s), 2)) > self._share:
            self._share = share
            print_line({"t": round(report.frame.t, 3), "type": "progress", "share": share})


def print_line(fields: Json) -> None:
    print(json.dumps(fields), flush=True)
