"""Holds back a change in a cell that may soon prove to be none, since a wrong call is worse than a late one."""

from __future__ import annotations

import numpy as np

from vision.arrays import Array
from vision.cells import BELOW_TOP_ROW, CELLS, NEIGHBOURS

# In log odds, a change under the first is doubted a while. A disc needs the second where a shirt may be going by.
_PLAIN, _PLAIN_IN_COMPANY = 2.5, 6.0
_DOUBT_S = 1.2
# A disc held before a hole can look like one in it. The arm beside it gives it away, and nobody holds it for longer.
_MAYBE_COVERED, _HELD_UP_S = 0.08, 3.0
_NEAR = NEIGHBOURS + np.eye(CELLS)


class Doubts:
    def __init__(self, hidden: Array) -> None:
        self._faint_t = np.full(CELLS, np.inf)  # since when each cell has shown a change that is not plain
        self._covered_t = np.where(hidden > _MAYBE_COVERED, -np.inf, np.inf)
        self.maybe_in_hand = np.zeros(CELLS, bool)

    def at(self, t: float) -> Array:
        return np.asarray(self.maybe_in_hand | _lately(self._faint_t, t, _DOUBT_S))

    def note(self, change: Array, was_empty: Array, in_company: Array, hidden: Array, t: float) -> None:
        """`change` is the log odds that each cell no longer holds what it did."""
        faint = (change > 0) & (change < np.where(was_empty & in_company, _PLAIN_IN_COMPANY, _PLAIN))
        self._faint_t = _since(self._faint_t, faint, t)
        self._covered_t = _since(self._covered_t, (hidden > _MAYBE_COVERED) & BELOW_TOP_ROW, t)
        self.maybe_in_hand = (change > 0) & was_empty & (_NEAR @ _lately(self._covered_t, t, _HELD_UP_S) > 0)


def _since(times: Array, holds: Array, t: float) -> Array:
    return np.where(holds, np.minimum(times, t), np.inf)


def _lately(times: Array, t: float, within_s: float) -> Array:
    return (times <= t) & (t - times < within_s)
