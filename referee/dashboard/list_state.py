"""The list of players, as the pages get it."""

from __future__ import annotations

from collections.abc import Iterable

from pydantic import BaseModel

from referee.party.knockout import BYE, Knockout, Tie
from referee.party.situation import Situation
from referee.records.list_log import ListKind
from referee.sheet import Player

_LAST_STAGES = ("Final", "Semi-finals", "Quarter-finals")
_EDITS = {"add": "adding {}", "drop": "dropping {}", "skip": "skipping {}", "raise": "moving {} up"}


class TieState(BaseModel):
    names: tuple[str | None, str | None]  # null while an earlier tie is still to give one
    winner: str | None
    playing: bool


class Stage(BaseModel):
    title: str
    ties: list[TieState]  # without the byes


class ListState(BaseModel):
    kind: ListKind
    players: tuple[str, ...]  # those who are still in, in their order
    playing: tuple[str, ...]
    waiting: tuple[str, ...]  # those who can be put in another order
    stalled: bool  # the match at the board is not the list's, and a pair is waiting
    next_text: str
    streak_text: str | None
    stages: list[Stage]
    undo_name: str | None  # the edit that an undo would take back


def list_state(situation: Situation | None) -> ListState | None:
    if situation is None:
        return None
    standing, edit = situation.standing, situation.undoable
    players, is_knockout = standing.players, isinstance(standing.players, Knockout)
    return ListState(
        kind=standing.begin.kind,
        players=_names(players.still_in),
        playing=_names(situation.playing),
        waiting=_names(players.waiting),
        stalled=situation.is_stalled,
        next_text=situation.say_next() or "Nobody is waiting",
        streak_text=_say_streak(*standing.streak) if standing.streak and not is_knockout else None,
        stages=_stages(players, situation.playing) if isinstance(players, Knockout) else [],
        undo_name=_EDITS[edit.kind].format(*_names(edit.players)) if edit else None,
    )


def _say_streak(player: Player, wins: int) -> str:
    return f"{player.name} has won {wins} in a row" if wins > 1 else f"{player.name} won the last match"


def _stages(knockout: Knockout, playing: tuple[Player, ...]) -> list[Stage]:
    stages = knockout.stages
    titles = [*(f"Last {2 * len(stage)}" for stage in stages[:-3]), *_LAST_STAGES[: len(stages)][::-1]]
    return [
        Stage(title=title, ties=[_tie(tie, playing) for tie in stage if BYE not in tie.players])
        for title, stage in zip(titles, stages, strict=True)
    ]


def _tie(tie: Tie, playing: tuple[Player, ...]) -> TieState:
    first, second, winner = (player.name if player else None for player in (*tie.players, tie.winner))
    return TieState(names=(first, second), winner=winner, playing={*tie.players} == {*playing})


def _names(players: Iterable[Player]) -> tuple[str, ...]:
    return tuple(player.name for player in players)
