"""Plays the opponent's levels against each other."""

from __future__ import annotations

import random
import time
from functools import cache

from referee.analysis.solver import Solver
from referee.opponent.levels import choose
from referee.opponent.mind import perfect_ply
from referee.rules import Ply, Round, Side, Variant
from referee.rules.tactics import blocks, plies_of, wins_for

solver = cache(Solver)


def timed_ply(round_: Round, side: Side, player: str, chance: random.Random) -> tuple[Ply, float]:
    """The solver is in another process, so its time is by the wall."""
    clock = time.perf_counter if player == "perfect" else time.process_time
    start = clock()
    if player == "careful":
        plies = plies_of(round_, side)
        ply = chance.choice(
            [*wins_for(round_, side)] or blocks(round_, side) or [p for p in plies if not p.pop] or plies
        )
    else:
        ply = (
            perfect_ply(round_, side, solver(), chance) if player == "perfect" else choose(round_, side, player, chance)
        )
    return ply, clock() - start


def play(pairing: tuple[str, str], variant: Variant, seed: int) -> tuple[Side | None, float]:
    """The winner, and the slowest move."""
    round_, side, chance, slowest_s = Round(variant), list(Side)[seed % 2], random.Random(seed), 0.0
    while not round_.outcome:
        ply, spent_s = timed_ply(round_, side, pairing[side is Side.B], chance)
        round_, side, slowest_s = round_.play(ply), side.other, max(slowest_s, spent_s)
    return round_.outcome.winner, slowest_s
