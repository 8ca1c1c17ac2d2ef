"""The discs as they physically lie, jammed ones too, and the events that change them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cache, cached_property, lru_cache
from itertools import chain
from math import inf
from typing import NamedTuple

from referee.rules import CELLS, COLUMNS, ROWS, Cell, Position, Round, Side, Variant

RIM = len(ROWS) + 1  # the row of a disc that rests on a full column
EMPTY = "."
PLACES = tuple(Cell(column, row) for column in COLUMNS for row in range(1, RIM + 1))
MOST_LEFT_OVER = 3  # by an emptying in mid-round
SEVERAL = 3  # after a round, it is an emptying once this many have gone

Changes = tuple[tuple[Cell, str], ...]


def mirror(cell: Cell) -> Cell:
    """Gives the same cell as it is seen from the other side of the board."""
    return Cell(len(COLUMNS) + 1 - cell.column, cell.row)


def resting(column: str) -> str:
    """Gives the discs of a column that rest on the bottom or on one another, inside the board."""
    return column[: len(ROWS)].partition(EMPTY)[0]


@cache
def _landing_in(number: int, column: str) -> tuple[Cell, ...]:
    height = len(resting(column))
    return (Cell(number, height + 1),) if height < len(ROWS) else ()


@lru_cache(maxsize=10_000)
def changes_in(column: int, old: str, new: str) -> Changes:
    """Gives the cells that differ between two states of a column, each with its new content."""
    return tuple((Cell(column, row), now) for row, (was, now) in enumerate(zip(old, new, strict=True), 1) if was != now)


@dataclass(frozen=True)
class Board:
    """What each place holds, whether or not the rules allow it. A place is a hole, or the rim above a column."""

    columns: tuple[str, ...] = (EMPTY * RIM,) * len(COLUMNS)  # each from the bottom, as `.`, `A` and `B`

    @classmethod
    def of(cls, position: Position) -> Board:
        return cls(tuple("".join(stack).ljust(RIM, EMPTY) for stack in position.stacks))

    def __getitem__(self, cell: Cell) -> str:
        return self.columns[cell.column - 1][cell.row - 1]

    @cached_property
    def contents(self) -> str:
        """What each place holds, as one string in the order of `PLACES`."""
        return "".join(self.columns)

    @cached_property
    def position(self) -> Position:
        """The discs as the rules see them, without those that are jammed or perched."""
        return Position(tuple(tuple(map(Side, resting(column))) for column in self.columns))

    @cached_property
    def strays(self) -> frozenset[Cell]:
        """The discs that are jammed or perched."""
        return frozenset(cell for cell in self.discs() if cell.row > len(resting(self.columns[cell.column - 1])))

    def count(self) -> int:
        return len(PLACES) - self.contents.count(EMPTY)

    def discs(self) -> Iterator[Cell]:
        return (cell for cell, content in zip(PLACES, self.contents, strict=True) if content != EMPTY)

    def landings(self) -> list[Cell]:
        """Gives the cell in which the next disc in each column would come to rest."""
        return [*chain.from_iterable(map(_landing_in, COLUMNS, self.columns))]

    def changes_to(self, other: Board) -> Changes:
        return tuple(chain.from_iterable(map(changes_in, COLUMNS, self.columns, other.columns)))

    def changed(self, changes: Iterable[tuple[Cell, str]]) -> Board:
        columns = list(self.columns)
        for (column, row), content in changes:
            columns[column - 1] = columns[column - 1][: row - 1] + content + columns[column - 1][row:]
        return Board(tuple(columns))

    def mirrored(self) -> Board:
        return Board(self.columns[::-1])

    def after(self, event: BoardEvent) -> Board:
        if event.kind is Kind.TURNED:
            return self.mirrored()
        return (Board() if event.kind in FRESH_STARTS else self).changed(event.changes)

    def as_joined(self, variant: Variant) -> Position | None:
        """Gives the position at which a round could be joined, with its turn if the counts tell.

        That is None if the discs are won, full or impossible.
        """
        position = self.position
        lead = position.count(Side.A) - position.count(Side.B)
        if self.strays or (abs(lead) > 1 and not variant.allows_pops) or position.count() == len(CELLS):
            return None
        if Round.starting_at(position, variant).outcome:
            return None
        if variant.allows_pops or not lead:
            return position
        return replace(position, turn=Side.B if lead > 0 else Side.A)


class Kind(Enum):
    """What can happen in the board, as a matter of physics and not of rules."""

    FOUND = auto()  # the discs that were there from the start
    LANDED = auto()
    JAMMED = auto()  # a disc has stopped above a gap, or on a full column
    FREED = auto()  # jammed discs have fallen
    LEFT = auto()  # one disc has been lifted off a column, or let out below it
    SHIFTED = auto()  # anything else that moves or takes discs
    EMPTIED = auto()
    TURNED = auto()  # the camera has been carried round to the other side


FRESH_STARTS = (Kind.FOUND, Kind.EMPTIED)  # their changes are to an empty board
ARRIVALS = (Kind.LANDED, Kind.JAMMED)
DEPARTURES = (Kind.LEFT, Kind.SHIFTED, Kind.EMPTIED)


class Unclear(NamedTuple):
    """What the camera could not see well."""

    holes: frozenset[Cell] = frozenset()  # the next disc of their column may have landed unseen
    lookalikes: frozenset[Cell] = frozenset()  # those of them that have even looked rather like a disc
    discs: frozenset[Cell] = frozenset()  # they may never have been there

    def mirrored(self) -> Unclear:
        return Unclear(*(frozenset(map(mirror, cells)) for cells in self))


@dataclass(frozen=True)
class BoardEvent:
    """Something that happened in the board. Columns are as the camera saw them then."""

    kind: Kind
    changes: Changes = ()
    # It happened at some time between these two.
    after_t: float = field(default=0, compare=False)
    before_t: float = field(default=0, compare=False)
    fall: float = field(default=0, compare=False)  # log odds, from whether a disc was seen on its way
    fall_t: float = field(default=-inf, compare=False)  # the last picture that went into that
    inferred: bool = field(default=False, compare=False)  # its place in the order is a guess
    new_colour: bool = field(default=False, compare=False)  # the disc is unlike its side's in the last round
    unclear: Unclear = field(default=Unclear(), compare=False)  # when it was given out

    @property
    def cell(self) -> Cell:
        """The first cell that changed, which for a drop is the only one."""
        return self.changes[0][0]

    @property
    def side(self) -> Side:
        """The side of the disc that has landed or jammed."""
        return Side(self.changes[0][1])

    def mirrored(self) -> BoardEvent:
        changes = tuple((mirror(cell), content) for cell, content in self.changes)
        return replace(self, changes=changes, unclear=self.unclear.mirrored())
