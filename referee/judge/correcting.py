"""Turns a person's correction into entries, and says what the tracker is to go on from."""

from __future__ import annotations

from dataclasses import replace

from referee.judge.board import EMPTY, Board, BoardEvent, Kind
from referee.judge.rulings import Ruling, Waiting, ruling_after
from referee.judge.rulings.fouls import hold_for
from referee.judge.rulings.retraction import is_referees
from referee.rules import Side
from referee.sheet import (
    Accept,
    CallPair,
    Correction,
    Decide,
    Enter,
    FoulKind,
    Hint,
    MatchStart,
    Move,
    Pop,
    RefusedError,
    Rename,
    Respelt,
    Restart,
    Resumed,
    RoundStart,
    Scoresheet,
    SwapSides,
    Unclaimed,
    Undo,
)
from referee.sheet.corrections import Afterthought, Amendment
from referee.sheet.players import uids_of
from referee.words import Message


def corrected(
    ruling: Ruling,
    correction: Amendment | Enter | Accept | MatchStart | CallPair | Hint,
    made_on: Scoresheet | None,
    discs: Board,
) -> Ruling:
    """Gives the ruling after a person's correction, with the entries that it brings as its `calls`.

    `made_on` is the sheet that the person saw, and `discs` are as the camera has them. Raises `RefusedError`.
    """
    ruling = replace(ruling, faint=frozenset(), calls=())
    if made_on:
        ruling = _checked(ruling, correction, made_on)
    sheet = ruling.sheet
    standing = replace(ruling, seen=discs)
    camera_sees_discs = bool(set(standing.board.discs()) - sheet.overruled)
    match correction:
        case Enter(column, pop, player):
            side = player or sheet.position.turn or sheet.due_to_start or Side.A
            ply = (Pop if pop else Move)(side, column, entered=True)
            return _as_written(_ready_for_a_ply(ruling).write(ply))
        case Accept(turn):
            return _accepted(standing, turn)
        case Restart() if sheet.outcome and camera_sees_discs:
            raise RefusedError(Message("The round is over. Empty the frame to play again."))
        case Restart() if sheet.outcome:  # the camera is out of action, and can't see the emptying
            return _as_written((ruling.write(sheet.rematch()) if sheet.match.winner else ruling).write(RoundStart()))
        case MatchStart() | CallPair():
            return _new_match(sheet, correction, discs if camera_sees_discs else Board())
        case Rename() | SwapSides() | Respelt() | Decide() | Hint():
            written = ruling.write(sheet.swapping() if isinstance(correction, SwapSides) else correction)
            return replace(written, hold=None) if written.sheet.outcome else written
        case Undo() if isinstance(sheet.last, Afterthought) and not sheet.foul:
            return ruling.write(correction)
    written = ruling.write(correction)
    ended_by_hand = written.sheet.outcome and written.sheet.position == sheet.position
    return replace(written, hold=None) if ended_by_hand else _as_written(written)


def after_a_pause(ruling: Ruling, discs: Board) -> Ruling:
    """Gives the ruling with which the referee goes on after a pause. The round goes on if its discs are as they were.

    Any others were no game, and must be tipped out.
    """
    if discs in (ruling.seen, ruling.seen.mirrored()):
        return ruling_after(ruling, BoardEvent(Kind.TURNED)) if discs != ruling.seen else replace(ruling, calls=())
    if not discs.count():
        return replace(ruling_after(ruling, BoardEvent(Kind.EMPTIED)), seen=discs, waiting=None)
    return replace(ruling, calls=(), seen=discs, hold=None, waiting=Waiting.STORED).abandoned().write(Unclaimed())


def taken_up(sheet: Scoresheet) -> Ruling:
    """Rebuilds a ruling after a restart, when all that is known of the discs is what the record says."""
    board = Board.of(sheet.position)
    foul = sheet.foul
    if foul is None:
        return Ruling(sheet, board)
    board = board.changed((cell, foul.player if board[cell] == EMPTY and foul.player else EMPTY) for cell in foul.cells)
    ruling = Ruling(sheet, Board.of(board.position) if foul.kind is FoulKind.BOARD_SHIFTED else board)
    return ruling if sheet.outcome else replace(ruling, hold=hold_for(ruling, foul))


def _checked(ruling: Ruling, correction: Correction, made_on: Scoresheet) -> Ruling:
    """Makes sure that a correction still means what it did on the sheet that the person saw."""
    if isinstance(correction, Undo):
        return _back_to(ruling, made_on)
    if isinstance(correction, Rename):
        return _same_players(ruling, made_on)
    return _still_at(ruling, made_on)


def _ready_for_a_ply(ruling: Ruling) -> Ruling:
    """Starts a round if there is none, or ends a foul's hold."""
    if ruling.sheet.round is None:
        return ruling.write(RoundStart())
    return ruling.write(Resumed()) if ruling.sheet.foul else ruling


def _new_match(sheet: Scoresheet, asked: MatchStart | CallPair, discs: Board) -> Ruling:
    """Starts a match.

    The host's may go on from the discs in the board, but a pair that a list calls did not drop them.
    """
    start = sheet.followed_by(asked.start) if isinstance(asked, CallPair) else asked
    disowned = isinstance(asked, CallPair) and not asked.goes_on
    waiting = Waiting.EARLIER_MATCH if not disowned and discs.as_joined(start.variant) else Waiting.STORED
    fresh = (Ruling(sheet, discs, waiting=waiting) if discs.count() else Ruling(sheet)).write(start)
    return fresh.write(Unclaimed()) if disowned and (discs.count() or sheet.under_way or sheet.unclaimed) else fresh


def _as_written(ruling: Ruling) -> Ruling:
    """Takes the discs to lie as the sheet has them. Jams that were let stand are still there."""
    board = Board.of(ruling.sheet.position)
    held = ruling.hold.strays if ruling.hold else frozenset()
    jams = ((cell, ruling.board[cell]) for cell in ruling.board.strays - held if board[cell] == EMPTY)
    board = board.changed(jams)
    board = board if board.position.stacks == ruling.sheet.position.stacks else Board.of(ruling.sheet.position)
    return replace(ruling, seen=board.mirrored() if ruling.mirrored else board, waiting=None, hold=None)


def _accepted(ruling: Ruling, turn: Side | None) -> Ruling:
    """Lets play go on from the discs as the camera sees them."""
    position = ruling.board.position
    hold = ruling.hold
    if not ruling.board.count():
        raise RefusedError(Message("The camera sees no discs. Step away from the frame, and try again."))
    if hold:
        return ruling.let_stand(replace(position, turn=turn or hold.turn), entered=True)
    agreed = Resumed(replace(position, turn=turn), entered=True, barred=ruling.round.barred)
    return replace(ruling, waiting=None).write(agreed)


def _still_at(ruling: Ruling, made_on: Scoresheet) -> Ruling:
    """Refuses a correction if the game has moved on from the sheet that the person saw."""
    now = ruling.sheet
    if any(getattr(now, part) != getattr(made_on, part) for part in ("earlier", "position", "foul", "last")):
        raise RefusedError(Message("The game has moved on since you looked. Check the board, and try again."))
    return ruling


def _same_players(ruling: Ruling, made_on: Scoresheet) -> Ruling:
    """Refuses a rename only if another match has begun. Names take a while to type, and discs may drop meanwhile."""
    now = ruling.sheet
    if uids_of(now.lineup.teams) != uids_of(made_on.lineup.teams) or bool(now.rounds) < bool(made_on.rounds):
        raise RefusedError(
            Message("Another match is at the frame by now. Check the names, or rename that one in History.")
        )
    return ruling


def _back_to(ruling: Ruling, made_on: Scoresheet) -> Ruling:
    """Takes back the referee's later calls, so that an undo takes what the person meant. It then makes them again."""
    while made_on.last and not (ruling.sheet.last is made_on.last and ruling.sheet.before is made_on.before):
        if not is_referees(ruling.sheet.last):
            raise RefusedError(Message("That has been undone already, or play has moved on. Check the board."))
        ruling = ruling.write(Undo(by_referee=True))
    return _still_at(ruling, ruling.sheet if made_on.last else made_on)
