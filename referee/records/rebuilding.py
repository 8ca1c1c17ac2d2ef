"""Makes a match's log again from what is left of it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from referee.judge.rulings import Ruling
from referee.rules import Cell, Result, Side, read_plies
from referee.sheet import (
    Decide,
    DeclareDraw,
    Doubt,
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
)
from referee.sheet.lines import Line
from referee.sheet.scoresheet import ABANDONED


def rebuilt(
    opening: Iterable[Entry], rounds: Iterable[RoundSummary], stretches: list[list[Line]], at: datetime
) -> list[Line]:
    """Makes a log: each round from its own lines if they still add up to it, and else from its moves and its result."""
    stretches = [[line for line in each if not isinstance(line.entry, MatchStart)] for each in stretches]
    sheet = Scoresheet()
    lines = list[Line]()
    t = 0.0

    def write(*entries: Entry) -> None:
        nonlocal sheet
        for entry in Ruling(sheet).write(*entries).calls:
            sheet = sheet.after(entry)
            lines.append(Line.of(entry, sheet, t, at))

    write(*opening)
    with suppress(RefusedError):  # a changed result may have ended the match sooner
        for summary in rounds:
            if own := next((each for each in stretches if _tells(sheet, each, summary)), None):
                stretches.remove(own)
                lines += own
                sheet = _after(sheet, own)
                t = own[-1].t
                at = own[-1].at
            else:
                *play, last = _play_of(summary, sheet)
                write(*play, *_doubt_of(summary, sheet), last)
                write(*_ending_of(summary, sheet))
    return lines


def stretches_of(lines: Mapping[int, Line]) -> list[list[Line]]:
    """Cut what is left of a log, given by number, at each round's start and at each gap."""
    stretches = list[list[Line]]()
    for number, line in sorted(lines.items()):
        if number - 1 not in lines or isinstance(line.entry, RoundStart):
            stretches.append([])
        stretches[-1].append(line)
    return stretches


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


def _doubt_of(summary: RoundSummary, sheet: Scoresheet) -> list[Entry]:
    """Keep a round in doubt that was. Which holes that was about is lost, so the last disc stands for them."""
    if summary.sure or not summary.moves:
        return []
    column = int(summary.moves[-1])
    row = max(1, summary.replay(sheet.variant).position.height(column))
    return [Doubt((Cell(column, row),))]


def _ending_of(summary: RoundSummary, sheet: Scoresheet) -> list[Entry]:
    """Gives the entries that end a round with its result, if the discs did not end it so by themselves."""
    played = sheet.rounds[-1]
    if summary.result is None or (played.result, played.winner) == (summary.result, summary.winner):
        return []
    if summary.result is Result.ABANDONED and not played.result:
        return [RoundEnd(ABANDONED, summary.irregular)]
    if not (summary.irregular or played.result):
        return [Resign(summary.winner.other) if summary.winner else DeclareDraw()]
    return [Decide(len(sheet.rounds), summary.result, summary.winner)]
