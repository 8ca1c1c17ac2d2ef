"""Follows one frame through a film: pictures in, observations out."""

from __future__ import annotations

import numpy as np

from vision.arrays import COLUMNS, ROWS, Array
from vision.cells import HOLES, Cells, describe, offsets, shows_holes, weigh
from vision.changes import Changes
from vision.frame import Frame
from vision.lattice import Lattice
from vision.locator import Locator
from vision.observation import Content, Observation, Sight
from vision.palette import Palette
from vision.photo import read_closely
from vision.search import confirm

# When this share of the holes in view change at once, the camera or the frame may have moved.
_UPHEAVAL = 0.7
# The cell net reads well up to 0.25 pitch off centre, so the lattice is fitted again long before that.
_DRIFT_PITCHES = 0.08
# A new fit that differs by less than this is the same lattice, and keeping the old one saves reading every cell.
_SAME_PITCHES = 0.03
_RETRY_S = 0.2
_HIDDEN = np.eye(len(Content))[Content.HIDDEN]


class _Lock:
    """A lattice, and the latest reading of each of its cells."""

    def __init__(self, lattice: Lattice, image_bgr: Array, t: float, *, restless: bool) -> None:
        self.lattice = lattice
        self.changes = Changes(lattice, image_bgr, t, restless=restless)
        self._descriptions = describe(image_bgr, lattice.cell_axes)
        self.cells = weigh(self._descriptions)

    @property
    def in_view(self) -> Array:
        return np.asarray(HOLES & (self.cells.hidden < 0.5))

    @property
    def edge_hidden(self) -> bool:
        """As it would be if the frame had moved by just one pitch."""
        in_view = self.in_view[HOLES].reshape(ROWS, COLUMNS)
        return not all(line.any() for line in (in_view[0], in_view[-1], in_view[:, 0], in_view[:, -1]))

    @property
    def drifted(self) -> bool:
        off = offsets(self._descriptions)[self.in_view]
        return len(off) > 0 and bool(np.linalg.norm(off, axis=1).mean() > _DRIFT_PITCHES)

    def wanted(self) -> Array:
        """The cells to read now. Hands come and go above the rim, which matters only over a full column."""
        due = self.changes.due.copy()
        due[:COLUMNS] &= self.cells.empty[COLUMNS : 2 * COLUMNS] < 0.5
        return due

    def read(self, image_bgr: Array, which: Array) -> None:
        self._descriptions[which] = describe(image_bgr, self.lattice.cell_axes[which])
        self.changes.mark_read(which)
        self.cells = weigh(self._descriptions)


class Reader:
    def __init__(self) -> None:
        self._locator, self._palette = Locator(), Palette()
        self._lock: _Lock | None = None
        self._adrift = True  # nothing shows that the lock is still on the frame
        self._fit_t = -np.inf
        self._sorted: Cells | None = None
        self._chances = np.empty(0)
        self._colours = self._palette.colours

    def observe(self, frame: Frame) -> Observation:
        image_bgr, t = frame.image_bgr, frame.t
        if image_bgr is None:
            return Observation(t, Sight.NO_PICTURE, colours=self._colours)
        if self._lock and not frame.settled:
            self._lock.changes.look(image_bgr, t)
            if not self._adrift and self._lock.changes.too_dark:
                self._adrift, self._locator.sight = True, Sight.TOO_DARK
        if frame.settled:
            self._find(image_bgr, t, thorough=True)
        elif self._lock and not self._adrift:
            self._follow(self._lock, image_bgr, t)
        elif t - self._fit_t >= _RETRY_S:
            self._find(image_bgr, t)
        if self._adrift or self._lock is None:
            return Observation(t, self._locator.sight, colours=self._colours, settled=frame.settled)
        return self._report(self._lock, image_bgr, frame)

    def _follow(self, lock: _Lock, image_bgr: Array, t: float) -> None:
        if not (wanted := lock.wanted()).any():
            return
        was_in_view, edge_was_hidden, changed = lock.in_view, lock.edge_hidden, lock.changes.changed
        upheaval = changed[was_in_view].sum() >= _UPHEAVAL * was_in_view.sum()
        if upheaval and self._fit(lock, image_bgr, t):
            return
        lock.read(image_bgr, wanted | changed if upheaval else wanted)
        if upheaval:  # someone may just have stepped in front: then the holes that still show are as they were
            anchors = was_in_view & lock.in_view
            if changed[anchors].sum() >= _UPHEAVAL * anchors.sum():
                self._relock(self._locator.search(image_bgr, t), image_bgr, t)
        elif (lock.edge_hidden and not edge_was_hidden) or (lock.drifted and t - self._fit_t >= _RETRY_S):
            self._fit(lock, image_bgr, t)

    def _find(self, image_bgr: Array, t: float, *, thorough: bool = False) -> None:
        nearby = self._lock and confirm(image_bgr, self._lock.lattice)
        self._relock(nearby or self._locator.search(image_bgr, t, thorough=thorough), image_bgr, t)

    def _fit(self, lock: _Lock, image_bgr: Array, t: float) -> bool:
        """Look for the frame where it was, and read it there."""
        self._fit_t = t
        lattice = confirm(image_bgr, lock.lattice)
        if lattice and lattice.gap(lock.lattice) < _SAME_PITCHES:
            lock.read(image_bgr, lock.changes.changed | lock.changes.due)
        elif lattice:
            self._relock(lattice, image_bgr, t)
        return lattice is not None

    def _relock(self, lattice: Lattice | None, image_bgr: Array, t: float) -> None:
        self._fit_t, self._adrift = t, True
        if lattice and not (lock := _Lock(lattice, image_bgr, t, restless=self._lock is not None)).changes.too_dark:
            self._lock, self._adrift = lock, not shows_holes(lock.cells)

    def _report(self, lock: _Lock, image_bgr: Array, frame: Frame) -> Observation:
        if lock.cells is not self._sorted:
            self._sorted = lock.cells
            self._chances = self._palette.sort(read_closely(image_bgr, lock.lattice) if frame.settled else lock.cells)
            self._colours = self._palette.colours
            if not lock.edge_hidden:
                self._locator.remember(image_bgr, frame.t, lock.lattice, lock.cells)
        chances, passing = self._chances, lock.changes.passing
        if passing.any():
            chances = np.where(passing.reshape(ROWS + 1, COLUMNS, 1), _HIDDEN, chances)
        return Observation(frame.t, Sight.FRAME, chances, self._colours, lock.lattice.holes_px, frame.settled)
