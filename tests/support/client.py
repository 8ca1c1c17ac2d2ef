"""A program that follows the referee's calls, and knows as little as it may."""

from referee.rules import Ply, Position
from referee.sheet import Foul, Joined, Move, Pop, Resumed, RoundStart, Undo


def followed_by_a_client(entries):
    """The position of a program that knows only that an undo takes the round's last move or foul."""
    start, calls = Position(), []
    for entry in entries:
        match entry:
            case RoundStart():
                start, calls = Position(), []
            case Joined(position) | Resumed(Position() as position):
                start, calls = position, []
            case Resumed():
                calls = [call for call in calls if not isinstance(call, Foul)]
            case Move() | Pop() | Foul():
                calls.append(entry)
            case Undo():
                calls.pop()
    for call in calls:
        start = start if isinstance(call, Foul) else start.after(Ply(call.player, call.column, isinstance(call, Pop)))
    return start
