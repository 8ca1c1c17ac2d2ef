"""The winner stays on, the next in line takes the loser's place, and the loser goes to the back."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Literal

from referee.party.bouts import Bout, Pair


@dataclass(frozen=True)
class WinnerStays:
    """The line is worked out from the results each time, so it follows one that is corrected."""

    names: tuple[str, ...]  # the line as it stood after the first `counted` bouts, the two at the board first
    counted: int = 0
    kind: Literal["winner_stays"] = "winner_stays"

    def line(self, bouts: Sequence[Bout]) -> tuple[str, ...]:
        line = self.names
        for bout in bouts[self.counted :]:
            front, back = ((bout.winner,), (bout.loser,)) if bout.winner else (bout.pair, ())
            waiting = (name for name in line if name not in bout.pair)
            line = tuple(name for name in (*front, *waiting, *back) if name and name in self.names)
        return line

    def ready(self, bouts: Sequence[Bout]) -> list[Pair]:
        line = self.line(bouts)
        return [(line[0], line[1])] if line[1:] else []

    def waiting(self, bouts: Sequence[Bout]) -> tuple[str, ...]:
        """Those who can be put in another order."""
        return self.line(bouts)[2:]

    def still_in(self, bouts: Sequence[Bout]) -> tuple[str, ...]:
        return self.line(bouts)

    def added(self, name: str, bouts: Sequence[Bout]) -> WinnerStays:
        return self._with((*self.line(bouts), name), bouts)

    def dropped(self, name: str, bouts: Sequence[Bout]) -> WinnerStays:
        return self._with(tuple(each for each in self.line(bouts) if each != name), bouts)

    def skipped(self, name: str, bouts: Sequence[Bout]) -> WinnerStays:
        return self._with((*self.dropped(name, bouts).names, name), bouts)

    def exchanged(self, one: str, other: str, bouts: Sequence[Bout]) -> WinnerStays:
        return self._with(tuple({one: other, other: one}.get(name, name) for name in self.line(bouts)), bouts)

    def _with(self, line: tuple[str, ...], bouts: Sequence[Bout]) -> WinnerStays:
        """A last bout with no result is still to move the line, unless one of its pair has left the board."""
        goes_on = bool(bouts) and not bouts[-1].winner and set(bouts[-1].pair) == set(line[:2])
        return replace(self, names=line, counted=len(bouts) - goes_on)


def streak(bouts: Sequence[Bout]) -> tuple[str, int] | None:
    """The latest winner, and how many they have won in a row."""
    winners = [bout.winner for bout in reversed(bouts) if bout.winner]
    return (winners[0], len(list(takewhile(winners[0].__eq__, winners)))) if winners else None
