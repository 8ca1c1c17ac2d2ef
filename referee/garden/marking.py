"""Marks a referee's calls against the true ones."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

from referee.garden.script import TrueCall
from referee.rules import Side
from referee.sheet import Call, Entry, Foul, MatchEnd, Move, Pop, Resumed, RoundEnd

# A call counts from this long before the truth until this long after it could be seen.
EARLY_S, LATE_S = 0.5, 5.0
Marked = Move | Pop | Foul | Resumed | RoundEnd | MatchEnd


@dataclass(frozen=True)
class Marks:
    missed: list[TrueCall] = field(default_factory=list)
    false: list[tuple[float, Call]] = field(default_factory=list)
    ply_delays_s: list[float] = field(default_factory=list)

    @property
    def faults(self) -> int:
        return len(self.missed) + len(self.false)


def mark(truth: list[TrueCall], made: Iterable[tuple[float, Entry]]) -> Marks:
    """Which colour is side A is the referee's choice, so the better naming counts. Order counts too."""
    calls: list[tuple[float, Call]] = [(t, call) for t, call in made if isinstance(call, Marked)]
    namings = ({side: side for side in Side}, {side: side.other for side in Side})
    return min((_mark(truth, calls, naming) for naming in namings), key=lambda marks: marks.faults)


def _mark(truth: list[TrueCall], made: list[tuple[float, Call]], naming: dict[Side, Side]) -> Marks:
    marks, left = Marks(), made
    for true in truth:
        wanted = tuple(naming[part] if isinstance(part, Side) else part for part in _gist(true.call))
        for index, (t, call) in enumerate(left):
            if _gist(call) == wanted and true.t - EARLY_S <= t <= true.seen_t + LATE_S:
                marks.false.extend(left[:index])
                left = left[index + 1 :]
                if isinstance(call, Move | Pop):
                    marks.ply_delays_s.append(max(0, t - true.seen_t))
                break
        else:
            marks.missed.append(true)
    marks.false.extend(left)
    return marks


def _gist(call: Call) -> tuple[object, ...]:
    match call:
        case Move(player, column) | Pop(player, column):
            return (type(call), player, column)
        case Foul(kind):
            return (Foul, kind)
        case Resumed():
            return (Resumed, call.irregular)
        case RoundEnd(outcome):
            return (RoundEnd, outcome.result, outcome.winner)
        case MatchEnd(winner):
            return (MatchEnd, winner)
    return (type(call),)
