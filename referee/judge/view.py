"""What is at rest in the frame, as far as it can be seen."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, TypeVar

from referee.rules import COLUMNS, ROWS, Cell, Position, Side

RIM = len(ROWS) + 1  # the row of a disc that rests on a full column
_EMPTY = Position()
_Value = TypeVar("_Value")


class Change(NamedTuple):
    """A cell came to be as it is at some time between these two."""

    after_t: float
    before_t: float


@dataclass(frozen=True, eq=False)
class View:
    t: float
    contents: Mapping[Cell, Side | None]  # a cell that is hidden or unsure is left out
    changes: Mapping[Cell, Change]
    hidden_since: Mapping[Cell, float]

    def shows(self, *cells: Cell) -> bool:
        return all(cell in self.contents for cell in cells)

    def shows_empty(self, cell: Cell) -> bool:
        return cell in self.contents and self.contents[cell] is None

    @cached_property
    def discs(self) -> dict[Cell, Side]:
        return {cell: side for cell, side in self.contents.items() if side and cell.row != RIM}

    def hidden(self) -> list[Cell]:
        return [cell for cell in self.hidden_since if cell.row != RIM and cell not in self.contents]

    def added(self, position: Position) -> list[Cell]:
        return [cell for cell in self.discs if position[cell] is None]

    def lost(self, position: Position) -> list[Cell]:
        """The cells whose discs have gone or changed colour."""
        return [cell for cell, side in position.discs() if self.contents.get(cell, side) is not side]

    def agrees_with(self, position: Position) -> bool:
        return not (self.lost(position) or self.added(position))

    def floats(self, cell: Cell) -> bool:
        return any(self.shows_empty(Cell(cell.column, row)) for row in range(1, cell.row))

    def position(self, unseen: Position = _EMPTY) -> Position:
        """The discs that rest on the bottom or on one another. Hidden cells are taken from `unseen`."""
        stacks = []
        for column in COLUMNS:
            sides = [self.contents.get(cell, unseen[cell]) for cell in (Cell(column, row) for row in ROWS)]
            stacks.append(tuple(filter(None, sides[: [*sides, None].index(None)])))
        return Position(tuple(stacks))

    def assuming(self, contents: Mapping[Cell, Side | None]) -> View:
        return replace(self, contents={**self.contents, **contents})

    def without(self, cells: Iterable[Cell]) -> View:
        emptied = dict.fromkeys(cells)
        return self.assuming(emptied) if emptied else self

    def mirrored(self) -> View:
        return View(self.t, _mirrored(self.contents), _mirrored(self.changes), _mirrored(self.hidden_since))

    def swapped(self) -> View:
        return replace(self, contents={cell: side and side.other for cell, side in self.contents.items()})


def _mirrored(by_cell: Mapping[Cell, _Value]) -> dict[Cell, _Value]:
    return {Cell(len(COLUMNS) + 1 - cell.column, cell.row): value for cell, value in by_cell.items()}
