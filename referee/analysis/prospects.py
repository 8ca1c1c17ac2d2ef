"""What each ply of a position leads to, if both sides then play their best."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from referee.rules import Ply, Round
from referee.rules.tactics import blocks


class Fate(StrEnum):
    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"
    UNKNOWN = "unknown"  # the search could prove nothing


@dataclass(frozen=True)
class Prospect:
    """Where a ply leads, for the side that plays it."""

    fate: Fate
    moves: int | None = None  # how many the winner needs. A win counts this ply as its first.

    @property
    def worth(self) -> int:
        """Gives 1 for a win, -1 for a loss, and else 0."""
        return {Fate.WIN: 1, Fate.LOSS: -1}.get(self.fate, 0)

    @property
    def merit(self) -> tuple[int, int]:
        """Orders prospects, so that a sooner win is better, and so is a later loss."""
        return self.worth, -self.worth * (self.moves or 0)


Outlook = dict[Ply, Prospect]  # of every legal ply
Foresight = Callable[[Round], Outlook]  # for a round in which it is known whose turn it is


def best_prospect(outlook: Outlook) -> Prospect:
    return max(outlook.values(), key=lambda prospect: prospect.merit)


def best_ply(round_: Round, outlook: Outlook) -> Ply:
    """Chooses the ply with the best prospect. Among equals it blocks a threat, and else keeps to the middle."""
    blocking = blocks(round_, next(iter(outlook)).side)
    return max(outlook, key=lambda ply: (outlook[ply].merit, ply in blocking, -abs(ply.column - 4)))
