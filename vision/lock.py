"""A hold on one frame in a film: where it is, and the latest reading of each cell."""

from __future__ import annotations

import numpy as np

from vision.arrays import COLUMNS, Array
from vision.cells import HOLES, Cells, describe, offsets, reaches_edges, weigh
from vision.changes import CHANGED, MANY, Changes
from vision.lattice import Lattice
from vision.memory import Memory
from vision.sketches import Sketcher, spread

# The cell net reads well up to 0.25 pitch off centre, so the lattice is fitted again long before that.
_DRIFT_PITCHES = 0.09


class Lock:
    def __init__(self, lattice: Lattice, image_bgr: Array, t: float) -> None:
        self._sketcher = Sketcher(lattice)
        self.changes = Changes(self._sketcher.sketch(image_bgr), t)
        self._memory = Memory(self.changes.as_read)
        self._descriptions = describe(image_bgr, lattice.cell_axes)
        self._weigh()

    @property
    def lattice(self) -> Lattice:
        return self._sketcher.lattice

    @property
    def too_dark(self) -> bool:
        return self._sketcher.too_dark

    @property
    def drifted(self) -> bool:
        off = offsets(self._descriptions)[self.in_view]
        return len(off) > 0 and bool(np.linalg.norm(off, axis=1).mean() > _DRIFT_PITCHES)

    def look(self, image_bgr: Array, t: float) -> Array:
        """Keep up with the picture, and say which cells need reading."""
        sketches = self._sketcher.sketch(image_bgr)
        if np.count_nonzero(spread(sketches - self.changes.as_read) > CHANGED) >= MANY:
            sketches = self._sketcher.steady(image_bgr, sketches, self.changes.as_read)
        self.changes.look(sketches, t)
        due = self.changes.due.copy()
        # Hands come and go above the rim, which matters only over a full column.
        due[:COLUMNS] &= self.cells.empty[COLUMNS : 2 * COLUMNS] < 0.5
        return due

    def read(self, image_bgr: Array, which: Array) -> None:
        self._descriptions[which] = describe(image_bgr, self.lattice.cell_axes[which])
        self.changes.mark_read(which)
        self._weigh()

    def _weigh(self) -> None:
        self.cells: Cells = self._memory.inform(weigh(self._descriptions), self.changes.as_read)
        self.in_view: Array = HOLES & (self.cells.hidden < 0.5)
        self.edge_hidden = not reaches_edges(self.in_view)
