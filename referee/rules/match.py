"""Rounds added up."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

from referee.rules.position import Side
from referee.rules.round import Outcome


@dataclass(frozen=True)
class Match:
    """The outcomes of a match's rounds so far, and the number of wins that ends it."""

    first_to: int | None = None  # without it, rounds add up for ever
    outcomes: tuple[Outcome, ...] = ()

    def __post_init__(self) -> None:
        if self.first_to is not None and self.first_to < 1:
            raise ValueError("A match is to at least 1 win.")

    def after(self, outcome: Outcome) -> Match:
        return replace(self, outcomes=(*self.outcomes, outcome))

    def wins(self, side: Side) -> int:
        return self._winners.count(side)

    @cached_property
    def _winners(self) -> list[Side | None]:
        return [outcome.winner for outcome in self.outcomes]

    @cached_property
    def winner(self) -> Side | None:
        """The side that has won the match.

        Should a changed result bring both sides there, it is the first to get there.
        """
        if self.first_to is None or max(map(self.wins, Side)) < self.first_to:
            return None
        won = [[index for index, winner in enumerate(self._winners) if winner is side] for side in Side]
        return self._winners[min(indices[self.first_to - 1] for indices in won if len(indices) >= self.first_to)]
