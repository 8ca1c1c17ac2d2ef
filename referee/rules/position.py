"""The discs in the board, and whose turn it is."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

COLUMNS = range(1, 8)
ROWS = range(1, 7)
_DIRECTIONS = ((1, 0), (0, 1), (1, 1), (1, -1))


class Side(StrEnum):
    A = "A"
    B = "B"

    @property
    def other(self) -> Side:
        return Side.B if self is Side.A else Side.A


class Cell(NamedTuple):
    """One hole of the board. Column 1 is on the left and row 1 at the bottom."""

    column: int
    row: int


CELLS = tuple(Cell(column, row) for column in COLUMNS for row in ROWS)
CellLine = tuple[Cell, ...]


class Ply(NamedTuple):
    """One side's turn: a drop into a column, or a pop out of it."""

    side: Side
    column: int
    pop: bool = False


@dataclass(frozen=True)
class Position:
    stacks: tuple[tuple[Side, ...], ...] = ((),) * len(COLUMNS)  # each column's discs from the bottom
    turn: Side | None = None  # unknown until a disc tells

    @classmethod
    def from_grid(cls, grid: Sequence[str], turn: Side | None = None) -> Position:
        """Makes a position from rows of `.`, `A` and `B`, top first. Empty rows at the top may be left out."""
        if len(grid) > len(ROWS) or any(len(row) != len(COLUMNS) for row in grid):
            raise ValueError("A grid has at most 6 rows, of 7 cells each.")
        stacks = ["".join(row[column - 1] for row in reversed(grid)).rstrip(".") for column in COLUMNS]
        if set("".join(stacks)) - set(Side):
            raise ValueError("A grid holds only A, B and dots, and no disc above a gap.")
        return cls(tuple(tuple(map(Side, stack)) for stack in stacks), turn)

    @property
    def grid(self) -> list[str]:
        """The six rows, top first, as `.`, `A` and `B`."""
        columns = ("".join(stack).ljust(len(ROWS), ".")[: len(ROWS)] for stack in self.stacks)
        return ["".join(row) for row in zip(*columns, strict=True)][::-1]

    def __getitem__(self, cell: Cell) -> Side | None:
        if cell.column in COLUMNS and 1 <= cell.row <= self.height(cell.column):
            return self.stacks[cell.column - 1][cell.row - 1]
        return None

    def height(self, column: int) -> int:
        return len(self.stacks[column - 1])

    def count(self, side: Side | None = None) -> int:
        """Counts the discs of one side, or of both."""
        return sum(stack.count(side) if side else len(stack) for stack in self.stacks)

    def discs(self) -> Iterator[tuple[Cell, Side]]:
        for column, stack in enumerate(self.stacks, 1):
            for row, side in enumerate(stack, 1):
                yield Cell(column, row), side

    def landing(self, column: int) -> Cell:
        """Gives the cell in which a disc dropped in this column comes to rest. Row 7 is on top of a full column."""
        return Cell(column, self.height(column) + 1)

    def after(self, ply: Ply) -> Position:
        """Gives the discs as they lie after this ply. Whether it is legal is for a `Round` to say."""
        stacks = list(self.stacks)
        stack = stacks[ply.column - 1]
        stacks[ply.column - 1] = stack[1:] if ply.pop else (*stack, ply.side)
        return Position(tuple(stacks), ply.side.other)

    def lines(self, length: int, through: Sequence[Cell] = CELLS) -> tuple[CellLine, ...]:
        """Finds every run of at least `length` discs of one side that passes through one of these cells.

        Each is given whole.
        """
        runs = (self._run(cell, *direction) for cell in through if self[cell] for direction in _DIRECTIONS)
        return tuple(sorted({run for run in runs if len(run) >= length}))

    def sides_with_lines(self, length: int) -> frozenset[Side]:
        return frozenset(filter(None, (self[line[0]] for line in self.lines(length))))

    def differences(self, other: Position) -> frozenset[Cell]:
        return frozenset(cell for cell, _ in {*self.discs()} ^ {*other.discs()})

    def _run(self, cell: Cell, across: int, up: int) -> CellLine:
        side = self[cell]
        run = [cell]
        while self[before := Cell(run[0].column - across, run[0].row - up)] is side:
            run.insert(0, before)
        while self[beyond := Cell(run[-1].column + across, run[-1].row + up)] is side:
            run.append(beyond)
        return tuple(run)
