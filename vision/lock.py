"""A hold on one frame in a film: where it is, and the latest reading of each cell."""

from __future__ import annotations

import numpy as np

from vision.arrays import COLUMNS, Array
from vision.cells import CELLS, HOLES, Cells, describe, offsets, reaches_edges, weigh
from vision.changes import CHANGED, MANY, Changes
from vision.lattice import Lattice
from vision.memory import Memory
from vision.sketches import Sketcher, spread

# The cell net reads well up to 0.25 pitch off centre, so the lattice is fitted again long before that.
_DRIFT_PITCHES = 0.09


class Lock:
    def __init__(self, lattice: Lattice, image_bgr: Array, t: float, earlier: Lock | None = None) -> None:
        self._sketcher = Sketcher(lattice)
        self.changes = Changes(self._sketcher.sketch(image_bgr), t)
        self._descriptions = describe(image_bgr, lattice.cell_axes)
        cells, looks = weigh(self._descriptions), self._looks(image_bgr)
        self._memory: Memory = Memory(cells, looks, earlier._memory if earlier else None)
        self._take(cells, looks, t)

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
        self.changes.look(sketches, t, self._urgent)
        due = self.changes.due | self._memory.doubts.maybe_in_hand
        # Hands come and go above the rim, which matters only over a full column.
        due[:COLUMNS] &= self.cells.empty[COLUMNS : 2 * COLUMNS] < 0.5
        return due

    def read(self, image_bgr: Array, which: Array, t: float) -> None:
        self._descriptions[which] = describe(image_bgr, self.lattice.cell_axes[which])
        self.changes.mark_read(which)
        looks = self._looks(image_bgr)
        self._take(weigh(self._descriptions, known=self._memory.recall(looks, which)), looks, t)

    def unsettled(self, t: float) -> Array:
        """The cells whose readings don't hold just now."""
        return np.asarray(self.changes.passing | self._memory.doubts.at(t))

    def _looks(self, image_bgr: Array) -> Array:
        return np.hstack([self.changes.sketches, self._sketcher.tints(image_bgr)])

    def _take(self, cells: Cells, looks: Array, t: float) -> None:
        self.cells: Cells = self._memory.inform(cells, looks, t)
        self.in_view: Array = HOLES & (self.cells.hidden < 0.5)
        # Where a disc can land or leave, and what was hidden.
        full = np.append(self.cells.disc > 0.5, [True] * COLUMNS)
        unsure = np.maximum(self.cells.disc, self.cells.empty) < 0.9
        below, above = full[COLUMNS:], np.roll(full, COLUMNS)[:CELLS]
        self._urgent: Array = HOLES & (np.where(full[:CELLS], ~above, below) | unsure)
        self.edge_hidden = not reaches_edges(self.in_view)
