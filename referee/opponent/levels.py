"""How each level chooses its ply without the solver."""

from __future__ import annotations

import random
from collections.abc import Sequence

from referee.opponent.search import best_of
from referee.rules import Ply, Round, Side
from referee.rules.tactics import blocks, loses, plies_of, wins_for

# How often a beginner notices a line that one disc would finish: their own more than the other's, a slant least.
_SEES_UP, _SEES_ACROSS, _SEES_SLANT = 0.7, 0.55, 0.25
_MINDS_THE_OTHER = 0.45
_POP = 0.1  # against a drop, when nothing speaks for either


def choose(round_: Round, side: Side, level: str, chance: random.Random) -> Ply:
    return {"easy": _as_a_beginner, "medium": _with_care, "hard": _looking_ahead}[level](round_, side, chance)


def _as_a_beginner(round_: Round, side: Side, chance: random.Random) -> Ply:
    """Chooses as a beginner would, who may spot a line to finish, but mostly plays near the last two discs."""
    plies = plies_of(round_, side)
    for whose, minding in ((side, 1.0), (side.other, _MINDS_THE_OTHER)):
        for ply, after in wins_for(round_, whose).items():
            if (own := ply._replace(side=side)) in plies and chance.random() < minding * _plainness(after):
                return own
    recent = [ply.column for ply in round_.plies[-2:]] or [4]
    weights = [(_POP if ply.pop else 1) * sum(0.4 ** abs(ply.column - each) for each in recent) for ply in plies]
    return chance.choices(plies, weights)[0]


def _plainness(won: Round) -> float:
    """Gives the chance that a beginner notices the line with which this round is won."""
    first, second, *_ = won.outcome.cells if won.outcome else ()
    if first.column == second.column:
        return _SEES_UP
    return _SEES_ACROSS if first.row == second.row else _SEES_SLANT


def _with_care(round_: Round, side: Side, chance: random.Random) -> Ply:
    """Chooses with a view of the whole next turn and nothing beyond, and a liking for the middle."""
    return _from_the_middle(_sensible(round_, side), chance)[0]


def _looking_ahead(round_: Round, side: Side, chance: random.Random) -> Ply:
    plies = _from_the_middle(_sensible(round_, side), chance)
    return best_of(round_, plies) if plies[1:] else plies[0]


def _sensible(round_: Round, side: Side) -> list[Ply]:
    """Gives the plies that win, or else those that don't lose at once, or else those that block, or else all."""
    plies = plies_of(round_, side)
    return (
        [*wins_for(round_, side)] or [ply for ply in plies if not loses(round_, ply)] or blocks(round_, side) or plies
    )


def _from_the_middle(plies: Sequence[Ply], chance: random.Random) -> list[Ply]:
    """Sorts plies from the middle outwards, but only roughly, so that no two games are the same."""
    return sorted(plies, key=lambda ply: abs(ply.column - 4) + 4 * ply.pop + 3.5 * chance.random())
