"""The coach: a stored round's review and mistakes, and any position that follows from it."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, TypeVar

from fastapi import APIRouter, Depends, HTTPException, Query
from pydantic import BaseModel

from referee.analysis.coach import CoachAnswer, consult, look_ahead
from referee.analysis.lessons import say_mistake, say_reason
from referee.analysis.mistakes import Cause, explain_last_ply, mark
from referee.analysis.prospects import Fate, Foresight, best_ply
from referee.analysis.review import Review, review
from referee.dashboard.game.state import BoardCell, places
from referee.dashboard.history.scope import MatchId, Number
from referee.dashboard.services import RouteServices, Services
from referee.records.record import MatchSummary
from referee.rules import IllegalPlyError, InvalidNotationError, Position, Result, Round, Side, read_plies, write_plies
from referee.rules.tactics import before_ply, with_turn
from referee.words import Listed, Message, Words, reason

_Found = TypeVar("_Found")

router = APIRouter(prefix="/api/matches/{id}/rounds/{number}")

_IN_THE_FRAME = Message(
    "That position is in the frame right now. The coach keeps quiet about it until play has moved on."
)


class ListedMistake(BaseModel):
    number: int  # of the ply in its round, from 1
    player: Side
    text: Words


class Mistakes(BaseModel):
    mistakes: list[ListedMistake]
    best_shares: dict[Side, float]
    limit: Words | None  # why this is less than perfect play would find


class Lesson(ListedMistake):
    moves: str  # those before it
    played: str
    better: list[str]  # the best first
    cause: Cause
    why: Words
    cells: list[BoardCell]  # of the lines that `why` is about


class Option(BaseModel):
    ply: str
    column: int
    pop: bool
    fate: Fate | None  # for whoever plays it. It is null while the position is in the frame.
    moves: int | None  # how many the winner needs


class Study(BaseModel):
    grid: list[str]
    turn: Side | None
    marked: list[BoardCell]  # the winning lines' cells, or else the last disc's
    result: Result | None
    winner: Side | None
    options: list[Option]
    best: str | None
    limit: Words | None


def _finished(services: RouteServices, id: MatchId, number: Number) -> MatchSummary:
    match = services.archive.round(id, number).match
    if id == services.run.snapshot.match_id and not match.rounds[0].result:
        raise HTTPException(409, Message("The analysis comes when the round is over."))
    return match


_Finished = Annotated[MatchSummary, Depends(_finished)]


@router.get("/analysis")
def analyse_round(services: RouteServices, match: _Finished) -> Review:
    """Gives the review that the terminal prints."""
    return review(match.rounds[0], match.variant, _names(match), services.solver)


@router.get("/mistakes")
async def list_mistakes(services: RouteServices, match: _Finished) -> Mistakes:
    """Lists the round's mistakes, and gives each side's share of best moves."""
    advice = await _consult(services, mark, match.rounds[0].replay(match.variant))
    mistakes = [
        ListedMistake(number=each.number, player=each.played.side, text=say_mistake(each, _names(match)))
        for each in advice.found.mistakes
    ]
    return Mistakes(mistakes=mistakes, best_shares=advice.found.best_shares, limit=advice.limit)


@router.get("/mistakes/{ply}")
async def explain_mistake(services: RouteServices, match: _Finished, ply: Number) -> Lesson:
    """Says why the round's ply with this number was a mistake, and which would have been better."""
    played = match.rounds[0].replay(match.variant)
    if ply > len(played.plies):
        raise HTTPException(404, Message("That round has no move {number}.", number=ply))
    before = before_ply(played, ply)
    if _is_in_the_frame(services, before):
        raise HTTPException(409, _IN_THE_FRAME)
    explained = (await _consult(services, explain_last_ply, before.play(played.plies[ply - 1]))).found
    if explained is None:
        raise HTTPException(404, Message("Move {number} is not known to be a mistake.", number=ply))
    return Lesson(
        number=ply,
        player=explained.mistake.played.side,
        text=say_mistake(explained.mistake, _names(match)),
        moves=write_plies(before.plies),
        played=write_plies([explained.mistake.played]),
        better=[write_plies([each]) for each in explained.mistake.better],
        cause=explained.cause,
        why=say_reason(explained, _names(match)),
        cells=places(explained.cells),
    )


@router.get("/position")
async def study_position(
    services: RouteServices,
    match: _Finished,
    number: Number,
    moves: Annotated[str, Query(max_length=1000, description="Those to try, such as `4453`.")] = "",
    line: Annotated[int | None, Query(ge=1, description="Of the log, to start from. Else the round's start.")] = None,
) -> Study:
    """Says of each ply in a position whether it wins, draws or loses, and how soon."""
    start = await asyncio.to_thread(_start, services, match, number, line)
    try:
        round_ = start.play(*read_plies(moves, start.position.turn or Side.A))
    except (InvalidNotationError, IllegalPlyError) as error:
        raise HTTPException(422, reason(error)) from None
    limit: Words | None
    if round_.outcome or _is_in_the_frame(services, round_):
        outlook = {}
        limit = None if round_.outcome else _IN_THE_FRAME
    else:
        advice = await _consult(services, look_ahead, round_)
        outlook, limit = advice.found, advice.limit
    options = [
        Option(
            ply=write_plies([ply]),
            column=ply.column,
            pop=ply.pop,
            fate=outlook[ply].fate if outlook else None,
            moves=outlook[ply].moves if outlook else None,
        )
        for ply in round_.legal_plies()
    ]
    outcome = round_.outcome
    last = round_.plies[-1:]
    dropped = tuple(round_.positions[-2].landing(ply.column) for ply in last if not ply.pop)
    return Study(
        grid=round_.position.grid,
        turn=None if outcome else round_.position.turn,
        marked=places(outcome.cells if outcome else dropped),
        result=outcome.result if outcome else None,
        winner=outcome.winner if outcome else None,
        options=options,
        best=write_plies([best_ply(round_, outlook)]) if outlook else None,
        limit=limit,
    )


async def _consult(
    services: Services, question: Callable[[Round, Foresight], _Found], round_: Round
) -> CoachAnswer[_Found]:
    """Puts one question at a time, so that no number of phones can crowd the referee out."""
    answer = services.jobs.lane(Message("The coach")).ask(lambda: consult(services.solver, question, round_))
    return await asyncio.wrap_future(answer)


def _names(match: MatchSummary) -> dict[Side, str]:
    return {side: Listed(match.names(side)) for side in Side}


def _start(services: Services, match: MatchSummary, number: int, line: int | None) -> Round:
    """Gives the round as it stood at its start or after a line. Only the discs can have ended it, and no ruling."""
    (summary,) = match.rounds
    if line is None:
        played = summary.replay(match.variant)
        round_ = before_ply(played, 1) if played.plies else played
    else:
        step = next((each for each in services.archive.round(match.id, number).steps() if each.number == line), None)
        if step is None:
            raise HTTPException(404, Message("Round {number} has no line {line}.", number=number, line=line))
        round_ = step.sheet.round or Round(match.variant)
    if round_.outcome and not round_.outcome.lines and round_.outcome.result is not Result.DRAW:
        round_ = replace(round_, outcome=None)
    return with_turn(round_, round_.position.turn or summary.starter or Side.A)


def _is_in_the_frame(services: Services, round_: Round) -> bool:
    """Whether a position is that of the round being played, or one ply on from it, whichever way round it is."""
    sheet = services.run.snapshot.report.sheet
    if sheet.outcome or not sheet.position.count():
        return False
    return any(_likenesses(position) == _likenesses(sheet.position) for position in round_.positions[-2:])


def _likenesses(position: Position) -> set[tuple[tuple[Side, ...], ...]]:
    """Gives the discs as they lie, mirrored, and with the colours swapped."""
    swapped = tuple(tuple(side.other for side in stack) for stack in position.stacks)
    return {position.stacks, position.stacks[::-1], swapped, swapped[::-1]}
