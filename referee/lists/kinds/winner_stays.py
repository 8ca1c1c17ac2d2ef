"""The winner stays on, the next in line takes the loser's place, and the loser goes to the back."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from referee.lists.protocol import Pair, PlayerList, Traits, Win, swapped_in, without
from referee.sheet import Player
from referee.words import Message


@dataclass(frozen=True)
class WinnerStays(PlayerList):
    traits = Traits("winner_stays", Message("Winner stays on"))

    line: tuple[Player, ...]  # the two who are due come first

    @classmethod
    def of(cls, players: Sequence[Player | None]) -> Self:
        return cls(tuple(filter(None, players)))

    @property
    def ready(self) -> list[Pair]:
        return [(self.line[0], self.line[1])] if self.line[1:] else []

    @property
    def entered(self) -> tuple[Player, ...]:
        return self.line

    @property
    def waiting(self) -> tuple[Player, ...]:
        return self.line[2:]

    def seated(self, called: Pair, pair: Pair) -> Self:
        """Puts the pair in front. Whoever was called, and did not play, is next."""
        front = sorted(pair, key=lambda player: player not in self.line[:1])
        return replace(self, line=(*front, *without(self.line, *pair)))

    def won(self, win: Win) -> Self:
        winner, loser = win.places
        line = (winner, *without(self.line, winner, loser), loser)
        return replace(self, line=tuple(player for player in line if player in self.line))

    def added(self, player: Player) -> Self:
        return self if player in self.line else replace(self, line=(*self.line, player))

    def dropped(self, player: Player) -> Self:
        return replace(self, line=without(self.line, player))

    def skipped(self, player: Player) -> Self:
        return self.dropped(player).added(player) if player in self.line else self

    def handed_over(self, old: Player, new: Player) -> Self:
        return replace(self, line=swapped_in(self.line, old, new))

    def exchanged(self, one: Player, other: Player) -> Self:
        return replace(self, line=tuple({one: other, other: one}.get(player, player) for player in self.line))
