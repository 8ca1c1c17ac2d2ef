"""What follows from holes and discs that the camera could not see well. A guess accuses nobody."""

from __future__ import annotations

from dataclasses import replace

from referee.judge.board import Event, Unclear
from referee.judge.rulings.ruling import Ruling
from referee.rules import Ply, Side
from referee.sheet import Foul, FoulKind, Joined


def excused(ruling: Ruling, foul: Foul, event: Event) -> Ruling | None:
    """A side has not played twice if the other's disc is unseen, or its own last one false. Play goes on, in doubt."""
    cells = event.unclear.lookalikes | event.unclear.discs.intersection(ruling.sheet.marked)
    if foul.kind is not FoulKind.OUT_OF_TURN or not cells or ruling.sheet.doubt:  # twice is likelier to be the players
        return None
    return ruling.doubting(cells).write(Joined(replace(ruling.board.position, turn=event.side.other), corrected=True))


def given_up(ruling: Ruling, unclear: Unclear) -> Ruling:
    """Nobody plays on in this round. That may be because a disc that nobody saw has ended it."""
    round_ = ruling.round
    if not ruling.sheet.under_way or ruling.hold or ruling.waiting:
        return ruling
    drops = ((cell, Ply(side, cell.column)) for cell in unclear.holes for side in Side)
    return ruling.doubting(cell for cell, ply in drops if round_.allows(ply) and round_.play(ply).outcome)
