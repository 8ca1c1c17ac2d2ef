"""What may have happened, and how long each must hold before it is believed."""

from __future__ import annotations

import math
from dataclasses import dataclass, field

from referee.judge.orders import Plies
from referee.rules import Cell, Position, Side
from referee.sheet import Foul, FoulKind

# A legal ply is what usually happens, so it needs little: this, on top of the time that a cell takes to settle.
PLY_S = 0.12
# A pop looks like the first moment of an emptying.
POP_S = 0.25
# For what rests partly on cells that can't be seen, or on overlooking one that can.
DOUBTFUL_S = 1.5
JOIN_S, EMPTY_S, MIRROR_S, RESUME_S = 0.4, 0.5, 0.6, 0.4
UNEXPLAINED_S = 3.0
FOUL_S = {
    FoulKind.OUT_OF_TURN: 1.2,
    FoulKind.MOVE_AFTER_END: 1.2,
    FoulKind.FLOATING_DISC: 1.5,
    FoulKind.FULL_COLUMN: 1.8,  # players rest a disc there while they think
    # These two are also how an emptying begins, and each disc that goes starts the wait again.
    FoulKind.DISC_REMOVED: 2.2,
    FoulKind.BOARD_SHIFTED: 2.6,
}
HALF_EMPTIED_S = 4.0


@dataclass(frozen=True, kw_only=True)
class Explanation:
    patience_s: float = field(default=math.inf, compare=False)
    not_before_t: float = field(default=-math.inf, compare=False)


@dataclass(frozen=True)
class Unchanged(Explanation):
    pass


@dataclass(frozen=True)
class Obscured(Explanation):
    """Something has changed, and it may prove legal once more of the frame shows."""


@dataclass(frozen=True)
class Played(Explanation):
    plies: Plies
    inferred: bool = field(default=False, compare=False)
    either_started: bool = field(default=False, compare=False)


@dataclass(frozen=True)
class Fouled(Explanation):
    foul: Foul
    after: Plies = ()  # legal plies, not yet called, that came first


@dataclass(frozen=True)
class Emptied(Explanation):
    pass


@dataclass(frozen=True)
class Mirrored(Explanation):
    """The camera has been carried round to the other side."""


@dataclass(frozen=True)
class Unexplained(Explanation):
    pass


@dataclass(frozen=True)
class Found(Explanation):
    """Discs that were there before the referee was."""

    position: Position
    playable: bool


@dataclass(frozen=True)
class PutRight(Explanation):
    plies: Plies = ()
    inferred: bool = field(default=False, compare=False)


@dataclass(frozen=True)
class PlayedOn(Explanation):
    """The players have let a foul stand."""

    plies: Plies
    inferred: bool = field(default=False, compare=False)


def fouled(kind: FoulKind, cells: list[Cell], player: Side | None) -> Fouled:
    return Fouled(Foul(kind, tuple(sorted(cells)), player), patience_s=FOUL_S[kind])


class Support:
    """How long each explanation has held. Time lost to a passing hand is taken off, and does not wipe the rest."""

    def __init__(self) -> None:
        self._held_s: dict[Explanation, float] = {}
        self._t = math.inf

    def is_enough(self, current: Explanation, t: float) -> bool:
        passed_s, self._t = max(0.0, t - self._t), t
        held_s = self._held_s.pop(current, None)
        self._held_s = {other: s - passed_s for other, s in self._held_s.items() if s > passed_s}
        if current.patience_s == math.inf:
            return False
        self._held_s[current] = 0 if held_s is None else min(held_s + passed_s, current.patience_s)
        return self._held_s[current] >= current.patience_s and t >= current.not_before_t
