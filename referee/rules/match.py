"""Rounds added up."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

from referee.rules.position import Side
from referee.rules.round import Outcome


@dataclass(frozen=True)
class Match:
    first_to: int | None = None  # without it, rounds add up for ever
    outcomes: tuple[Outcome, ...] = ()

    def __post_init__(self) -> None:
        if self.first_to is not None and self.first_to < 1:
            raise ValueError("A match is to at least 1 win.")

    def after(self, outcome: Outcome) -> Match:
        return replace(self, outcomes=(*self.outcomes, outcome))

    def wins(self, side: Side) -> int:
        return sum(outcome.winner is side for outcome in self.outcomes)

    @cached_property
    def winner(self) -> Side | None:
        """The first side to get there, should a changed result bring both."""
        wins = dict.fromkeys(Side, 0)
        for side in (outcome.winner for outcome in self.outcomes if outcome.winner) if self.first_to else ():
            wins[side] += 1
            if wins[side] == self.first_to:
                return side
        return None
