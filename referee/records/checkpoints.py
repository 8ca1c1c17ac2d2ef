"""An index of a match's log, by which it can be read from any round on."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from sqlite3 import Connection
from typing import NamedTuple

from referee.rules import Result, Side, Variant
from referee.sheet import Lineup, RoundSummary, Scoresheet
from referee.sheet.summary import Rounds
from referee.validation import validated


class FormerResult(NamedTuple):
    """How a round that was over stood, until a person changed it."""

    line: int  # of the change
    round: int
    irregular: bool
    result: Result | None
    winner: Side | None
    sure: bool


class Checkpoint(NamedTuple):
    """Where a round starts in the log, with the line-up at that moment. The first round needs none."""

    round: int
    line: int
    lineup: Lineup

    def sheet(
        self, variant: Variant, first_to: int | None, rounds: Sequence[RoundSummary], former: Sequence[FormerResult]
    ) -> Scoresheet:
        """Gives the scoresheet as it stood just before that line, from the `rounds` as they stand now."""
        earlier = list(rounds[: self.round - 1])
        for line, number, irregular, result, winner, sure in reversed(former):
            if line > self.line and number < self.round:
                was = earlier[number - 1]
                earlier[number - 1] = replace(was, irregular=irregular, result=result, winner=winner, sure=sure)
        return Scoresheet(variant, first_to, self.lineup, Rounds(earlier))


def write_checkpoints(
    db: Connection, match_id: int, checkpoints: Iterable[Checkpoint], former: Iterable[FormerResult]
) -> None:
    """Stores the checkpoints and former results that the file lacks."""
    query = "SELECT line FROM checkpoints WHERE match_id = ? ORDER BY round DESC LIMIT 1"
    (indexed,) = db.execute(query, [match_id]).fetchone() or (0,)
    db.executemany(
        "INSERT INTO checkpoints VALUES (?, ?, ?, ?)",
        [(match_id, round_, line, json.dumps(asdict(who))) for round_, line, who in checkpoints if line > indexed],
    )
    db.executemany(
        "INSERT OR IGNORE INTO former_results VALUES (?, ?, ?, ?, ?, ?, ?)",
        [(match_id, *each) for each in former if each.line > indexed],
    )


def find_checkpoint(db: Connection, match_id: int, round_number: int) -> Checkpoint | None:
    """Finds a round's checkpoint, or the nearest before it. Raises `ValueError`."""
    query = "SELECT * FROM checkpoints WHERE match_id = ? AND round <= ? ORDER BY round DESC LIMIT 1"
    row = db.execute(query, [match_id, round_number]).fetchone() if round_number > 1 else None
    return row and Checkpoint(row["round"], row["line"], validated(Lineup, json.loads(row["lineup"])))


def read_former_results(db: Connection, match_id: int, after_line: int) -> list[FormerResult]:
    """Reads the results that were changed after this line. Raises `ValueError`."""
    query = "SELECT * FROM former_results WHERE match_id = ? AND line > ? ORDER BY line"
    return [validated(FormerResult, tuple(row)[1:]) for row in db.execute(query, [match_id, after_line])]
