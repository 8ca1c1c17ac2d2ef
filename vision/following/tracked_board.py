"""The board that is being followed: where it is, and what the still nets last made of each cell."""

from __future__ import annotations

import numpy as np

from vision.arrays import COLUMNS, Array
from vision.finding.lattice import Lattice
from vision.following.signatures import CellSampler, rms
from vision.reading.cells import CELLS_WITH_RIM, HOLES, Cells, classify, extract_features, offsets, reaches_edges
from vision.tuning import SIGNATURE_CHANGED, SIGNATURE_MOVED, STALE_S

# The cell net reads well up to 0.25 pitch off centre, so the lattice is fitted again long before that.
_DRIFT_PITCHES = 0.09
# When this many cells change together, it is the light or the camera, not a disc or a hand.
_MANY = 18
_NEW_S = 1.5  # a disc counts as new for this long


class TrackedBoard:
    def __init__(self, lattice: Lattice, image_bgr: Array, t: float) -> None:
        self._sampler = CellSampler(lattice)
        self._signatures = self._before = self._sampler.signatures_of(image_bgr)
        self._as_read = self._signatures.copy()
        self._as_read_t = np.full(CELLS_WITH_RIM, float(t))
        self.amounts = np.zeros(CELLS_WITH_RIM)  # how much each cell's signature has changed since it was read
        self._as_shown = np.full_like(self._signatures, np.inf)
        self._features = extract_features(image_bgr, lattice.cell_axes)
        self._filled_t = np.full(CELLS_WITH_RIM, -np.inf)
        self._classify()

    @property
    def lattice(self) -> Lattice:
        return self._sampler.lattice

    @property
    def too_dark(self) -> bool:
        return self._sampler.too_dark

    @property
    def drifted(self) -> bool:
        off = offsets(self._features)[self.in_view]
        return len(off) > 0 and bool(np.linalg.norm(off, axis=1).mean() > _DRIFT_PITCHES)

    @property
    def stale(self) -> Array:
        """The cells that look otherwise than when they were last read."""
        return self.amounts > SIGNATURE_CHANGED

    @property
    def has_moved(self) -> bool:
        """Whether any cell looks otherwise than in the last `thumbnails`."""
        return bool(rms(self._signatures - self._as_shown).max() > SIGNATURE_MOVED)

    def update(self, image_bgr: Array, t: float) -> None:
        """Sample the cells of a new picture, and keep up with it as it shakes."""
        self._before = self._signatures
        self._signatures = self._sampler.signatures_of(image_bgr)
        self.amounts = rms(self._signatures - self._as_read)
        if np.count_nonzero(self.stale) >= _MANY:
            self._signatures = self._sampler.steady(image_bgr, self._signatures, self._as_read, t)
            self.amounts = rms(self._signatures - self._as_read)
        self._as_read_t[~self.stale] = t

    def thumbnails(self) -> Array:
        self._as_shown = self._signatures
        return self._sampler.thumbnails()

    def due(self, t: float) -> Array:
        """Mark the cells that are worth reading again: they have changed and come to rest, or have long been stale.

        A reading has a fixed cost. So only a cell in which a disc could rest is reason for one at once, and those
        that are halfway to being due go along.
        """
        stale_s = t - self._as_read_t
        steps = rms(self._signatures - self._before)
        resting = steps < self.amounts / 4
        if not (self._may_hold_discs & self.stale & resting).any() and stale_s.max() < STALE_S:
            return np.zeros(CELLS_WITH_RIM, bool)
        return np.asarray((resting & (self.amounts > SIGNATURE_CHANGED / 2)) | (stale_s > STALE_S / 2))

    def read(self, image_bgr: Array, which: Array, t: float) -> None:
        self._features[which] = extract_features(image_bgr, self.lattice.cell_axes[which])
        self._as_read[which] = self._signatures[which]
        self._as_read_t[which] = t
        self.amounts = np.where(which, 0, self.amounts)
        before = self.cells
        self._classify()
        self._filled_t[(self.cells.disc > 0.5) & (before.disc <= 0.5)] = t

    def newly_filled(self, t: float) -> Array:
        """Mark the cells that have just come to read as discs."""
        return np.asarray((self.cells.disc > 0.5) & (t - self._filled_t < _NEW_S))

    def _classify(self) -> None:
        self.cells: Cells = classify(self._features)
        self.in_view: Array = HOLES & (self.cells.hidden < 0.5)
        filled = self.cells.empty < 0.5
        self._may_hold_discs = (filled & HOLES) | np.append(filled[COLUMNS:], [True] * COLUMNS)
        self.edge_hidden = not reaches_edges(self.in_view)
