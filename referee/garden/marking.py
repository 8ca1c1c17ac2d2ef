"""Marks a referee's calls against the true ones."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from referee.garden.script import TrueCall
from referee.rules import Result, Side
from referee.sheet import Call, Doubt, Entry, Foul, MatchEnd, Move, Pop, Resumed, RoundEnd, RoundStart, Undo

# A call counts from this long before the truth until this long after it could be seen.
EARLY_S, LATE_S = 0.5, 5.0
Marked = Move | Pop | Foul | Resumed | RoundEnd | MatchEnd
Spans = Sequence[tuple[float, float]]


@dataclass
class Marks:
    """How a referee did on one film. A call that is taken back was still false, but only what stands is on record."""

    calls: int = 0
    missed: list[TrueCall] = field(default_factory=list)
    false: list[tuple[float, Call]] = field(default_factory=list)
    ply_delays_s: list[float] = field(default_factory=list)
    recorded_right: bool = True
    false_wins: int = 0  # that stand
    results: int = 0  # true wins and draws
    doubted: int = 0  # rounds on record as not sure

    @property
    def faults(self) -> int:
        return len(self.missed) + len(self.false)


def mark(truth: list[TrueCall], made: Iterable[tuple[float, Entry]], free: Spans = ()) -> Marks:
    """Compares the calls that were made with the true ones, in order.

    Which colour is side A is the referee's choice, so the better naming counts. In the `free` spans only wins and draws
    count.
    """

    def counts(t: float, call: Entry) -> bool:
        return _is_result(call) or not any(since <= t <= until for since, until in free)

    made = list(made)
    calls: list[tuple[float, Call]] = [(t, call) for t, call in made if isinstance(call, Marked) and counts(t, call)]
    truth = [true for true in truth if counts(true.t, true.call)]
    standing = _standing(call for _, call in made)
    namings = ({side: side for side in Side}, {side: side.other for side in Side})
    marked = (_mark(truth, calls, standing, naming) for naming in namings)
    best = min(marked, key=lambda marks: (marks.faults, not marks.recorded_right))
    return replace(
        best, results=sum(_is_result(true.call) for true in truth), doubted=_doubted(call for _, call in made)
    )


def _doubted(entries: Iterable[Entry]) -> int:
    """Counts the rounds that were left in doubt, by each one's last word on that."""
    rounds = [False]
    for entry in entries:
        if isinstance(entry, RoundStart):
            rounds.append(False)
        elif isinstance(entry, Doubt):
            rounds[-1] = bool(entry.cells)
    return sum(rounds)


def _mark(
    truth: list[TrueCall], made: list[tuple[float, Call]], standing: list[RoundEnd], naming: dict[Side, Side]
) -> Marks:
    marks = Marks(len(truth))
    left = made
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
    ends = [true.call for true in truth if isinstance(true.call, RoundEnd) and _is_result(true.call)]
    winners = [end.outcome.winner and naming[end.outcome.winner] for end in ends]
    recorded = [end.outcome.winner for end in standing]
    irregular_alike = [end.irregular for end in standing] == [end.irregular for end in ends]
    marks.recorded_right = recorded == winners and irregular_alike
    marks.false_wins = (Counter(filter(None, recorded)) - Counter(filter(None, winners))).total()
    return marks


def _is_result(call: Entry) -> bool:
    return isinstance(call, RoundEnd) and call.outcome.result is not Result.ABANDONED


def _standing(entries: Iterable[Entry]) -> list[RoundEnd]:
    """Gives the wins and draws that were not taken back, as a program that follows the calls would have them."""
    ends: list[RoundEnd] = []
    caused: list[int] = []  # for each call that an undo can take, how many ends there were before it
    for entry in entries:
        if isinstance(entry, RoundEnd) and _is_result(entry):
            ends.append(entry)
        elif isinstance(entry, Move | Pop | Foul):
            caused.append(len(ends))
        elif isinstance(entry, Undo) and caused:
            del ends[caused.pop() :]
        elif isinstance(entry, RoundStart):
            caused.clear()
    return ends


def _gist(call: Call) -> tuple[object, ...]:
    """Gives the parts of a call that must agree with the truth."""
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
