"""What both kinds of list are made of."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from referee.rules import Side
from referee.sheet.players import player_key

Pair = tuple[str, str]

MOST_PLAYERS = 64


@dataclass(frozen=True)
class Bout:
    """A match between two of the list's players."""

    pair: Pair
    uid: str = ""  # of its record
    winner: str | None = None

    @property
    def loser(self) -> str | None:
        return self.winner and self.pair[self.winner == self.pair[0]]

    def won_by(self, side: Side | None, players: Callable[[Side], Sequence[str]]) -> Bout:
        """By the names on its record, which may have been spelt otherwise since. With neither known, nothing moves."""
        winners, losers = (players(side), players(side.other)) if side else ((), ())
        if not winners:
            return replace(self, winner=None)
        for name, other in (self.pair, self.pair[::-1]):
            if player_key(name) in map(player_key, winners) or player_key(other) in map(player_key, losers):
                return replace(self, winner=name)
        return self
