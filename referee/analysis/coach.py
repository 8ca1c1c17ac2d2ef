"""Answers questions about a round with the solver, or else with a search in a process of its own."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Generic, TypeVar, cast

from referee.analysis.proof import proved_outlook
from referee.analysis.prospects import Fate, Foresight, Outlook, Prospect
from referee.analysis.solver import Solver, SolverError, solver_is_installed
from referee.rules import CLASSIC, Ply, Round
from referee.rules.round import DISCS_PER_SIDE
from referee.words import Message, Words
from referee.worker import in_own_process

_Found = TypeVar("_Found")

_NO_SOLVER = Message("The solver is not installed, so this is only what a search of the next few moves can prove.")
_SOLVER_STOPPED = Message("The solver has stopped, so this is only what a search of the next few moves can prove.")
_NOT_FOR_THE_SOLVER = Message(
    "The solver knows only the classic game from an empty frame, "
    "so this is only what a search of the next few moves can prove."
)


@dataclass(frozen=True)
class CoachAnswer(Generic[_Found]):
    found: _Found
    limit: Words | None  # why it is less than perfect play would find


def consult(solver: Solver, question: Callable[[Round, Foresight], _Found], round_: Round) -> CoachAnswer[_Found]:
    """Puts a question, such as `mistakes.mark`, to the best means that there is. It may take some seconds."""
    if round_.variant != CLASSIC or round_.positions[0].count() or round_.barred:
        limit = _NOT_FOR_THE_SOLVER
    else:
        try:
            return CoachAnswer(question(round_, partial(_solved_outlook, solver)), None)
        except SolverError:
            limit = _SOLVER_STOPPED if solver_is_installed() else _NO_SOLVER
    return CoachAnswer(cast("_Found", _searched(question, round_)), limit)


def look_ahead(round_: Round, foresee: Foresight) -> Outlook:
    """Asks where each ply leads."""
    return foresee(round_)


@lru_cache(maxsize=128)
def _searched(question: Callable[[Round, Foresight], object], round_: Round) -> object:
    return in_own_process(partial(question, round_, proved_outlook))


def _solved_outlook(solver: Solver, round_: Round) -> Outlook:
    scores = _scores(solver, round_.plies)
    return {ply: _prospect(scores[ply.column - 1] or 0, ply, round_) for ply in round_.legal_plies()}


_scores = lru_cache(maxsize=2048)(Solver.scores)


def _prospect(score: int, ply: Ply, round_: Round) -> Prospect:
    """Turns the solver's score into a prospect. A score says how many discs the winner has to spare, plus one."""
    if not score:
        return Prospect(Fate.DRAW)
    fate, winner = (Fate.WIN, ply.side) if score > 0 else (Fate.LOSS, ply.side.other)
    return Prospect(fate, DISCS_PER_SIDE + 1 - abs(score) - round_.position.count(winner))
