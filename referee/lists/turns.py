"""Reads a list's lines as steps, in which each match is one turn however often it has been renamed.

A rename says who played that match. At the frame it also changes who has the place from then on: someone else on the
list is seated, and any other name takes the place over. Once the match is over, a newcomer only stood in.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from referee.lists.log import Bout, Edit, ListLine, LoggedList, Meeting
from referee.lists.protocol import Pair, Win, swapped_in, without
from referee.sheet import Player


@dataclass(frozen=True)
class Turn:
    """One pair's turn at the board."""

    match: str
    called: tuple[Player, ...]
    places: tuple[Player, ...]  # those for whom it counts on the list
    played: tuple[Player, ...]  # as the match has them, seat by seat with `places`
    handovers: tuple[Pair, ...] = ()  # who gives their place up as it begins, and to whom

    def win(self, bout: Bout) -> Win | None:
        if not (bout.winner and bout.players == self.played and len({*self.places}) == len(self.places) == 2):
            return None
        won = self.played.index(bout.winner)
        return Win((self.places[won], self.places[1 - won]), (self.played[won], self.played[1 - won]))


@dataclass(frozen=True)
class Owed:
    """A step that gives these players their turn back, since the names have been taken off their match."""

    players: tuple[Player, ...]


ListStep = Edit | Turn | Owed
_Line = TypeVar("_Line", bound=ListLine | Owed)


def reseatings(lines: Sequence[Edit | Meeting], bouts: Mapping[str, Bout], in_play: str | None) -> list[Meeting]:
    """Gives what the lines have yet to say of swaps and renames. Every match is over but the one `in_play`."""
    meetings = [line for line in lines if isinstance(line, Meeting)]
    named = {each.match for each in meetings if each.players}
    news = []
    for uid, last in {each.match: each for each in meetings}.items():
        players, _, begun = bouts.get(uid, Bout())
        is_over = uid != in_play
        # Before its first disc, a match may have no seats on record although it has names.
        is_seated = len(players) == 2 or (begun and not players)
        if uid in named and is_seated and (players != last.players or (last.is_over and not is_over)):
            news.append(Meeting(uid, players, is_over=is_over))
    return news


def steps_of(logged: LoggedList, news: Sequence[Meeting] = ()) -> list[ListStep]:
    """Gives a step for each edit, and for each match's first meeting. Each later meeting is a swap or a rename."""
    steps: list[ListStep] = []
    turns: dict[str, int] = {}
    for line in (*logged.lines, *news):
        if isinstance(line, Edit):
            steps.append(line)
        elif line.match not in turns:
            if line.players:
                turns[line.match] = len(steps)
            steps.append(Turn(line.match, line.players, line.players, line.players))
        else:
            index = turns[line.match]
            turn = steps[index]
            assert isinstance(turn, Turn)
            if not line.players:
                steps.append(Owed(without(turn.places, *_moved_on(steps[index + 1 :]))))
                continue
            steps[index] = turn = replace(turn, places=_places_for(line.players, turn), played=line.players)
            if turn.places != turn.played and not line.is_over:
                steps[index:] = _with_places_taken(turn, steps[index + 1 :], _listed(logged, steps, index))
    return steps


def is_renamed_since_edit(lines: Sequence[Edit | Meeting]) -> bool:
    """Whether a match has been renamed since the latest edit, which can't be undone then: the rename may rest on it."""
    pairs: dict[str, set[Player]] = {}
    renamed = False
    for line in lines:
        if isinstance(line, Meeting):
            renamed |= pairs.get(line.match, {*line.players}) != {*line.players}
            pairs[line.match] = {*line.players}
        else:
            renamed = False
    return renamed


def with_each_player(line: _Line, instead_of: Callable[[Player], Player]) -> _Line:
    return replace(line, players=tuple(each and instead_of(each) for each in line.players))  # type: ignore[arg-type]


def _places_for(played: tuple[Player, ...], turn: Turn) -> tuple[Player, ...]:
    """Gives the turn's places seat by seat. Whoever has one keeps it, and so does a stand-in; else the seat decides."""
    own = {player: player for player in played if player in turn.places}
    kept = own or dict(zip(turn.played, turn.places, strict=True))
    crossed = turn.places[::-1]
    return (
        crossed
        if any(kept.get(player) == place for player, place in zip(played, crossed, strict=True))
        else turn.places
    )


def _with_places_taken(turn: Turn, later: list[ListStep], listed: set[Player]) -> list[ListStep]:
    """Gives the turn and the steps after it, once those who are playing have the places that they play for."""
    for place, player in zip(turn.places, turn.played, strict=True):
        if player != place and player not in listed:
            turn = replace(
                turn, called=swapped_in(turn.called, place, player), handovers=(*turn.handovers, (place, player))
            )
            later = [_handed_over(step, place, player) for step in later]
    return [replace(turn, places=turn.played), *later]


def _handed_over(step: ListStep, old: Player, new: Player) -> ListStep:
    if not isinstance(step, Turn):
        return with_each_player(step, lambda player: new if player == old else player)
    handovers = tuple((new if giver == old else giver, taker) for giver, taker in step.handovers)
    called = swapped_in(step.called, old, new)
    places = swapped_in(step.places, old, new)
    return replace(step, called=called, places=places, handovers=handovers)


def _listed(logged: LoggedList, steps: Sequence[ListStep], index: int) -> set[Player]:
    """Gives everyone who has been put on the list, but for those who had handed their place over by that step."""
    listed = {*filter(None, logged.begin.players)}
    for number, step in enumerate(steps):
        if isinstance(step, Edit) and step.kind == "add":
            listed.update(step.players)
        for giver, taker in step.handovers if isinstance(step, Turn) and number <= index else ():
            listed = listed - {giver} | {taker}
    return listed


def _moved_on(steps: Sequence[ListStep]) -> list[Player]:
    """Gives those who have had another turn in these steps, or who have left otherwise than by lapsing."""
    turns = [step.places for step in steps if isinstance(step, Turn)]
    edits = [step.players for step in steps if isinstance(step, Edit) and step.kind in ("drop", "leave", "miss")]
    return [player for players in (*turns, *edits) for player in players]
