"""Decides from the cells' sketches which to read again, so that the nets run only where they must."""

from __future__ import annotations

import numpy as np

from vision.arrays import Array
from vision.cells import BELOW_TOP_ROW, CELLS
from vision.sketches import spread

# The spread of a sketch's change. Noise gives about 0.02, and a black disc before a dark hedge 0.15.
CHANGED = 0.06
# A fainter change may still be a disc much like its backdrop, so it is read too, but less often,
# unless a disc has just landed there and may have been read before it lay still.
_FAINT, _FAINT_EVERY_S, _BOUNCE_S = 0.03, 0.6, 0.35
# When this many cells change together, it is the light or the camera, not a disc or a hand.
MANY = 18
# A falling disc or a hand soon passes. A cell that moves for longer has a bush in the wind behind it, or leaf shadow
# on it, and can't be waited for. When many move at once that is known sooner.
_RESTLESS_S, _MANY_RESTLESS_S = 0.7, 0.19
# Away from where a disc can land or leave, a change is mostly an arm, which goes again before it need be read.
_ARM_S, _UNHURRIED_FAINT_S = 0.7, 2.0
# This long after the last movement that matters, a drop has been called.
_CALM_AFTER_S = 0.38
# The cells that have changed most are read first, so a disc is not kept waiting behind shadows.
_MOST_AT_A_TIME, _RESTLESS_EVERY_S = 14, 0.12


class Changes:
    """Starts from the sketches of a picture in which every cell was read."""

    def __init__(self, sketches: Array, t: float) -> None:
        self.as_read = sketches.copy()
        self.sketches, self._t = sketches, t
        self._read_t = np.full(CELLS, float(t))
        self._last_read_t = self._stirred_t = t
        self._still_t = np.full(CELLS, float(t))
        self._as_read_t = np.full(CELLS, float(t))  # when each last looked as it did when it was read
        self._changed_t = np.full(CELLS, -np.inf)
        self.amounts = np.zeros(CELLS)  # since each was read
        self.due = np.zeros(CELLS, bool)
        self.passing = np.zeros(CELLS, bool)  # something is going by, so the last reading does not hold

    @property
    def calm(self) -> bool:
        return self._t - self._stirred_t > _CALM_AFTER_S

    def look(self, sketches: Array, t: float, urgent: Array) -> None:
        """`urgent` cells are read as soon as they are still. The rest wait a little, or go along with those."""
        still = spread(sketches - self.sketches) < CHANGED
        self.sketches, self._t, self.amounts = sketches, t, spread(sketches - self.as_read)
        changed = self.amounts > CHANGED
        self._still_t[still] = self._as_read_t[~changed] = self._changed_t[changed] = t
        if (~still & (urgent | BELOW_TOP_ROW)).any() or (changed & urgent).any():
            self._stirred_t = t
        many = np.count_nonzero(changed) >= MANY
        if many:
            self._still_t[t - self._still_t > _MANY_RESTLESS_S] = -np.inf
        restless = t - self._still_t > _RESTLESS_S
        rested = t - self._last_read_t > _RESTLESS_EVERY_S
        bouncing = urgent & (t - self._changed_t < _BOUNCE_S)
        faint = (self.amounts > _FAINT) & (bouncing | (t - self._read_t > _FAINT_EVERY_S))
        self.due = (changed | faint) & (still | restless) if rested else changed & still & (not many)
        overdue = np.where(changed, t - self._as_read_t > _ARM_S, t - self._read_t > _UNHURRIED_FAINT_S)
        self.due &= many or (self.due & (urgent | overdue)).any()
        if np.count_nonzero(self.due) > _MOST_AT_A_TIME:
            urgency = self.due * self.amounts * (1 + t - self._read_t)
            self.due[np.argsort(urgency)[:-_MOST_AT_A_TIME]] = False
        self.passing = changed & ~restless & ~(still & (self.due | many | overdue))

    def mark_read(self, cells: Array) -> None:
        self.as_read[cells] = self.sketches[cells]
        self._read_t[cells] = self._as_read_t[cells] = self._last_read_t = self._t
