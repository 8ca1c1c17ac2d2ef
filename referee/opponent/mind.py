"""Thinks in another process, so that no call waits for it."""

from __future__ import annotations

import random
from contextlib import suppress
from functools import partial

from referee.analysis.solver import Solver, SolverError
from referee.opponent.levels import choose
from referee.rules import CLASSIC, Ply, Round, Side
from referee.sheet import Hint, RefusedError, Scoresheet
from referee.sheet.hints import reason_for
from referee.sheet.players import Level
from referee.words import Message
from referee.worker import in_own_process

_LONGEST_S = 20


def think(round_: Round, side: Side, level: Level, solver: Solver) -> Ply:
    if level == "hard" and round_.variant == CLASSIC and not round_.positions[0].count():
        with suppress(SolverError):  # the solver is optional
            return perfect_ply(round_, side, solver, random.Random())
    return in_own_process(partial(choose, round_, side, level, random.Random()), _LONGEST_S)


def perfect_ply(round_: Round, side: Side, solver: Solver, chance: random.Random) -> Ply:
    """Picks one of the best plies in a classic round from an empty board. Raises `SolverError`."""
    scores = {column: score for column, score in enumerate(solver.scores(round_.plies), 1) if score is not None}
    return Ply(side, chance.choice([column for column, score in scores.items() if score == max(scores.values())]))


def hint_for(sheet: Scoresheet, solver: Solver) -> Hint:
    """Works out a hint for whoever is to play, which takes a moment. Raises `RefusedError`."""
    if not (sheet.round and sheet.round.legal_plies() and (side := sheet.to_play)) or sheet.referees_turn:
        raise RefusedError(Message("A hint is for a player whose turn it is."))
    ply = think(sheet.round, side, "hard", solver)
    rival = sheet.lineup.colour(side.other)
    return Hint(side, ply.column, ply.pop, reason_for(sheet.round, ply, rival))
