"""A line that guests join. The winner stays on, but the loser leaves, so that nobody is called who has not asked."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Self

from referee.lists.kinds.winner_stays import WinnerStays
from referee.lists.protocol import Pair, Traits, Win, without
from referee.sheet import Player
from referee.words import Message

_NOTE = Message(
    "Guests scan the TV's code and join from their own phones, so this lets phones join. The winner stays on."
)


@dataclass(frozen=True)
class WalkUp(WinnerStays):
    traits = Traits("walk_up", Message("Walk-up line"), _NOTE, takes_guests=True)

    staying_on: frozenset[Player] = frozenset()
    leaving: frozenset[Player] = frozenset()

    def seated(self, called: Pair, pair: Pair) -> Self:
        return replace(WinnerStays.seated(self.moved_on_to(*called, *pair), called, pair), staying_on=frozenset(pair))

    def won(self, win: Win) -> Self:
        return self._dropping(win.places[1], *self.leaving)

    def added(self, player: Player) -> Self:
        return replace(super().added(player), staying_on=self.staying_on - {player}, leaving=self.leaving - {player})

    def dropped(self, player: Player) -> Self:
        return self._dropping(player)

    def handed_over(self, old: Player, new: Player) -> Self:
        return super().handed_over(old, new)._dropping(old)

    def left(self, player: Player) -> Self:
        return replace(self, leaving=self.leaving | {player})

    def lapsed(self, *players: Player) -> Self:
        """Takes out those whose time is up, with whoever else a corrected result has put at the board instead."""
        return self._dropping(*players, *self.staying_on)

    def moved_on_to(self, *players: Player) -> Self:
        """Takes out whoever else has had their turn: they don't come back because a result is changed or deleted."""
        return self._dropping(*self.staying_on - {*players})

    def given_back(self, *players: Player) -> Self:
        """Puts these players next after whoever is at the board."""
        others = without(self.line, *players)
        at_board = [player for player in others if player in self.staying_on]
        line = (*at_board, *players, *without(others, *at_board))
        return replace(self, line=line, staying_on=frozenset(at_board))

    def _dropping(self, *players: Player) -> Self:
        gone = {*players}
        return replace(
            self, line=without(self.line, *gone), staying_on=self.staying_on - gone, leaving=self.leaving - gone
        )
