"""A cell's look is its sketch, then its tint. How the looks round a cell change tells a disc from what is no disc."""

from __future__ import annotations

import numpy as np

from vision.arrays import Array
from vision.cells import CELLS, NEIGHBOURS
from vision.sketches import spread

# Looks closer than the first show the same thing, and further apart than the second they don't.
SAME, DIFFERENT = 0.05, 0.1
_TINT_WEIGHT = 0.6  # puts a tint on a sketch's scale
_SAME_TIME_S = 0.8
_CROWD = 2  # a falling disc changes one neighbour, the one above


def apart(looks: Array, others: Array) -> Array:
    return np.asarray(_gaps(looks, others).max(axis=0))


class Company:
    """A disc changes one hole. Someone behind the frame changes the holes round it too, and a shadow their sketches."""

    def __init__(self, looks: Array) -> None:
        self._looks, self._changed_t = looks, np.full((2, CELLS), -np.inf)
        self._alone = np.zeros((2, CELLS), bool)
        self.among_new_tints = np.zeros(CELLS, bool)

    @property
    def changed_alone(self) -> Array:
        return np.asarray(self._alone.any(axis=0))

    def note(self, looks: Array, in_view: Array, t: float) -> None:
        changed = _gaps(looks, self._looks) > SAME
        self._looks, self._changed_t[changed] = looks, t
        _, new_tints = lately = t - self._changed_t < _SAME_TIME_S
        crowded = (lately | ~in_view) @ NEIGHBOURS.T >= _CROWD
        self._alone = (self._alone | changed) & ~(crowded & lately)
        self.among_new_tints = NEIGHBOURS @ new_tints >= _CROWD

    def forget(self, cells: Array) -> None:
        self._alone &= ~cells


def _gaps(looks: Array, others: Array) -> Array:
    """Two rows: between the sketches, and between the tints."""
    change = looks - others
    return np.array([spread(change[:, :-3]), spread(change[:, -3:]) * _TINT_WEIGHT])
