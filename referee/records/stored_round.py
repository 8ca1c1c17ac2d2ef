"""One round of a stored match, read without the others."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from sqlite3 import Connection, Row

from referee.records import roster, rows
from referee.records.database import NoSuchMatchError
from referee.records.record import LogStep, MatchRecord, MatchSummary
from referee.rules import CLASSIC
from referee.sheet import Decide, Seating, Undo
from referee.sheet.lines import Line
from referee.sheet.players import with_players
from referee.words import Message

_ANY_WHOLE = "SELECT 1 FROM rounds WHERE match_id = ? AND start_grid IS NULL AND NOT irregular"


@dataclass(frozen=True)
class RoundRecord:
    number: int
    match: MatchSummary  # with this round alone
    record: MatchRecord  # has this round's lines, and maybe others
    latest: MatchRecord  # has the last lines of the match
    seating: Seating  # with the names as they are now spelt
    has_notation: bool  # some round of the match can be exported as moves

    def steps(self) -> Iterator[LogStep]:
        steps = self.record.steps(self.seating)
        return (step for step in steps if len(step.sheet.earlier) + 1 == self.number)

    def told(self) -> list[LogStep]:
        """Gives the round's steps for a replay. A change of result is told with its round, whenever it was made."""
        steps = [step for step in self.steps() if _decided_round(step) in (None, self.number)]
        now = self.match.rounds[0]
        last = steps[-1]
        was = last.sheet.rounds[self.number - 1]
        if now.result is None or (was.result, was.winner) == (now.result, now.winner):
            return steps
        named = replace(last.sheet, lineup=replace(last.sheet.lineup, seating=self.seating))
        ruling = Decide(self.number, now.result, now.winner)
        sheet = named.after(ruling)
        return [*steps, LogStep(0, Line.of(ruling, sheet, last.line.t, last.line.at), sheet)]


def _decided_round(step: LogStep) -> int | None:
    entry = step.sheet.undone if isinstance(step.line.entry, Undo) else step.line.entry
    return entry.number if isinstance(entry, Decide) else None


def read_stored_round(db: Connection, match: Row, number: int) -> RoundRecord:
    count = rows.count_rounds(db, match["id"])
    if number > count:
        raise NoSuchMatchError(
            Message(
                "Match {match} has no round {number}. It has {count}.", match=match["id"], number=number, count=count
            )
        )
    summary = rows.read_summary(db, match, range(number, number + 1))
    latest = rows.read_round(db, match, count + 1)
    record = latest if len(latest.start.earlier) < number else rows.read_round(db, match, number)
    has_notation = summary.variant == CLASSIC and db.execute(_ANY_WHOLE, [match["id"]]).fetchone() is not None
    return RoundRecord(number, summary, record, latest, present_seating(db, latest), has_notation)


def present_seating(db: Connection, record: MatchRecord) -> Seating:
    seating = record.sheet.lineup.seating
    return replace(seating, teams=with_players(seating.teams, partial(roster.as_now, db, record.origin.event)))
