"""Writes out one match at a time, so that no crowd of spectators can slow the referee down."""

from __future__ import annotations

import asyncio
import json
import tempfile
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from referee.jobs import Runner
from referee.records.archive import Archive
from referee.records.exports import FORMATS
from referee.records.record import LogStep
from referee.sheet.lines import Json
from referee.words import Message, all_worded, reader_language, reading_in
from referee.worker import in_own_process

_Result = TypeVar("_Result")

REPLAY = "replay"  # a format of the dashboard's own: the log as a JSON list, with the board after each line
# These draw pictures, or go through the whole log, and would hold Python's lock for seconds. The others cost no more
# than the list of matches does, which is far less than the start of a process.
_LONG_FORMATS = ("gif", REPLAY)
_PIECE_BYTES = 1 << 16


async def exported(jobs: Runner, job: Callable[[], _Result]) -> _Result:
    """Does a job that spectators can ask for, when all such jobs before it are done."""
    return await asyncio.wrap_future(jobs.lane(Message("An export")).ask(job))


async def export(jobs: Runner, archive: Archive, format_name: str, match_id: int) -> Iterator[bytes]:
    """Writes a match out by way of a file, so that a slow reader holds up nobody. Raises `RecordsError`."""
    folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
    write = partial(_write, archive.path.parent, format_name, match_id, reader_language(), Path(folder.name, "match"))
    job = partial(in_own_process, write) if format_name in _LONG_FORMATS else write
    try:
        await exported(jobs, job)
    except BaseException:
        folder.cleanup()
        raise
    return _pieces_in(folder)


def clip_route(archive: Archive, match_id: int, uid: str, line: int) -> str | None:
    return f"matches/{match_id}/clips/{line}" if archive.clips.path(uid, line).is_file() else None


def step_json(step: LogStep, archive: Archive, match_id: int, uid: str) -> Json:
    number, line, sheet = step
    board = {"grid": sheet.position.grid, "marked": [cell._asdict() for cell in sheet.marked]}
    place = {"line": number, "round": len(sheet.earlier) + 1, "ply": len(sheet.round.plies) if sheet.round else 0}
    seen = {"evidence": archive.evidence.moments(uid, number), "clip": clip_route(archive, match_id, uid, number)}
    return all_worded(line.to_stored_json()) | place | {"board": board} | seen


def _pieces_in(folder: tempfile.TemporaryDirectory[str]) -> Iterator[bytes]:
    with folder, Path(folder.name, "match").open("rb") as file:
        while piece := file.read(_PIECE_BYTES):
            yield piece


def _replay(archive: Archive, match_ids: Sequence[int]) -> Iterator[bytes]:
    (match_id,) = match_ids
    record = archive.load(match_id)
    for step in archive.steps(record):
        yield (b"," if step.number > 1 else b"[") + json.dumps(step_json(step, archive, match_id, record.uid)).encode()
    yield b"]"


def _write(home: Path, format_name: str, match_id: int, language: str, path: Path) -> None:
    """Writes a match into a file. Only a replay's words are translated, since the exports are English."""
    pieces = _replay if format_name == REPLAY else FORMATS[format_name].write
    with reading_in(language), path.open("wb") as file:
        file.writelines(pieces(Archive(home), [match_id]))
