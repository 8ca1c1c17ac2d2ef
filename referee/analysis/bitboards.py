"""The rules again, in a form that is quick enough to search.

A side's discs are the bits of a number, seven to a column from the bottom. The seventh stays clear.
"""

from __future__ import annotations

from referee.rules import Cell, Position, Side, Variant
from referee.rules.round import DISCS_PER_SIDE

BOTTOM = sum(1 << 7 * column for column in range(7))
BOARD = 0b111111 * BOTTOM
COLUMNS_FROM_THE_MIDDLE = tuple(0b111111 << 7 * column for column in (3, 2, 4, 1, 5, 0, 6))
_STEPS = (1, 7, 6, 8)  # up, across and the diagonals


class BitRules:
    """Says what can be played, and what makes a line, in one variant."""

    def __init__(self, variant: Variant) -> None:
        self._length = variant.line_length
        self.allows_pops = variant.allows_pops
        self._gaps: dict[int, int] = {}

    def playable(self, own: int, other: int) -> int:
        """Gives the cells into which the side to move can drop a disc."""
        has_a_disc = own.bit_count() < DISCS_PER_SIDE or not self.allows_pops
        return ((own | other) + BOTTOM) & BOARD if has_a_disc else 0

    def replies(self, own: int, other: int, playable: int, threats: int) -> list[tuple[int, int]]:
        """Gives both sides' discs after each ply, but for drops that lose at once."""
        if forced := playable & threats:
            playable = 0 if forced & (forced - 1) else forced
        safe = playable & ~(threats >> 1)
        drops = [(own | cell, other) for column in COLUMNS_FROM_THE_MIDDLE if (cell := safe & column)]
        popping = (column for column in COLUMNS_FROM_THE_MIDDLE if own & column & BOTTOM) if self.allows_pops else ()
        return drops + [(_popped(own, column), _popped(other, column)) for column in popping]

    def gaps_of(self, discs: int) -> int:
        """Gives the cells in which one more disc would make a line."""
        if (gaps := self._gaps.get(discs)) is None:
            gaps = 0
            for step in _STEPS:
                before, after = [BOARD], [BOARD]
                for count in range(1, self._length):
                    before.append(before[-1] & discs << count * step)
                    after.append(after[-1] & discs >> count * step)
                for some, rest in zip(before, reversed(after), strict=True):
                    gaps |= some & rest
            self._gaps[discs] = gaps
        return gaps & ~discs

    def has_line(self, discs: int) -> bool:
        self.gaps_of(discs)
        return bool(self._gaps[discs] & discs)


def bits_of(position: Position, side: Side) -> int:
    return sum(_bit(cell) for cell, owner in position.discs() if owner is side)


def _bit(cell: Cell) -> int:
    return 1 << 7 * (cell.column - 1) + cell.row - 1


def _popped(discs: int, column: int) -> int:
    return discs & ~column | (discs & column) >> 1 & column
