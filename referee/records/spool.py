"""Calls that the database would not take, kept in a plain file for each match until it does."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from referee.records.record import MatchRecord, Origin
from referee.sheet.lines import Json
from referee.sheet.parsing import read_line


class Spool:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def add(self, record: MatchRecord, saved: int, *, closed: bool) -> None:
        """The lines after the first `saved`. Raises `OSError`."""
        lines = [line.to_stored_json() for line in record.lines_after(saved)]
        row = {"origin": asdict(record.origin), "after": saved, "lines": lines, "closed": closed}
        self._folder.mkdir(parents=True, exist_ok=True)
        with self._path(record.uid).open("a", encoding="ascii") as file:
            file.write(f"\n{json.dumps(row)}")  # on a new line, should a power cut have torn the last
            file.flush()
            os.fsync(file.fileno())

    def uids(self) -> list[str]:
        return [path.stem for path in self._folder.glob("*.jsonl")]

    def joined_to(self, uid: str, known: MatchRecord | None) -> tuple[MatchRecord, bool] | None:
        """The match, and whether it was closed. None if its start is gone. Raises `OSError` or `ValueError`."""
        record, closed = known, None
        for row in self._rows(uid):
            if (overlap := (record.line_count if record else 0) - row["after"]) >= 0:
                lines, closed = [*map(read_line, row["lines"][overlap:])], row["closed"]
                record = record.after(*lines) if record else MatchRecord.of(uid, Origin(**row["origin"]), lines)
        return (record, closed) if record and closed is not None else None

    def delete(self, uid: str) -> None:
        with suppress(OSError):
            self._path(uid).unlink()

    def _rows(self, uid: str) -> Iterator[Json]:
        for text in self._path(uid).read_bytes().splitlines():
            with suppress(ValueError):
                yield json.loads(text)

    def _path(self, uid: str) -> Path:
        return self._folder / f"{uid}.jsonl"
