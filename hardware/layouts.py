"""Where each LED of a strip is on the board. Column 1 is on the left and row 1 at the bottom."""

from __future__ import annotations

import math
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

COLUMNS, ROWS = 7, 6
# The firmware's buffer on an Uno. At 115200 baud this many still get ten frames a second.
MOST_LEDS = 300


class Shape(StrEnum):
    ROWS = "rows"  # one LED per hole, row after row
    COLUMNS = "columns"  # one LED per hole, column after column
    BAR = "bar"  # one LED per column
    RING = "ring"  # any number, round the board
    LAMPS = "lamps"  # one for each side


class Corner(StrEnum):
    TOP_LEFT = "top-left"
    TOP_RIGHT = "top-right"
    BOTTOM_LEFT = "bottom-left"
    BOTTOM_RIGHT = "bottom-right"


@dataclass(frozen=True)
class Layout:
    shape: Shape = Shape.ROWS
    start: Corner = Corner.TOP_LEFT  # of the first LED. A ring runs from there along the top or bottom edge.
    serpentine: bool = False  # every second row or column runs back the other way
    ring_leds: int = 60

    @cached_property
    def places(self) -> tuple[tuple[float, float], ...]:
        """Each LED's (column, row), in the order of the wire. Those that are not at a hole lie outside the holes."""
        right, low = self.start.endswith("right"), self.start.startswith("bottom")
        return tuple((COLUMNS + 1 - x if right else x, y if low else ROWS + 1 - y) for x, y in self._from_start())

    @cached_property
    def reading_order(self) -> tuple[int, ...]:
        """Gives the LEDs in the order that a person expects: as a page is read, or clockwise from the top left."""

        def place(index: int) -> tuple[float, float]:
            x, y = self.places[index]
            if self.shape is Shape.RING:
                return 0, (math.atan2(x - 4, y - 3.5) - math.atan2(-4, 3.5)) % math.tau
            return -y, x

        return tuple(sorted(range(len(self.places)), key=place))

    @property
    def per_hole(self) -> bool:
        return self.shape in (Shape.ROWS, Shape.COLUMNS)

    def _from_start(self) -> list[tuple[float, float]]:
        """Gives each LED's place, counted across and along from the starting corner."""
        match self.shape:
            case Shape.ROWS:
                return [(x, y) for y in range(1, ROWS + 1) for x in self._run(COLUMNS, y)]
            case Shape.COLUMNS:
                return [(x, y) for x in range(1, COLUMNS + 1) for y in self._run(ROWS, x)]
            case Shape.BAR:
                return [(x, 0) for x in range(1, COLUMNS + 1)]
            case Shape.RING:
                return [_round_the_edge((index + 0.5) / self.ring_leds) for index in range(self.ring_leds)]
            case Shape.LAMPS:
                return [(0, 0), (COLUMNS + 1, 0)]

    def _run(self, length: int, number: int) -> range:
        return range(length, 0, -1) if self.serpentine and number % 2 == 0 else range(1, length + 1)


def _round_the_edge(share: float) -> tuple[float, float]:
    width = COLUMNS + 1
    height = ROWS + 1
    way = share * 2 * (width + height)
    if way < width + height:
        return min(way, width), max(0, way - width)
    way -= width + height
    return max(0, width - way), height - max(0, way - width)
