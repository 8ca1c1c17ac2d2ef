"""Tells a time-lapse from a film at normal speed, by how fast its discs come."""

from __future__ import annotations

import numpy as np

from referee.sheet import Move
from referee.watching import Report

_MOST_DISCS_PER_S = 1.5  # over a whole film, people are slower


class Pace:
    def __init__(self) -> None:
        self._t = 0.0
        self._moves = 0
        self._first_count: int | None = None
        self._gained = 0  # the most discs that have been seen beyond those at the start

    @property
    def is_inhuman(self) -> bool:
        """Whether discs came too fast. They may have come too fast to be called at all."""
        return max(self._moves, self._gained) > _MOST_DISCS_PER_S * (1 + self._t)

    def note(self, report: Report) -> None:
        self._t = report.frame.t
        evidence = report.observation.evidence
        if evidence and not report.frame.settled:
            count = int(np.count_nonzero(evidence.readings.disc > 0))
            self._first_count = count if self._first_count is None else self._first_count
            self._gained = max(self._gained, count - self._first_count)
            self._moves += sum(isinstance(line.entry, Move) for line in report.lines)
