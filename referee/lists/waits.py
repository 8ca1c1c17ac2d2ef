"""How long a line of guests waits for people: it must keep moving, and strangers must not play under their names."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from typing import Literal, NamedTuple

from referee.lists.situation import Situation
from referee.sheet import Player, Scoresheet

NO_SHOW_S = 180
IDLE_S = 300
ALONE_S = 1800  # for someone who has asked for a game, and whom nobody has come to play


class Wait(NamedTuple):
    """A time limit, and what is done when it is up. Its clock runs for as long as it stays the same."""

    limit_s: float
    then: Literal["miss", "lapse", "go_on"]
    players: tuple[Player, ...]
    board: Hashable = None


def waits_in(situation: Situation, sheet: Scoresheet) -> Iterator[Wait]:
    """Yields the time limits that apply just now."""
    if not situation.traits.takes_guests:
        return
    line = situation.standing.players
    due = situation.standing.due
    playing = situation.playing
    board = (situation.match, len(sheet.earlier), sheet.position.stacks)
    if playing:
        yield Wait(IDLE_S, "lapse", playing, board) if sheet.rounds else Wait(NO_SHOW_S, "miss", playing, board)
    elif sheet.match.winner and due:  # they have only to empty the frame
        yield Wait(IDLE_S, "lapse", due, board)
    elif not sheet.match.winner and (due or sheet.lineup.teams):  # others have left their game unfinished
        yield Wait(NO_SHOW_S if due else IDLE_S, "go_on", (), board)
    if line.still_in and not (due or playing):
        yield Wait(IDLE_S if line.staying_on else ALONE_S, "lapse", line.still_in)
