"""Remembers how each cell looks when empty and when it holds its disc, which no single picture can know."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from vision.arrays import COLUMNS, Array
from vision.cells import CELLS, Cells
from vision.sketches import spread

# A look is learnt only from a reading that was this sure with no help from memory.
_SURE = 0.95
# Sketches closer than the first show the same thing, and further apart than the second they don't.
_SAME, _DIFFERENT = 0.05, 0.1
# In log odds: enough to settle a doubt, too little to overrule a sure reading.
_WEIGHT = 2.5

_ROW, _COLUMN = np.divmod(np.arange(CELLS), COLUMNS)
_NEIGHBOURS = np.maximum(abs(_ROW - _ROW[:, None]), abs(_COLUMN - _COLUMN[:, None])) == 1


class Memory:
    """Good for one lattice, seen from one place."""

    def __init__(self, sketches: Array) -> None:
        self._empty, self._disc = np.full_like(sketches, np.nan), np.full_like(sketches, np.nan)

    def inform(self, cells: Cells, sketches: Array) -> Cells:
        """The readings, made surer by what each cell looked like before."""
        from_empty, from_disc = spread(sketches - self._empty), spread(sketches - self._disc)
        as_empty, as_disc = from_empty < _SAME, from_disc < _SAME
        # A disc changes one hole. Someone behind the frame, or a shadow on it, changes the holes round it too.
        upset = (from_empty > _SAME) & ~as_disc & (cells.disc < _SURE)
        filled = (from_empty > _DIFFERENT) & ~(_NEIGHBOURS @ upset)
        disc = cells.disc * np.exp(_WEIGHT * ((as_disc | filled) & ~as_empty))
        empty = cells.empty * np.exp(_WEIGHT * (as_empty & ~as_disc))
        # Only disc and empty trade places: whether something is in front is for the picture to say.
        scale = (1 - cells.hidden) / np.maximum(disc + empty, 1e-9)
        for looks, chance in ((self._empty, cells.empty), (self._disc, cells.disc)):
            looks[chance > _SURE] = sketches[chance > _SURE]
        return replace(cells, empty=empty * scale, disc=disc * scale)
