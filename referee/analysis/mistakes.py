"""Finds the mistakes of a round, and why each was one, in the rules' own terms."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from referee.analysis.prospects import Fate, Foresight, Outlook, Prospect, best_ply, best_prospect
from referee.rules import Cell, Ply, Round, Side
from referee.rules.tactics import before_ply, wins_for

_WIN_AT_ONCE = Prospect(Fate.WIN, 1)
_NEAR_MOVES = 2  # the lines of a win that is further off could not be made out on the board as it stands


class Cause(StrEnum):
    """How the win comes about that a mistake has missed, or has given away."""

    OPEN_LINE = "open_line"  # the player's own, which one ply would have completed
    MISSED_THREAT = "missed_threat"
    PLAYED_UNDER = "played_under"  # a disc lets the winner play on top of it
    TWO_THREATS = "two_threats"
    OTHER = "other"  # as with a pop that moves a line into place


@dataclass(frozen=True)
class Mistake:
    number: int  # of the ply in its round, from 1
    played: Ply
    better: tuple[Ply, ...]  # the best first
    winner: Side  # the player, if the mistake misses a win, and else the side that it lets win
    moves: int  # in how many of their own


@dataclass(frozen=True)
class Marking:
    mistakes: tuple[Mistake, ...]
    best_shares: dict[Side, float]  # of each side's plies, those that no other is known to better


@dataclass(frozen=True)
class Reason:
    mistake: Mistake
    cause: Cause
    columns: tuple[int, ...]  # where the winner completes a line, or could
    cells: tuple[Cell, ...]  # of those lines, if they are near


def mark(round_: Round, foresee: Foresight) -> Marking:
    """Goes through a round ply by ply."""
    mistakes = []
    was_best: dict[Side, list[bool]] = {}
    for number, ply in enumerate(round_.plies, 1):
        outlook = foresee(before_ply(round_, number))
        was_best.setdefault(ply.side, []).append(outlook[ply].merit == best_prospect(outlook).merit)
        if mistake := _mistake(number, ply, outlook):
            mistakes.append(mistake)
    return Marking(tuple(mistakes), {side: round(sum(each) / len(each), 3) for side, each in was_best.items()})


def explain_last_ply(round_: Round, foresee: Foresight) -> Reason | None:
    """Follows the win that the ply has missed or allowed to its end, and says how that comes. None for a sound ply."""
    number = len(round_.plies)
    before = before_ply(round_, number)
    mistake = _mistake(number, round_.plies[-1], foresee(before))
    if mistake is None:
        return None
    is_missed = mistake.winner is mistake.played.side
    if is_missed and mistake.moves == 1:
        cause = Cause.OPEN_LINE
        wins = wins_for(before, mistake.winner)
    else:
        line = before.play(mistake.better[0] if is_missed else mistake.played)
        cause, wins = _ending(_played_out(line, foresee), mistake.winner)
    cells = {cell for won in wins.values() if won.outcome for cell in won.outcome.cells}
    columns = tuple(sorted({ply.column for ply in wins}))
    return Reason(mistake, cause, columns, tuple(sorted(cells)) if mistake.moves <= _NEAR_MOVES else ())


def _mistake(number: int, ply: Ply, outlook: Outlook) -> Mistake | None:
    """Gives the mistake in a ply, if it worsens the result, leaves a line undone, or needlessly loses at once."""
    played = outlook[ply]
    best = best_prospect(outlook)
    if best == _WIN_AT_ONCE:
        better = [] if played == best else [each for each, prospect in outlook.items() if prospect == best]
    elif played.worth < best.worth:
        better = [each for each, prospect in outlook.items() if prospect.worth == best.worth]
    elif _loses_at_once(played):
        better = [each for each, prospect in outlook.items() if not _loses_at_once(prospect)]
    else:
        better = []
    if not better:
        return None
    better.sort(key=lambda each: outlook[each].merit, reverse=True)
    wins = [(ply.side, best.moves or 0)] if best.fate is Fate.WIN else []
    if played.fate is Fate.LOSS:
        wins.append((ply.side.other, played.moves or 0))
    winner, moves = min(wins, key=lambda win: win[1])  # the nearer is the easier to see
    return Mistake(number, ply, tuple(better), winner, moves)


def _loses_at_once(prospect: Prospect) -> bool:
    return prospect.fate is Fate.LOSS and (prospect.moves or 0) <= 1


def _played_out(round_: Round, foresee: Foresight) -> Round:
    """Has both sides play their best, for as long as a win is in sight."""
    while not round_.outcome:
        outlook = foresee(round_)
        if not outlook[ply := best_ply(round_, outlook)].worth:
            break
        round_ = round_.play(ply)
    return round_


def _ending(won: Round, winner: Side) -> tuple[Cause, dict[Ply, Round]]:
    """Says why the loser's last ply could not save the round, and which wins it left."""
    if not won.outcome or won.plies[-1].side is not winner:
        return Cause.OTHER, {won.plies[-1]: won} if won.outcome else {}
    last_stand, winning = won.plies[-2:]
    threats = wins_for(before_ply(won, len(won.plies) - 1), winner)
    if len(threats) > 1:
        return Cause.TWO_THREATS, threats
    if winning.column == last_stand.column and not (winning.pop or last_stand.pop):
        return Cause.PLAYED_UNDER, {winning: won}
    return Cause.MISSED_THREAT if winning in threats else Cause.OTHER, {winning: won}
