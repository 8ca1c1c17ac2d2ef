"""The ruling on any event, however the match stands."""

from __future__ import annotations

from dataclasses import replace

from referee.judge.board import MOST_LEFT_OVER, Board, BoardEvent, Kind
from referee.judge.rulings.doubt import excused, given_up
from referee.judge.rulings.fouls import flag, foul_in, in_hold
from referee.judge.rulings.ruling import Ruling, Waiting
from referee.rules import Position, Side
from referee.sheet import Foul, FoulKind, Joined, Move, Resumed, RoundStart, Scoresheet, Undo
from referee.sheet.scoresheet import ABANDONED


def ruling_after(earlier: Ruling, seen: BoardEvent) -> Ruling:
    """Gives the ruling after one more event, with the calls that this event brings."""
    event = seen.mirrored() if earlier.mirrored else seen
    before = earlier.board
    ruling = replace(earlier, seen=earlier.seen.after(seen), faint=event.unclear.discs, calls=())
    match event.kind:
        case Kind.TURNED:
            return replace(ruling, mirrored=not ruling.mirrored)
        case Kind.EMPTIED:
            return _emptied(given_up(ruling, event.unclear))
        case Kind.FOUND:
            return _found(ruling, before)
    if ruling.waiting:
        return _first_drop(ruling, before, event) if event.kind is Kind.LANDED else ruling
    if ruling.sheet.outcome:
        return _after_the_end(ruling, event)
    if ruling.hold:
        return in_hold(ruling, ruling.hold, before, event)
    return _in_play(ruling, before, event)


def _found(ruling: Ruling, before: Board) -> Ruling:
    """Rules on the discs that are there at first sight: they start a round, join one, or must be tipped out."""
    board, sheet = ruling.board, ruling.sheet
    if sheet.unclaimed and not ruling.waiting:
        return replace(ruling, waiting=Waiting.STORED) if board.count() else _emptied(ruling)
    if sheet.round or ruling.waiting:
        if ruling.waiting or sheet.outcome or ruling.hold or board.position == before.position:
            return ruling
        joined = board.as_joined(sheet.variant)
        return ruling.write(Joined(joined or board.position, corrected=True))
    if not board.count():
        return ruling.write(RoundStart())
    if joined := board.as_joined(sheet.variant):
        return ruling.write(_joining(joined))
    return replace(ruling, waiting=Waiting.LEFT_OVER if board.count() <= MOST_LEFT_OVER else Waiting.STORED)


def _joining(position: Position) -> Joined:
    """Gives the call that joins a round at this position.

    Pops make the turn unsure, but the side that is a disc ahead is still likeliest to have started.
    """
    lead = position.count(Side.A) - position.count(Side.B)
    return Joined(position, opener=None if position.turn else {1: Side.A, -1: Side.B}.get(lead))


def _emptied(ruling: Ruling) -> Ruling:
    """Ends any round that was under way, and starts the next round or the next match."""
    ruling = replace(ruling, hold=None, waiting=Waiting.LEFT_OVER if ruling.board.count() else None).abandoned()
    sheet = ruling.sheet
    if sheet.match.winner:
        return _new_match(ruling).write(RoundStart())
    is_ready = sheet.round and not (sheet.outcome or sheet.foul or sheet.unclaimed)
    return ruling if is_ready else ruling.write(RoundStart())


def _new_match(ruling: Ruling) -> Ruling:
    """Starts a rematch, whose columns are numbered as the camera sees them now."""
    return replace(ruling, mirrored=False).write(ruling.sheet.rematch())


def _first_drop(ruling: Ruling, before: Board, event: BoardEvent) -> Ruling:
    """Rules on a drop that starts play on discs that were not a round."""
    joined = before.as_joined(ruling.sheet.variant)
    move = Move(event.side, event.cell.column, event.inferred)
    if ruling.waiting is Waiting.EARLIER_MATCH and joined:
        return _in_play(replace(ruling, waiting=None).write(_joining(joined)), before, event)
    if ruling.waiting is not Waiting.LEFT_OVER:
        return replace(ruling, waiting=Waiting.STORED)
    started = ruling if ruling.sheet.round else ruling.write(RoundStart())
    return started.let_stand(replace(before.position, turn=event.side)).play(move)


def _in_play(ruling: Ruling, before: Board, event: BoardEvent) -> Ruling:
    """Rules on an event in an ordinary round: it is a ply, a foul, or of no account."""
    if event.kind is Kind.LANDED and ruling.round.position.turn is not event.side.other:
        if event.new_colour and ruling.sheet.earlier and before.count() == len(ruling.round.plies) <= 1:
            ruling, event = _with_new_set(ruling, event)
        elif _takes_the_referees_colour(ruling.sheet, event.side):
            ruling = ruling.write(ruling.sheet.rematch(), RoundStart())
        return ruling.play(Move(event.side, event.cell.column, event.inferred))
    if event.kind is Kind.LEFT and (ply := ruling.ply_to(ruling.board.position)):
        return ruling.write(replace(ply, inferred=event.inferred))
    foul = foul_in(before, ruling.board, event)
    return (excused(ruling, foul, event) or flag(ruling, foul)) if foul else ruling.play()


def _takes_the_referees_colour(sheet: Scoresheet, side: Side) -> bool:
    """Whether someone who has only tipped games out against the referee starts again with the other colour."""
    seating = sheet.lineup.seating
    team = seating.team(side)
    is_referees = team is not None and team.level is not None
    is_first_disc = bool(sheet.earlier) and not sheet.under_way and {*sheet.match.outcomes} == {ABANDONED}
    return is_referees and is_first_disc and not sheet.referees_turn and not any(each.colour for each in seating.teams)


def _with_new_set(ruling: Ruling, event: BoardEvent) -> tuple[Ruling, BoardEvent]:
    """Starts a new match, since the discs are of other colours, and gives the event as that match sees it.

    A first disc of the colour that stays has been called in the old match, and moves to the new one.
    """
    played = ruling.round.position
    mirrored = ruling.mirrored
    if not played.count():
        return _new_match(ruling).write(RoundStart()), event.mirrored() if mirrored else event
    withdrawn = ruling.write(Undo(by_referee=True)) if isinstance(ruling.sheet.last_call, Move) else ruling
    return withdrawn.write(withdrawn.sheet.rematch(), Joined(played)), event


def _after_the_end(ruling: Ruling, event: BoardEvent) -> Ruling:
    """Rules on an event after the result: a further drop is a foul, until it is taken out again."""
    as_it_ended = ruling.board.position.stacks == ruling.round.position.stacks
    if ruling.sheet.foul:
        return ruling.write(Resumed()) if as_it_ended else ruling
    if event.kind is Kind.LANDED and not as_it_ended:
        return ruling.write(Foul(FoulKind.MOVE_AFTER_END, (event.cell,), event.side))
    return ruling
