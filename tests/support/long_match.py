"""A stored match of as many rounds as are wanted."""

from __future__ import annotations

import random
from datetime import UTC, datetime

from referee.judge.rulings import Ruling
from referee.records.record import MatchRecord, Origin
from referee.rules import CLASSIC, Side, Variant
from referee.sheet import Entry, MatchStart, Move, RoundStart, Scoresheet, make_teams
from referee.sheet.lines import Line
from vision.sources.no_camera import NoCamera


def match_of(rounds: int, variant: Variant = CLASSIC) -> MatchRecord:
    """Random play, cut off at the start of the next round."""
    rng, sheet, lines = random.Random(0), Scoresheet(), list[Line]()

    def write(entry: Entry) -> None:
        nonlocal sheet
        for call in Ruling(sheet).write(entry).calls:
            lines.append(Line.of(call, sheet := sheet.after(call), len(lines), datetime.now(UTC)))

    write(MatchStart(variant, teams=make_teams(["Ann", "Ben"])))
    for _ in range(rounds):
        write(RoundStart())
        while sheet.round and not sheet.outcome:
            ply = rng.choice([ply for ply in sheet.round.legal_plies() if ply.side is (sheet.position.turn or Side.A)])
            write(Move(ply.side, ply.column))
    write(RoundStart())
    return MatchRecord.of("0" * 32, Origin("", NoCamera.identity, True, ""), lines)
