"""A match ends at the round that decides it. If a correction decides it late, what came since is the next match's."""

from __future__ import annotations

from dataclasses import replace

from referee.judge.rulings.ruling import Ruling
from referee.rules import Result, Round
from referee.sheet import CarriedOver, Decide, Joined, MatchStart, Resumed, RoundStart, Scoresheet, Unclaimed
from referee.sheet.summary import RoundSummary


def overrun(sheet: Scoresheet) -> list[int]:
    """Gives the numbers of the rounds, finished or under way, that began after the match was decided."""
    if not sheet.match.winner or not sheet.first_to:
        return []
    rounds = [*enumerate(sheet.rounds, 1)]
    deciding = [number for number, each in rounds if each.winner is sheet.match.winner][sheet.first_to - 1]
    return [number for number, each in rounds[deciding:] if each.result is not Result.ABANDONED]


def next_match_begun(ruling: Ruling, *, in_a_list: bool) -> Ruling:
    """Ends a decided match whose frame has been emptied since, and moves its later rounds into a new one.

    A list would have called another pair, so there nobody can say who played those rounds.
    """
    ruling, sheet = replace(ruling, calls=()), ruling.sheet
    if not sheet.match.winner or (sheet.outcome and not overrun(sheet)):
        return ruling
    start = sheet.rematch()
    # Of the first rounds of a very long match only the results are at hand, and those stay where they are.
    finished = [number for number in overrun(sheet) if number <= len(sheet.earlier) and sheet.earlier[number - 1].moves]
    if overrun(sheet):
        ruling = ruling.write(*(Decide(number, Result.ABANDONED) for number in finished), CarriedOver())
        start = MatchStart(sheet.variant, sheet.first_to) if in_a_list else replace(start, first=sheet.lineup.first)
    ruling = ruling.write(start, RoundStart())
    for summary in (sheet.earlier[number - 1] for number in finished):
        round_ = summary.replay(sheet.variant)
        doubt = () if summary.sure else Scoresheet(round=round_).marked
        ruling = _restated(ruling.doubting(doubt), round_, summary).write(RoundStart())
    if sheet.round and len(sheet.rounds) > len(sheet.earlier):
        ruling = _restated(ruling.doubting(sheet.doubt), sheet.round, sheet.rounds[-1])
    if sheet.foul:
        ruling = ruling.write(sheet.foul)
    return ruling.write(Unclaimed()) if sheet.unclaimed else ruling


def _restated(ruling: Ruling, round_: Round, summary: RoundSummary) -> Ruling:
    """Writes a round down again, with its moves, and with its result if a person gave that."""
    start = round_.positions[0]
    if summary.irregular:
        ruling = ruling.write(Resumed(start, barred=round_.barred))
    is_whole = round_.plies and not start.count()
    opener = round_.plies[0].side if is_whole else None
    known_start = replace(start, turn=None) if round_.plies else None
    ruling = ruling.write(Joined(round_.position, opener=opener, start=known_start, plies=round_.plies))
    now = ruling.sheet.rounds
    if summary.result and (now[-1].result, now[-1].winner) != (summary.result, summary.winner):
        return ruling.write(Decide(len(now), summary.result, summary.winner))
    return ruling
