"""Where each disc is at any moment."""

from __future__ import annotations

import math
from dataclasses import dataclass, field

from referee.garden.board import Disc
from referee.rules import ROWS, Cell, Side

# Gravity in rows per second squared, less some friction, on a board with 12 cm between rows.
_GRAVITY = 70


def travel_s(rows: float) -> float:
    return math.sqrt(2 * abs(rows) / _GRAVITY)


@dataclass
class DiscTrack:
    """One disc, from when it enters a column until it is gone. Rows count from 1 at the bottom, as in the rules."""

    side: Side
    column: int
    row: float  # where it is after its last journey
    first_t: float
    last_t: float = math.inf
    _journeys: list[tuple[float, float, float, float, bool]] = field(default_factory=list)

    @property
    def cell(self) -> Cell:
        return Cell(self.column, round(self.row))

    def travel(self, t: float, to_row: float) -> float:
        """Set off at `t`, and return the time of arrival."""
        arrival_t = t + travel_s(to_row - self.row)
        self._journeys.append((t, arrival_t, self.row, to_row, False))
        self.row = to_row
        return arrival_t

    def bounce(self, t: float, rows: float) -> float:
        """Spring up from where it has just landed, and return the time at which it is back."""
        top_t = t + travel_s(rows)
        rest_row = self.row
        self._journeys.append((t, top_t, rest_row, rest_row + rows, True))
        self.row += rows
        return self.travel(top_t, rest_row)

    def at(self, t: float, shutter_s: float = 0) -> Disc | None:
        if not self.first_t <= t < self.last_t:
            return None
        row = self.row
        blur = 0.0
        for start_t, arrival_t, from_row, to_row, slowing in self._journeys:
            if t < arrival_t:
                share = max(0, t - start_t) / (arrival_t - start_t)
                row = from_row + (to_row - from_row) * (share * (2 - share) if slowing else share**2)
                blur = shutter_s * _GRAVITY * (arrival_t - start_t) * (1 - share if slowing else share)
                break
        return Disc(list(Side).index(self.side), self.column - 1, len(ROWS) - row, blur)
