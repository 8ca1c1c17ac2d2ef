"""Rounds added up."""

from __future__ import annotations

from dataclasses import dataclass, replace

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

    @property
    def winner(self) -> Side | None:
        """The first side to get there, should a changed result bring both."""
        winners = [outcome.winner for outcome in self.outcomes if outcome.winner] if self.first_to else []
        return next((side for n, side in enumerate(winners, 1) if winners[:n].count(side) == self.first_to), None)
