"""The list of players, as the pages get it."""

from __future__ import annotations

from typing import Literal

from pydantic import BaseModel

from referee.party.knockout import BYE, Knockout
from referee.party.schedule import Schedule
from referee.party.winner_stays import WinnerStays, streak

_LAST_STAGES = ("Final", "Semi-finals", "Quarter-finals")


class TieState(BaseModel):
    names: tuple[str | None, str | None]  # null while an earlier tie is still to give one
    winner: str | None
    playing: bool


class Stage(BaseModel):
    title: str
    ties: list[TieState]  # without the byes


class ListState(BaseModel):
    kind: Literal["winner_stays", "knockout"]
    players: tuple[str, ...]  # those who are still in, in their order
    playing: tuple[str, ...]
    waiting: tuple[str, ...]  # those who can be put in another order
    stalled: bool  # the match at the board is not the list's, and a pair is waiting
    next_text: str
    streak_text: str | None
    stages: list[Stage]


def list_state(schedule: Schedule) -> ListState | None:
    players, bouts, current = schedule.players, schedule.bouts, schedule.current
    if players is None:
        return None
    run = streak(bouts) if isinstance(players, WinnerStays) else None
    return ListState(
        kind=players.kind,
        players=players.still_in(bouts),
        playing=schedule.playing,
        waiting=players.waiting(bouts),
        stalled=bool(schedule.next_pair and not current),
        next_text=schedule.say_next() or "Nobody is waiting",
        streak_text=run and (f"{run[0]} has won {run[1]} in a row" if run[1] > 1 else f"{run[0]} won the last match"),
        stages=_stages(players, schedule) if isinstance(players, Knockout) else [],
    )


def _stages(knockout: Knockout, schedule: Schedule) -> list[Stage]:
    stages = knockout.stages(schedule.bouts)
    titles = [*(f"Last {2 * len(stage)}" for stage in stages[:-3]), *_LAST_STAGES[: len(stages)][::-1]]
    return [
        Stage(
            title=title,
            ties=[
                TieState(names=tie.names, winner=tie.winner, playing=set(tie.names) == set(schedule.playing))
                for tie in stage
                if BYE not in tie.names
            ],
        )
        for title, stage in zip(titles, stages, strict=True)
    ]
