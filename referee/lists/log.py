"""What has been asked of the lists of one event or run, line by line, and which of those lists is running."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

from annotated_types import Len, Predicate

from referee.lists.kinds import KINDS
from referee.lists.protocol import MOST_PLAYERS, Traits
from referee.rules import VARIANTS, Side
from referee.sheet import Player, Scoresheet
from referee.sheet.parsing import MOST_WINS
from referee.sheet.players import players_of, tidy_names
from referee.validation import Between
from referee.words import Message

EditKind = Literal["add", "drop", "skip", "raise"]
# For guests: after the game that they are playing; by not coming when called; by letting the frame stand idle.
Leaving = Literal["leave", "miss", "lapse"]


@dataclass(frozen=True)
class Begin:
    """A list of this kind is started, with these players."""

    kind: Annotated[str, Predicate(lambda name: name in KINDS)]
    players: tuple[Player | None, ...]  # None is a bye
    variant: Annotated[str, Predicate(lambda name: name in VARIANTS)] = "classic"
    first_to: Annotated[int, Between(1, MOST_WINS)] = 1

    @classmethod
    def as_typed(cls, kind: str, names: Sequence[str], variant: str = "classic", first_to: int = 1) -> Begin:
        """Checks the names of a new list. Raises `ValueError`."""
        least = 0 if KINDS[kind].traits.takes_guests else 2
        if not least <= len(names) <= MOST_PLAYERS:
            raise ValueError(
                Message("Give {least} to {most} names, not {count}.", least=least, most=MOST_PLAYERS, count=len(names))
            )
        return cls(kind, tuple(map(Player.named, tidy_names(names))), variant, first_to)

    @property
    def traits(self) -> Traits:
        return KINDS[self.kind].traits


@dataclass(frozen=True)
class Edit:
    """Someone is added to the running list, moved in it, or taken off it."""

    kind: EditKind | Leaving
    players: Annotated[tuple[Player, ...], Len(1, 2)]
    after_win: bool = False  # the match at the board was over, so its result comes first
    was_waiting: bool = False  # others were playing it
    guest: str = ""  # stands for the phone that asked for it


@dataclass(frozen=True)
class Meeting:
    """A match is one of the list's, and is between these. It is said again whenever its seating changes."""

    match: str  # its uid
    players: tuple[Player, ...]  # none, if nobody was due or the names have been taken off
    kind: Literal["meeting"] = "meeting"
    is_over: bool = False  # the match was, by then, so any newcomer to it only stood in


@dataclass(frozen=True)
class Dispute:
    """A guest says that a match under their name was not theirs; or the host has heard that, and lets it stand."""

    kind: Literal["dispute", "stands"]
    match: str
    players: tuple[Player]


@dataclass(frozen=True)
class Order:
    """An order about the lists as a whole, such as to end the running one or to undo its last edit.

    The last four kinds are the run's own, and no list reads them. They are here so that a power cut keeps them.
    """

    kind: Literal["undo", "end", "back_to_league", "close", "open", "pause", "resume", "rehearse", "rehearsed"]
    players: tuple[()] = ()


ListLine = Begin | Edit | Meeting | Dispute | Order
ListLog = tuple[ListLine, ...]


class Bout(NamedTuple):
    """All that a list needs to know of a match."""

    players: tuple[Player, ...] = ()  # side A's first, once that is known
    winner: Player | None = None
    begun: bool = False

    @classmethod
    def of(cls, sheet: Scoresheet) -> Bout:
        seating, side = sheet.lineup.seating, sheet.match.winner
        if side and not seating.first:  # no disc has tied the names to the sides, so nobody can say who has won
            return cls(begun=True)
        players = players_of(seating.teams[::-1] if seating.first is Side.B else seating.teams)
        return cls(players, players[side is Side.B] if side and players else None, bool(sheet.rounds))


@dataclass(frozen=True, eq=False)
class LoggedList:
    """One list's own part of the log, without what was undone."""

    begin: Begin
    lines: list[Edit | Meeting]


@dataclass(frozen=True)
class AllLists:
    """All the lists of one log, with the one that ran last at the end."""

    lists: list[LoggedList]
    running: LoggedList | None
    is_closed: bool  # to guests

    @classmethod
    def of(cls, log: Sequence[ListLine]) -> AllLists:
        lists: list[LoggedList] = []
        running = None
        is_closed = False
        for line in log:
            match line:
                case Begin():
                    running = LoggedList(line, [])
                    lists.append(running)
                    is_closed = False
                case Edit() | Meeting() if running:
                    running.lines.append(line)
                case Order("undo") if running:
                    _undo_last_edit(running.lines)
                case Order("end"):
                    running = None
                case Order("close" | "open"):
                    is_closed = line.kind == "close"
                case Order("back_to_league") if aside := cls(lists, running, is_closed).aside:
                    # The one that is left goes to the bottom, so that going back again and again reaches them all.
                    left = [running] if running and running.begin.traits.lasts else []
                    running = aside[0]
                    lists = [*left, *(logged for logged in lists if logged not in (*left, running)), running]
        return cls(lists, running, is_closed)

    @property
    def aside(self) -> list[LoggedList]:
        """The lists that can be gone back to, the latest first."""
        return [logged for logged in reversed(self.lists) if logged.begin.traits.lasts and logged is not self.running]

    def latest(self, kind: str) -> LoggedList | None:
        return next((logged for logged in reversed(self.lists) if logged.begin.kind == kind), None)


def last_edit(lines: Sequence[object]) -> int | None:
    return next((index for index in reversed(range(len(lines))) if isinstance(lines[index], Edit)), None)


def _undo_last_edit(lines: list[Edit | Meeting]) -> None:
    """Takes an edit out, and the pairs that have been called since."""
    if (index := last_edit(lines)) is not None:
        earlier = {each.match for each in lines[:index] if isinstance(each, Meeting)}
        lines[index:] = [each for each in lines[index:] if isinstance(each, Meeting) and each.match in earlier]
