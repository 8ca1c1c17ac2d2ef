"""What follows from holes and discs that the camera could not see well. A guess accuses nobody."""

from __future__ import annotations

from dataclasses import replace

from referee.judge.board import BoardEvent, Unclear
from referee.judge.rulings.ruling import Ruling
from referee.rules import Ply, Side
from referee.sheet import Foul, FoulKind, Joined


def excused(ruling: Ruling, foul: Foul, event: BoardEvent) -> Ruling | None:
    """Lets play go on, in doubt, if the foul may be the camera's. Otherwise it gives None.

    Twice in a round it is likelier to be the players'.
    """
    unclear = event.unclear
    position = ruling.board.position
    if foul.kind is FoulKind.OUT_OF_TURN:  # the other side's disc may be unseen, or this side's last one false
        cells = unclear.lookalikes | unclear.discs.intersection(ruling.sheet.marked)
        turn = event.side.other
    elif foul.kind is FoulKind.DISC_REMOVED:  # it may never have been there
        cells = unclear.discs.intersection(foul.cells)
        turn = None
    else:
        return None
    if not cells or ruling.sheet.doubt:
        return None
    return ruling.doubting(cells).write(Joined(replace(position, turn=turn), corrected=True))


def given_up(ruling: Ruling, unclear: Unclear) -> Ruling:
    """Puts a round in doubt when nobody plays on in it, if a disc that nobody saw may have ended it."""
    round_ = ruling.round
    if not ruling.sheet.under_way or ruling.hold or ruling.waiting:
        return ruling
    drops = ((cell, Ply(side, cell.column)) for cell in unclear.holes for side in Side)
    return ruling.doubting(cell for cell, ply in drops if round_.allows(ply) and round_.play(ply).outcome)
