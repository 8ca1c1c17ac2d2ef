"""Reads what it can from a damaged database.

A round is there twice: in the log, and in brief in the `rounds` table. So one bad page loses at most some details.
"""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from sqlite3 import Connection, DatabaseError
from typing import NamedTuple

from referee.judge.rulings import Ruling
from referee.records import rows
from referee.records.database import RecordsError, transaction
from referee.records.record import MatchRecord, Origin
from referee.rules import Result, Side, read_plies
from referee.sheet import (
    ColoursSeen,
    Decide,
    DeclareDraw,
    Entry,
    Joined,
    MatchStart,
    Move,
    Pop,
    RefusedError,
    Resign,
    Resumed,
    RoundEnd,
    RoundStart,
    RoundSummary,
    Scoresheet,
    Team,
)
from referee.sheet.lines import Line
from referee.sheet.parsing import read_line
from referee.sheet.scoresheet import ABANDONED

_MOST_IDS = 10**6
_MOST_LOST_LINES = 10_000  # in a row. A bad page near the root of the log hides thousands.
_LAST_IDS = ("SELECT max(seq) FROM sqlite_sequence", "SELECT max(id) FROM matches")
_UNREADABLE = (RecordsError, DatabaseError, ValueError, TypeError)


class Rescued(NamedTuple):
    id: int
    record: MatchRecord
    closed: bool


def rescue(path: Path, is_being_played: Callable[[str], bool]) -> Iterator[Rescued]:
    """Each match by its id, since a scan would stop at the first bad page."""
    last_id = 0
    for query in _LAST_IDS:
        with suppress(*_UNREADABLE), transaction(path, commit=False) as db:
            last_id = max(last_id, db.execute(query).fetchone()[0])
    for match_id in range(1, min(last_id, _MOST_IDS) + 1):
        with suppress(*_UNREADABLE), transaction(path, commit=False) as db:
            if rescued := _rescue_match(db, match_id, is_being_played):
                yield rescued


def mend(record: MatchRecord, damaged: Path) -> MatchRecord:
    """A match in play, with the lines that it had left in the database made good."""
    stretches: list[list[Line]] = []
    with suppress(*_UNREADABLE), transaction(damaged, commit=False) as db:
        (match_id,) = db.execute("SELECT id FROM matches WHERE uid = ?", [record.uid]).fetchone()
        stretches = _readable_rounds(db, match_id)
    start, lineup = record.start, record.start.lineup
    opening = (MatchStart(start.variant, start.first_to, lineup.teams, lineup.first), ColoursSeen(lineup.colours))
    at = next((line.at for stretch in stretches for line in stretch), record.lines[0].at)
    lines = _rebuilt(opening, start.earlier, stretches, at)
    return MatchRecord.of(os.urandom(16).hex(), record.origin, [*lines, *record.lines])


def _rescue_match(db: Connection, match_id: int, is_being_played: Callable[[str], bool]) -> Rescued | None:
    uid = os.urandom(16).hex()  # for one whose pictures can no longer be tied to its lines
    try:
        match = db.execute("SELECT * FROM matches WHERE id = ?", [match_id]).fetchone()
    except DatabaseError:
        lines = [line for stretch in _readable_rounds(db, match_id) for line in stretch]
        return Rescued(match_id, MatchRecord.of(uid, Origin("Rescued", uid, True, uid), lines), closed=True)
    if match is None or not match["counted"]:
        return None
    try:
        return Rescued(match_id, rows.read_record(db, match), bool(match["closed"]))
    except _UNREADABLE:
        if is_being_played(match["uid"]):  # its referee writes it again
            return None
        summary = rows.read_summary(db, match)
        teams = tuple(Team(summary.players[side]) for side in Side if summary.players[side])
        start = MatchStart(summary.variant, summary.first_to, teams, Side.A if teams else None)
        opening = (start, ColoursSeen(summary.colours))
        lines = _rebuilt(opening, summary.rounds, _readable_rounds(db, match_id), summary.started_at)
        return Rescued(match_id, MatchRecord.of(uid, rows.read_origin(match), lines), bool(match["closed"]))


def _readable_rounds(db: Connection, match_id: int) -> list[list[Line]]:
    """The log's lines, cut at each round's start and at each gap."""
    stretches, lost, number = [list[Line]()], 0, 0
    while lost < _MOST_LOST_LINES:
        number += 1
        try:
            row = db.execute("SELECT line FROM log WHERE match_id = ? AND number = ?", [match_id, number]).fetchone()
            if row is None:
                break
            line = read_line(json.loads(row["line"]))
        except _UNREADABLE:
            lost += 1
            continue
        if lost or isinstance(line.entry, RoundStart):
            stretches.append([])
        stretches[-1].append(line)
        lost = 0
    return stretches


def _rebuilt(
    opening: Iterable[Entry], rounds: Iterable[RoundSummary], stretches: list[list[Line]], at: datetime
) -> list[Line]:
    """Each round from its own lines if they still add up to it, and else from its moves and its result."""
    stretches = [[line for line in each if not isinstance(line.entry, MatchStart)] for each in stretches]
    sheet, lines, t = Scoresheet(), list[Line](), 0.0

    def write(*entries: Entry) -> None:
        nonlocal sheet
        for entry in Ruling(sheet).write(*entries).calls:
            lines.append(Line.of(entry, sheet := sheet.after(entry), t, at))

    write(*opening)
    with suppress(RefusedError):  # a changed result may have ended the match sooner
        for summary in rounds:
            if own := next((each for each in stretches if _tells(sheet, each, summary)), None):
                stretches.remove(own)
                lines += own
                sheet, t, at = _after(sheet, own), own[-1].t, own[-1].at
            else:
                write(*_play_of(summary, sheet))
                write(*_ending_of(summary, sheet))
    return lines


def _after(sheet: Scoresheet, lines: list[Line]) -> Scoresheet:
    for line in lines:
        sheet = sheet.after(line.entry)
    return sheet


def _tells(sheet: Scoresheet, lines: list[Line], summary: RoundSummary) -> bool:
    with suppress(RefusedError):
        after = _after(sheet, lines)
        same_names = all(after.lineup.players(side) == sheet.lineup.players(side) for side in Side)
        return same_names and after.rounds == (*sheet.rounds, summary)
    return False


def _play_of(summary: RoundSummary, sheet: Scoresheet) -> list[Entry]:
    start = replace(summary, moves="", winner=None if summary.moves else summary.winner).replay(sheet.variant)
    entries: list[Entry] = [RoundStart()]
    if summary.irregular or summary.start_grid:
        entries.append(Resumed(start.position, barred=start.barred) if summary.irregular else Joined(start.position))
    plies = read_plies(summary.moves, summary.starter or Side.A)
    return entries + [(Pop if ply.pop else Move)(ply.side, ply.column) for ply in plies]


def _ending_of(summary: RoundSummary, sheet: Scoresheet) -> list[Entry]:
    """If the discs did not end it so by themselves."""
    played = sheet.rounds[-1]
    if summary.result is None or (played.result, played.winner) == (summary.result, summary.winner):
        return []
    if summary.result is Result.ABANDONED and not played.result:
        return [RoundEnd(ABANDONED, summary.irregular)]
    if not (summary.irregular or played.result):
        return [Resign(summary.winner.other) if summary.winner else DeclareDraw()]
    return [Decide(len(sheet.rounds), summary.result, summary.winner)]
