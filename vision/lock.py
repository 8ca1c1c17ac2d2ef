"""A hold on one frame in a film: where it is, and the latest reading of each cell."""

from __future__ import annotations

import numpy as np

from vision.arrays import Array
from vision.cells import CELLS, HOLES, Cells, describe, offsets, reaches_edges, weigh
from vision.lattice import Lattice
from vision.sketches import Sketcher, spread
from vision.tuning import SKETCH_CHANGED, SKETCH_STIRRED, STALE_S

# The cell net reads well up to 0.25 pitch off centre, so the lattice is fitted again long before that.
_DRIFT_PITCHES = 0.09
# When this many cells change together, it is the light or the camera, not a disc or a hand.
_MANY = 18


class Lock:
    def __init__(self, lattice: Lattice, image_bgr: Array, t: float) -> None:
        self._sketcher = Sketcher(lattice)
        self._sketches = self._sketcher.sketch(image_bgr)
        self._as_read, self._as_read_t = self._sketches.copy(), np.full(CELLS, float(t))
        self.amounts = np.zeros(CELLS)  # how much each cell's sketch has changed since it was read
        self._as_compared = np.full_like(self._sketches, np.inf)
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

    @property
    def stale(self) -> Array:
        return self.amounts > SKETCH_CHANGED

    def look(self, image_bgr: Array, t: float) -> None:
        """Keep up with the picture as it shakes."""
        self._sketches = self._sketcher.sketch(image_bgr)
        self.amounts = spread(self._sketches - self._as_read)
        if np.count_nonzero(self.stale) >= _MANY:
            self._sketches = self._sketcher.steady(image_bgr, self._sketches, self._as_read)
            self.amounts = spread(self._sketches - self._as_read)
        self._as_read_t[~self.stale] = t

    @property
    def stirred(self) -> bool:
        """Whether any cell looks otherwise than in the last `thumbnails`."""
        return bool(spread(self._sketches - self._as_compared).max() > SKETCH_STIRRED)

    def thumbnails(self) -> Array:
        self._as_compared = self._sketches
        return self._sketcher.thumbnails()

    def overdue(self, t: float) -> Array:
        """The cells that have long been stale. Those that soon will have go along with them."""
        stale_s = t - self._as_read_t
        return np.asarray((stale_s > STALE_S / 2) & (stale_s.max() > STALE_S))

    def read(self, image_bgr: Array, which: Array, t: float) -> None:
        self._descriptions[which] = describe(image_bgr, self.lattice.cell_axes[which])
        self._as_read[which], self._as_read_t[which] = self._sketches[which], t
        self.amounts = np.where(which, 0, self.amounts)
        self._weigh()

    def _weigh(self) -> None:
        self.cells: Cells = weigh(self._descriptions)
        self.in_view: Array = HOLES & (self.cells.hidden < 0.5)
        self.edge_hidden = not reaches_edges(self.in_view)
