"""What every kind of list is: a frozen value that knows who is next, and gives a new value for each change.

A list deals in places. Each goes by the player who holds it, though a stand-in may have played a match for them.
"""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, Protocol, Self

from referee.sheet import Player
from referee.words import Message, Words

Pair = tuple[Player, Player]

MOST_PLAYERS = 64


@dataclass(frozen=True)
class Traits:
    """All that the rest of the referee needs to know of a kind of list."""

    name: str  # as it is stored, so it never changes
    title: Words
    note: Words | None = None  # for the form that starts one
    is_contest: bool = False  # it ends with a champion and allows no hints. Any other is a line, with streaks.
    takes_guests: bool = False  # they join from their phones, and whoever does not come loses their turn
    lasts: bool = False  # it waits while other lists are run, and is never replaced unasked


class Win(NamedTuple):
    """A match's result. Both pairs have the winner first."""

    places: Pair
    played: Pair  # who really played for them

    def handed_over(self, old: Player, new: Player) -> Win:
        winner, loser = swapped_in(self.places, old, new)
        return Win((winner, loser), self.played)


class Tie(NamedTuple):
    """One match of a bracket. A player is None while an earlier tie is still to give them."""

    players: tuple[Player | None, Player | None]
    winner: Player | None
    number: int  # from 1 at the top of its stage, with the byes counted


class Stage(NamedTuple):
    title: Words
    ties: list[Tie]


class Row(NamedTuple):
    place: int  # shared by those whom nothing parts
    player: Player
    beaten: tuple[Player, ...]
    lost: int
    points: int
    to_meet: tuple[Player, ...]

    @property
    def won(self) -> int:
        return len(self.beaten)


class Table(NamedTuple):
    rows: list[Row]
    rules: Words  # the points and the tie-break


class Honours(NamedTuple):
    """Who heads a keepsake."""

    title: Words
    names: list[str]
    why: Words  # it follows the names


class PlayerList(Protocol):
    """What each kind of list must do. A kind inherits this, and replaces whichever defaults don't suit it."""

    traits: ClassVar[Traits]

    @classmethod
    @abstractmethod
    def of(cls, players: Sequence[Player | None]) -> Self:
        """Starts a list. None is a bye, which only a stored bracket has."""

    @property
    @abstractmethod
    def ready(self) -> list[Pair]:
        """The pairs that could play now, with the one that is due first."""

    @property
    @abstractmethod
    def entered(self) -> tuple[Player, ...]:
        """Everyone who has a place, beaten or not."""

    @abstractmethod
    def seated(self, called: Pair, pair: Pair) -> Self:
        """Gives the list once `pair` is at the board. That is the pair that was `called`, unless the host has said."""

    @abstractmethod
    def won(self, win: Win) -> Self: ...

    @abstractmethod
    def added(self, player: Player) -> Self: ...

    @abstractmethod
    def dropped(self, player: Player) -> Self: ...

    @abstractmethod
    def skipped(self, player: Player) -> Self: ...

    @abstractmethod
    def handed_over(self, old: Player, new: Player) -> Self:
        """Gives `old`'s place to someone who has none. What `old` has played stays theirs."""

    @property
    def still_in(self) -> tuple[Player, ...]:
        return self.entered

    @property
    def waiting(self) -> tuple[Player, ...]:
        """The players who can be put in another order."""
        return ()

    def exchanged(self, one: Player, other: Player) -> Self:
        """Lets two who are `waiting` change places."""
        return self

    def is_ready(self, pair: Pair) -> bool:
        return pair in self.ready or pair[::-1] in self.ready

    def unplayed(self) -> Self:
        """Gives the list after the pair that was seated has left no match on record."""
        return self

    def objection_to_adding(self, player: Player) -> Words | None:
        return None

    def objection_to_skipping(self, player: Player) -> Words | None:
        if self.traits.is_contest and player in next(iter(self.skipped(player).ready), ()):
            return Message("No other match can be played first. Wait for {name}, or drop them.", name=player.name)
        return None

    # What people are shown

    def next_up(self, playing: tuple[Player, ...]) -> tuple[Player, ...]:
        """Gives the pair that follows those who are playing, or else whoever is to play the winner."""
        if pair := next((pair for pair in self.ready if not {*pair} & {*playing}), None):
            return pair
        return without(self.still_in, *playing)[:1] if playing else ()

    def say_next(self, playing: tuple[Player, ...]) -> Words | None:
        """Says who is next, or who has won the list, in one sentence."""
        match self.next_up(playing):
            case first, second:
                return say_pair((first, second))
            case (player,):
                return Message("Next: {name} plays the winner.", name=player.name)
        return None

    @property
    def champions(self) -> list[Player]:
        return []

    @property
    def bracket(self) -> list[Stage]:
        return []

    @property
    def table(self) -> Table | None:
        return None

    @property
    def honours(self) -> Honours | None:
        return None

    # For a kind that takes guests

    @property
    def staying_on(self) -> frozenset[Player]:
        """The players who have had the turn that they asked for, and are here only by playing."""
        return frozenset()

    @property
    def leaving(self) -> frozenset[Player]:
        """The players who go once their game is over, whoever wins."""
        return frozenset()

    def left(self, player: Player) -> Self:
        """Makes the player one of those who are `leaving`."""
        return self

    def lapsed(self, *players: Player) -> Self:
        """Takes out those whose time is up."""
        return self

    def moved_on_to(self, *players: Player) -> Self:
        """Gives the list as these are called, after a match that was begun and has no winner."""
        return self

    def given_back(self, *players: Player) -> Self:
        """Gives their turn back to those under whose names somebody else has played."""
        return self


def say_pair(pair: Pair) -> Words:
    return Message("Next: {first} against {second}.", first=pair[0].name, second=pair[1].name)


def swapped_in(players: Sequence[Player], old: Player, new: Player) -> tuple[Player, ...]:
    return tuple(new if player == old else player for player in players)


def without(players: Sequence[Player], *gone: Player) -> tuple[Player, ...]:
    return tuple(player for player in players if player not in gone)
