"""Each hole's chance, of late, of being misread. It needs no knowledge of the truth, and foretells wrong calls."""

from __future__ import annotations

import numpy as np

from referee.judge import fitted, tuning
from vision.arrays import COLUMNS, ROWS, Array
from vision.evidence import Evidence
from vision.nets import sigmoid


class Risks:
    def __init__(self, trust: float = fitted.TRUST) -> None:
        self.holes = np.zeros((ROWS, COLUMNS))  # as the camera sees them
        self.are_high = False
        self._trust = trust
        self._t = -np.inf

    def note(self, t: float, evidence: Evidence) -> None:
        now = of_holes(sigmoid(-abs(self._trust * evidence.readings.disc)))
        passed_s = min(t - self._t, tuning.UNSEEN_S)
        self._t = t
        self.holes = self.holes + (now - self.holes) * of_holes(evidence.in_view) * (passed_s / tuning.RISK_OVER_S)
        self.are_high = level_of(self.holes) > fitted.POOR * (tuning.RECOVERED if self.are_high else 1)


def level_of(holes: Array) -> float:
    """Gives the mean risk of the worst holes, as many as make a row."""
    return float(np.sort(holes, axis=None)[-COLUMNS:].sum() / COLUMNS)


def of_holes(cells: Array) -> Array:
    """Rearranges cells from the camera's order into rows and columns, without the rim."""
    return cells[COLUMNS:].reshape(ROWS, COLUMNS)
