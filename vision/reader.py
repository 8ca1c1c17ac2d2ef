"""Follows one frame through a film: pictures in, observations out."""

from __future__ import annotations

import numpy as np

from vision.arrays import COLUMNS, ROWS, Array
from vision.cells import Cells, reaches_edges, shows_holes
from vision.frame import Frame
from vision.guide import SAME_PLACE, Guide, bears_out
from vision.lattice import Lattice
from vision.locator import Locator
from vision.lock import Lock
from vision.observation import Content, Observation, Sight
from vision.palette import Palette, looks_of, sort_cells
from vision.photo import read_closely
from vision.references import References
from vision.scene import COLOURFUL, GREY, colourfulness
from vision.search import confirm
from vision.tuning import CALM_AFTER_S, CALM_LOOK_EVERY_S, SKETCH_CHANGED

# When this share of the holes in view change at once, the camera or the frame may have moved.
_UPHEAVAL = 0.7
# Leaf shadow is an upheaval that never ends, so one is looked into only this often, unless it is this violent.
_CHECK_EVERY_S, _VIOLENT = 1.0, 0.18
_RETRY_S = 0.2
# Fewer holes than this don't prove that the frame is still where it was.
_LEAST_ANCHORS = 5
_MANY_COVERED = 14
# A new fit that differs by less than this is the same lattice, and keeping the old one saves reading every cell.
_SAME_PITCHES = 0.05
_HIDDEN = np.eye(len(Content))[Content.HIDDEN]


class Reader:
    def __init__(self, guide: Guide | None = None) -> None:
        self._guide = guide or Guide()
        self._locator, self._palette, self._references = Locator(), Palette(), References()
        self._off_guide = self._has_seen_colour = False
        self._lock: Lock | None = None
        self._adrift = True  # nothing shows that the lock is still on the frame
        self._fit_t = self._stirred_t = -np.inf
        self._compared: tuple[Lock, float] | None = None
        self._sorted: Cells | None = None
        self._chances = self._looks = np.empty(0)
        self._colours = self._palette.colours

    def observe(self, frame: Frame) -> Observation:
        """Frames must come in the order of their times."""
        image_bgr, t = frame.image_bgr, frame.t
        if image_bgr is None:
            return Observation(t, Sight.NO_PICTURE, colours=self._colours)
        if self._adrift or frame.settled:
            self._references.break_off()
        if self._lock and not (self._adrift or frame.settled):
            self._follow(self._lock, image_bgr, t)
        elif frame.settled or t - self._fit_t >= _RETRY_S:
            self._find(image_bgr, t, thorough=frame.settled)
        if self._adrift or self._lock is None:
            return Observation(t, self._locator.sight, colours=self._colours, settled=frame.settled)
        colour = colourfulness(image_bgr)
        self._has_seen_colour |= colour > COLOURFUL
        if colour < GREY and self._has_seen_colour:  # night vision, in which the two sides may look alike
            return Observation(t, Sight.TOO_DARK, colours=self._colours, settled=frame.settled)
        return self._report(self._lock, image_bgr, frame)

    def _follow(self, lock: Lock, image_bgr: Array, t: float) -> None:
        lock.look(image_bgr, t)
        since_fit_s = t - self._fit_t
        if lock.too_dark:
            self._adrift, self._locator.sight = True, Sight.TOO_DARK
            return
        if _most(lock.amounts[lock.in_view] > (SKETCH_CHANGED if since_fit_s > _CHECK_EVERY_S else _VIOLENT)):
            self._after_upheaval(lock, image_bgr, t)
            return
        self._compare(lock, t)
        due = self._references.with_news(lock.stale, lock.cells, t) | lock.overdue(t)
        if due.any():
            lock.read(image_bgr, due, t)
            if np.count_nonzero(lock.in_view) < _LEAST_ANCHORS:
                self._find(image_bgr, t)
                return
        # A frame that has slipped from under the lock looks covered, or seems to have lost an edge.
        resting = self._references.resting
        slipped = (due.any() and lock.drifted) or np.count_nonzero(~resting) >= _MANY_COVERED
        shifted = since_fit_s > _CHECK_EVERY_S / 2 and not reaches_edges(lock.in_view & resting)
        if since_fit_s >= _RETRY_S and (slipped or shifted):
            self._fit(lock, image_bgr, t)

    def _after_upheaval(self, lock: Lock, image_bgr: Array, t: float) -> None:
        confirmed = self._fit(lock, image_bgr, t)
        if lock is not self._lock:
            return
        was_in_view, changed = lock.in_view, lock.stale
        lock.read(image_bgr, changed | ~changed.any(), t)
        # Someone may just have stepped in front. Then the holes that still show are as they were.
        anchors = was_in_view & lock.in_view
        if not confirmed and (np.count_nonzero(anchors) < _LEAST_ANCHORS or _most(changed[anchors])):
            self._relock(self._locator.search(image_bgr, t), image_bgr, t)

    def _compare(self, lock: Lock, t: float) -> None:
        """A picture that is as the last one was needs no net."""
        if self._compared != (lock, t) and (self._references.stirring or lock.stirred):
            self._references.look(lock.thumbnails(), t)
            self._compared, self._stirred_t = (lock, t), t

    def _find(self, image_bgr: Array, t: float, *, thorough: bool = False) -> None:
        near = self._lock.lattice if self._lock else self._guide.lattice(image_bgr)
        nearby = near and self._confirm(image_bgr, near)
        self._relock(nearby or self._locator.search(image_bgr, t, thorough=thorough), image_bgr, t)

    def _confirm(self, image_bgr: Array, near: Lattice) -> Lattice | None:
        """Where the hole net finds no frame at the guide's place, the guide stands if the cells bear it out."""
        found, guided = confirm(image_bgr, near), self._guide.lattice(image_bgr)
        if found or guided is None or near.gap(guided) > SAME_PLACE:
            return found
        return guided if bears_out(image_bgr, guided) else None

    def _fit(self, lock: Lock, image_bgr: Array, t: float) -> bool:
        """Look for the frame where it was, and lock on it afresh if it has moved."""
        self._fit_t = t
        lattice = self._confirm(image_bgr, lock.lattice)
        if lattice and lattice.gap(lock.lattice) >= _SAME_PITCHES:
            self._relock(lattice, image_bgr, t)
        return lattice is not None

    def _relock(self, lattice: Lattice | None, image_bgr: Array, t: float) -> None:
        self._fit_t, self._adrift = t, True
        if lattice:
            lock = Lock(lattice, image_bgr, t)
            if shows_holes(lock.cells) and not lock.too_dark:
                self._lock, self._adrift = lock, False
                guided = self._guide.lattice(image_bgr)
                self._off_guide = guided is not None and lattice.gap(guided) > SAME_PLACE

    def _report(self, lock: Lock, image_bgr: Array, frame: Frame) -> Observation:
        self._compare(lock, frame.t)
        cells = read_closely(image_bgr, lock.lattice) if frame.settled else lock.cells
        if cells is not self._sorted:
            self._sorted, self._looks = cells, looks_of(cells, self._guide.colours)
            self._chances, self._palette = sort_cells(cells, self._looks, self._palette)
            self._colours = self._palette.colours
            if not lock.edge_hidden:
                self._locator.remember(image_bgr, frame.t, lock.lattice, lock.cells)
        evidence = self._references.evidence(cells, self._looks, lock.stale, frame)
        chances, passing = self._chances, ~evidence.in_view & (cells.hidden < 0.5)
        if passing.any():
            chances = np.where(passing.reshape(ROWS + 1, COLUMNS, 1), _HIDDEN, chances)
        return Observation(
            frame.t,
            Sight.FRAME,
            chances,
            self._colours,
            lock.lattice.holes_px,
            settled=frame.settled,
            off_guide=self._off_guide,
            next_look_t=frame.t + CALM_LOOK_EVERY_S * (frame.t - self._stirred_t > CALM_AFTER_S),
            evidence=evidence,
        )


def _most(flags: Array) -> bool:
    return bool(np.count_nonzero(flags) >= _UPHEAVAL * len(flags))
