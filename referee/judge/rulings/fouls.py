"""Which foul an event is, and how the hold that follows comes to an end."""

from __future__ import annotations

from dataclasses import replace

from referee.judge.board import RIM, Board, BoardEvent, Kind
from referee.judge.rulings.ruling import Hold, Ruling
from referee.rules import IllegalPlyError, Ply, Position, Side
from referee.sheet import Foul, FoulKind, Move, NoWin, Resumed


def foul_in(before: Board, after: Board, event: BoardEvent) -> Foul | None:
    """Names the foul in an event that is no legal ply.

    That is None if the event only frees or takes away a disc that was not at rest.
    """
    if event.kind is Kind.LANDED:
        return Foul(FoulKind.OUT_OF_TURN, (event.cell,), event.side)
    if event.kind is Kind.JAMMED:
        kind = FoulKind.FULL_COLUMN if event.cell.row == RIM else FoulKind.FLOATING_DISC
        return Foul(kind, (event.cell,), event.side)
    lost = [cell for cell, side in before.position.discs() if after.position[cell] is not side]
    if not lost:
        return None
    cells = tuple(sorted(cell for cell, _ in event.changes))
    if len(cells) > 1:
        return Foul(FoulKind.BOARD_SHIFTED, cells)
    if len(lost) > 1:
        return Foul(FoulKind.FLOATING_DISC, tuple(lost), before.position[lost[1]])
    gone = after.count() < before.count()
    return Foul(FoulKind.DISC_REMOVED, cells, before.position[lost[0]]) if gone else Foul(FoulKind.BOARD_SHIFTED, cells)


def hold_for(ruling: Ruling, foul: Foul) -> Hold:
    """Gives the hold that follows this foul, which takes in what an earlier hold still concerned."""
    earlier = ruling.hold
    turn = None
    if foul.kind is FoulKind.OUT_OF_TURN and foul.player:
        turn = foul.player.other
    elif foul.kind is FoulKind.FULL_COLUMN:
        turn = earlier.turn if earlier else ruling.round.position.turn
    columns = frozenset(cell.column for cell in foul.cells) | (earlier.columns if earlier else frozenset())
    strays = ruling.board.strays & {*foul.cells, *(earlier.strays if earlier else ())}
    return Hold(foul, ruling.board.position, turn, columns, strays)


def flag(ruling: Ruling, foul: Foul) -> Ruling:
    """Calls a foul, and holds the game."""
    return _with_hold(ruling.write(foul), hold_for(ruling, foul))


def in_hold(ruling: Ruling, hold: Hold, before: Board, event: BoardEvent) -> Ruling:
    """Rules on an event while a foul holds the game: it puts things right, plays on, or is another foul."""
    if resumed := _put_right(ruling, hold, event):
        return resumed
    if event.kind is Kind.LANDED:
        return _dropped(ruling, hold, before, event)
    legal, now = ruling.round.position, ruling.board.position
    if event.kind is Kind.FREED and not hold.drops and legal.turn:
        fallen = sorted(legal.differences(now))
        if len(fallen) == 1:
            return flag(ruling, Foul(FoulKind.OUT_OF_TURN, tuple(fallen), legal.turn.other))
    foul = foul_in(before, ruling.board, event)
    # Putting things right may mean emptying a column, and filling it again.
    mending = event.kind is not Kind.JAMMED and all(
        cell.column in hold.columns or now[cell] is legal[cell] for cell, _ in event.changes
    )
    if foul and not mending:
        return flag(ruling, foul)
    if now.stacks == before.position.stacks:
        return ruling
    return _with_hold(ruling, replace(hold, standing=now, turn=None, drops=(), agreed=frozenset()))


def _put_right(ruling: Ruling, hold: Hold, event: BoardEvent) -> Ruling | None:
    """Ends the hold if the board shows the last legal position, or legal play on from it."""
    now = ruling.board.position
    free = replace(ruling, hold=None)
    still_stray = hold.strays & ruling.board.strays
    if not still_stray and now.stacks == ruling.round.position.stacks:
        return free.write(Resumed())
    if (not still_stray or hold.foul.kind is FoulKind.FULL_COLUMN) and (ply := ruling.ply_to(now)):
        return free.write(Resumed(), ply)
    if event.kind is Kind.FREED and hold.foul.player:
        moves = (Move(hold.foul.player, event.cell.column), *hold.drops)
        try:
            played = ruling.round.play(*(Ply(move.player, move.column) for move in moves))
        except IllegalPlyError:
            return None
        return free.write(Resumed(), *moves) if played.position.stacks == now.stacks else None
    return None


def _dropped(ruling: Ruling, hold: Hold, before: Board, event: BoardEvent) -> Ruling:
    """Rules on a drop during a hold. Once both sides have played on, the board stands as it is."""
    side = event.side
    now = ruling.board.position
    legal = ruling.round.position
    put_back = legal[event.cell] is side
    if hold.turn is side.other and not put_back:
        return flag(ruling, Foul(FoulKind.OUT_OF_TURN, (event.cell,), side))
    if hold.drops and hold.drops[-1].player is side:
        hold = replace(hold, standing=before.position, drops=(), agreed=frozenset())
    line = bool(now.lines(ruling.sheet.variant.line_length, through=[event.cell]))
    played_again = hold.foul.kind is FoulKind.DISC_REMOVED and side is hold.foul.player and side not in hold.agreed
    drop = Move(side, event.cell.column, event.inferred)
    hold = replace(hold, drops=(*hold.drops, drop), agreed=hold.agreed | {side}, turn=None if put_back else side.other)
    if line and played_again:
        hold = replace(hold, standing=now, drops=())
    wronged = hold.foul.kind is FoulKind.OUT_OF_TURN and side is not hold.foul.player
    wins = line and wronged and side not in _lines(ruling, hold.standing)
    only_put_back = all(legal[cell] is now[cell] for cell in hold.standing.differences(now)) and bool(hold.drops)
    if wins or (hold.agreed == set(Side) and not only_put_back):
        turn = hold.drops[0].player if hold.drops else side.other
        return _with_hold(ruling, hold).let_stand(replace(hold.standing, turn=turn)).play(*hold.drops)
    return _with_hold(ruling, hold)


def _with_hold(ruling: Ruling, hold: Hold) -> Ruling:
    """Puts this hold in place, and says so if a foul has made a line that will not win."""
    known = _lines(ruling, ruling.hold.standing) if ruling.hold else ruling.round.barred
    return replace(ruling, hold=hold).write(*map(NoWin, sorted(_lines(ruling, hold.standing) - known)))


def _lines(ruling: Ruling, position: Position) -> frozenset[Side]:
    """Gives the sides that are barred from winning by a line, or would be if this position stood."""
    return ruling.round.barred | position.sides_with_lines(ruling.sheet.variant.line_length)
