"""A bracket in the order given, in which the first names get the byes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from referee.party.bouts import Bout, Pair
from referee.sheet import RefusedError

BYE = ""


@dataclass(frozen=True)
class Tie:
    """One place in the bracket. A name is None while an earlier tie is still to give it."""

    names: tuple[str | None, str | None]
    winner: str | None


@dataclass(frozen=True)
class Knockout:
    """The bracket is worked out from the results each time, so it follows one that is corrected."""

    slots: tuple[str, ...]  # the first stage, two by two
    gone: tuple[str, ...] = ()  # they have left, and whoever meets them goes through
    late: tuple[str, ...] = ()  # they were skipped, and their ties come last, in this order
    kind: Literal["knockout"] = "knockout"

    @classmethod
    def of(cls, names: Sequence[str]) -> Knockout:
        byes = 2 ** (len(names) - 1).bit_length() - len(names)
        return cls((*(slot for name in names[:byes] for slot in (name, BYE)), *names[byes:]))

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(name for name in self.slots if name != BYE and name not in self.gone)

    def stages(self, bouts: Sequence[Bout]) -> list[list[Tie]]:
        """From the first to the final."""
        results = {frozenset[str | None](bout.pair): bout.winner for bout in bouts if bout.winner}
        stages: list[list[Tie]] = []
        through: Sequence[str | None] = self.slots
        while through[1:]:
            pairs = zip(through[::2], through[1::2], strict=True)
            stages.append([Tie(pair, results.get(frozenset(pair)) or self._walkover(pair)) for pair in pairs])
            through = [tie.winner for tie in stages[-1]]
        return stages

    def champion(self, bouts: Sequence[Bout]) -> str | None:
        return self.stages(bouts)[-1][0].winner or None

    def ready(self, bouts: Sequence[Bout]) -> list[Pair]:
        """The ties that could be played now, in the order in which they are to be."""
        undecided = (tie.names for stage in self.stages(bouts) for tie in stage if tie.winner is None)
        pairs = [(first, second) for first, second in undecided if first and second]
        return sorted(pairs, key=lambda pair: max(self.late.index(name) if name in self.late else -1 for name in pair))

    def waiting(self, bouts: Sequence[Bout]) -> tuple[str, ...]:
        """Those who can be put in another order: they have not played, and are not at the board."""
        placed = {name for bout in bouts if bout.winner or bout is bouts[-1] for name in bout.pair}
        return tuple(name for name in self.names if name not in placed)

    def still_in(self, bouts: Sequence[Bout]) -> tuple[str, ...]:
        ties = (tie for stage in self.stages(bouts) for tie in stage if tie.winner)
        out = {name for tie in ties for name in tie.names if name != tie.winner}
        return tuple(name for name in self.names if name not in out)

    def added(self, name: str, bouts: Sequence[Bout]) -> Knockout:
        """Against the last player who has a bye and has not played. Before any result, the bracket may grow."""
        if name in self.gone:
            return replace(self, gone=tuple(each for each in self.gone if each != name))
        waiting = self.waiting(bouts)
        for index in range(len(self.slots) - 1, 0, -2):
            if self.slots[index] == BYE and self.slots[index - 1] in waiting:
                return replace(self, slots=(*self.slots[:index], name, *self.slots[index + 1 :]))
        if any(bout.winner for bout in bouts):
            raise RefusedError("The bracket has no bye left to give. Start a new list to let more play.")
        return Knockout.of((*self.names, name))

    def dropped(self, name: str, bouts: Sequence[Bout]) -> Knockout:
        return replace(self, gone=(*self.gone, name))

    def skipped(self, name: str, bouts: Sequence[Bout]) -> Knockout:
        skipped = replace(self, late=(*(each for each in self.late if each != name), name))
        if name in next(iter(skipped.ready(bouts)), ()):
            raise RefusedError(f"No other match can be played first. Wait for {name}, or drop them.")
        return skipped

    def exchanged(self, one: str, other: str, bouts: Sequence[Bout]) -> Knockout:
        return replace(self, slots=tuple({one: other, other: one}.get(name, name) for name in self.slots))

    def _walkover(self, pair: tuple[str | None, str | None]) -> str | None:
        if None in pair:
            return None
        present = [name for name in pair if name != BYE and name not in self.gone]
        return None if present[1:] else next(iter(present), BYE)
