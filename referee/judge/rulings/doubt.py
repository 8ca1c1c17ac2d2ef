"""What follows from holes and discs that the camera could not see well. A guess accuses nobody."""

from __future__ import annotations

from dataclasses import replace

from referee.judge.board import Event, Kind, Unclear
from referee.judge.rulings.ruling import Ruling
from referee.rules import Ply, Side
from referee.sheet import Foul, FoulKind, Joined


def excused(ruling: Ruling, foul: Foul, event: Event) -> Ruling | None:
    """If the foul may well be the camera's mistake, play goes on from the discs as they lie, in doubt."""
    holes, discs = event.unclear
    if foul.kind is FoulKind.OUT_OF_TURN:  # the other side's disc may be unseen, or this side's last one false
        cells, turn = holes | (discs & {*ruling.sheet.marked}), event.side.other
    else:
        never_there = event.kind is Kind.LEFT and discs >= {*foul.cells}
        cells, turn = frozenset(foul.cells if never_there else ()), None
    if not cells or ruling.sheet.doubt:  # twice in a round is likelier to be the players
        return None
    return ruling.doubting(cells).write(Joined(replace(ruling.board.position, turn=turn), corrected=True))


def given_up(ruling: Ruling, unclear: Unclear) -> Ruling:
    """Nobody plays on in this round. That may be because a disc that nobody saw has ended it."""
    round_ = ruling.round
    if not ruling.sheet.under_way or ruling.hold or ruling.waiting:
        return ruling
    drops = ((cell, Ply(side, cell.column)) for cell in unclear.holes for side in Side)
    return ruling.doubting(cell for cell, ply in drops if round_.allows(ply) and round_.play(ply).outcome)
