"""Keeps hold of one board through a film, and takes a glimpse of it whenever it looks otherwise."""

from __future__ import annotations

import numpy as np

from vision.arrays import Array
from vision.finding.lattice import Lattice
from vision.finding.search import confirm
from vision.following.glimpse import Glimpse, Look, readings_of
from vision.following.gravity import Gravity
from vision.following.hint import SAME_PLACE, CalibrationHint, fits_picture
from vision.following.locator import Locator
from vision.following.scene import COLOURFUL, GREY, colourfulness
from vision.following.tracked_board import TrackedBoard
from vision.frame import Frame
from vision.observation import Sight
from vision.reading.cells import HOLES, Cells, shows_holes
from vision.reading.photo import read_closely
from vision.tuning import CALM_AFTER_S, CALM_LOOK_EVERY_S, READ_EVERY_S, READS_IN_A_BURST, SIGNATURE_CHANGED

# When this share of the holes in view change at once, the camera or the board may have moved.
_MASS_CHANGE = 0.7
# Leaf shadow changes most cells all the time, so that is looked into only this often, unless it is this violent.
_CHECK_EVERY_S, _VIOLENT = 1.0, 0.18
_RETRY_S = 0.2
# Fewer holes than this don't prove that the board is still where it was.
_LEAST_ANCHORS = 5
_MANY_HIDDEN = 14
# A new fit that differs by less than this is the same lattice, and keeping the old one saves reading every cell.
_SAME_PITCHES = 0.05
# When a new fit is no better, the holes only seem off centre, as they do with someone behind. That is let be this long.
_TRUSTED_S = 4.0


class Follower:
    def __init__(self, hint: CalibrationHint | None = None) -> None:
        self._hint = hint or CalibrationHint()
        self._locator = Locator()
        self._gravity = Gravity()
        self._off_guide = self._has_seen_colour = self._is_night_vision = False
        self._board: TrackedBoard | None = None
        self._lost = True  # nothing shows that the lattice is still on the board
        self._fit_t = self._moved_t = self._glimpsed_t = self._next_read_t = self._trusted_until_t = -np.inf
        self._cells: Cells | None = None  # those of the last glimpse
        self._readings = np.empty(0)

    def follow(self, frame: Frame) -> Look:
        """Look for the board in the next picture. Frames must come in the order of their times."""
        image_bgr, t = frame.image_bgr, frame.t
        if image_bgr is None:
            return Look(t, Sight.NO_PICTURE)
        if self._board and not (self._lost or frame.settled):
            self._keep_up(self._board, image_bgr, t)
        elif frame.settled or t - self._fit_t >= _RETRY_S:
            self._find(image_bgr, t, thorough=frame.settled)
        if self._lost or self._board is None:
            return Look(t, self._locator.sight, settled=frame.settled)
        if glimpse := self._glimpse(self._board, image_bgr, frame):
            self._note_colour(image_bgr)
        if self._is_night_vision:
            return Look(t, Sight.TOO_DARK, settled=frame.settled)
        return Look(
            t,
            Sight.FRAME,
            glimpse,
            self._board.lattice.holes_px,
            settled=frame.settled,
            damaged=frame.damaged,
            off_guide=self._off_guide,
            next_look_t=t + CALM_LOOK_EVERY_S * (t - self._moved_t > CALM_AFTER_S),
        )

    def turn_if_upside_down(self, image_bgr: Array, moving: Array, t: float) -> bool:
        """Turn the board half round if its discs rise, or hang. `moving` are the cells that one is passing."""
        board = self._board
        self._gravity.note_motion(moving, t)
        if board is None or not self._gravity.is_upside_down(image_bgr, board, t):
            return False
        upside_up = board.lattice.half_turned()
        self._board = TrackedBoard(confirm(image_bgr, upside_up) or upside_up, image_bgr, t)
        return True

    def _note_colour(self, image_bgr: Array) -> None:
        """Note whether the picture has lost its colour, so that the two sides may look alike."""
        colour = colourfulness(image_bgr)
        self._has_seen_colour |= colour > COLOURFUL
        self._is_night_vision = colour < GREY and self._has_seen_colour

    def _glimpse(self, board: TrackedBoard, image_bgr: Array, frame: Frame) -> Glimpse | None:
        """Take a glimpse if there is news, and a few more while things settle.

        So stillness never wears a memory away.
        """
        t = frame.t
        cells = read_closely(image_bgr, board.lattice) if frame.settled else board.cells
        if board.has_moved:
            self._moved_t = t
        settling = t - self._moved_t < CALM_AFTER_S and t - self._glimpsed_t > CALM_LOOK_EVERY_S
        if cells is not self._cells:
            self._cells = cells
            self._readings = readings_of(cells)
            self._gravity.note_discs(image_bgr, cells)
            if not board.edge_hidden:
                self._locator.remember(image_bgr, t, board.lattice, board.cells)
        elif self._moved_t != t and not settling:
            return None
        self._glimpsed_t = t
        return Glimpse(board.thumbnails(), self._readings, board.amounts.astype(np.float16))

    def _keep_up(self, board: TrackedBoard, image_bgr: Array, t: float) -> None:
        """Follow the board into a new picture, and fit it or find it again if it seems to have moved."""
        board.update(image_bgr, t)
        since_fit_s = t - self._fit_t
        if board.too_dark:
            self._lost = True
            self._locator.sight = Sight.TOO_DARK
            return
        if _most(board.amounts[board.in_view] > (SIGNATURE_CHANGED if since_fit_s > _CHECK_EVERY_S else _VIOLENT)):
            before = board.cells
            self._after_mass_change(board, image_bgr, t)
            if self._board and not self._lost and self._gravity.discs_went_over(image_bgr, before, self._board):
                self._track_afresh(self._board.lattice.half_turned(), image_bgr, t)
            return
        was_read = self._read_what_is_due(board, image_bgr, t)
        if np.count_nonzero(board.in_view) < _LEAST_ANCHORS:
            self._find(image_bgr, t)
            return
        # A board that has slipped from under the lattice looks covered, or seems to have lost an edge.
        drifted = was_read and since_fit_s >= _RETRY_S and t >= self._trusted_until_t and board.drifted
        slipped = board.edge_hidden or np.count_nonzero(HOLES & ~board.in_view) >= _MANY_HIDDEN
        if drifted or (slipped and since_fit_s > _CHECK_EVERY_S):
            self._fit(board, image_bgr, t)

    def _read_what_is_due(self, board: TrackedBoard, image_bgr: Array, t: float) -> bool:
        """Run the still nets at once after a calm, but only now and then while cells keep changing."""
        if t < self._next_read_t or not (due := board.due(t)).any():
            return False
        self._next_read_t = max(self._next_read_t, t - (READS_IN_A_BURST - 1) * READ_EVERY_S) + READ_EVERY_S
        board.read(image_bgr, due, t)
        return True

    def _after_mass_change(self, board: TrackedBoard, image_bgr: Array, t: float) -> None:
        """Find out whether the board has moved, or has only been covered or lit otherwise."""
        confirmed = self._fit(board, image_bgr, t)
        if board is not self._board:
            return
        was_in_view, changed = board.in_view, board.stale
        board.read(image_bgr, changed | ~changed.any(), t)
        # Someone may just have stepped in front. Then the holes that still show are as they were.
        anchors = was_in_view & board.in_view
        if not confirmed and (np.count_nonzero(anchors) < _LEAST_ANCHORS or _most(changed[anchors])):
            self._take_up(self._locator.search(image_bgr, t), image_bgr, t)

    def _find(self, image_bgr: Array, t: float, *, thorough: bool = False) -> None:
        near = self._board.lattice if self._board else self._hint.lattice(image_bgr)
        nearby = near and self._confirm(image_bgr, near)
        self._take_up(nearby or self._locator.search(image_bgr, t, thorough=thorough), image_bgr, t)

    def _take_up(self, found: Lattice | None, image_bgr: Array, t: float) -> None:
        before = self._board.lattice if self._board else None
        self._track_afresh(found and self._gravity.upright(image_bgr, found, before), image_bgr, t)

    def _confirm(self, image_bgr: Array, near: Lattice) -> Lattice | None:
        """Confirm the board near a lattice. If the hole net can't, a hint there stands if the cells bear it out."""
        found = confirm(image_bgr, near)
        hinted = self._hint.lattice(image_bgr)
        if found or hinted is None:
            return found
        hinted = hinted.facing(near)
        if near.gap(hinted) > SAME_PLACE:
            return None
        return hinted if fits_picture(image_bgr, hinted) else None

    def _fit(self, board: TrackedBoard, image_bgr: Array, t: float) -> bool:
        """Look for the board where it was, and track it afresh if it has moved."""
        self._fit_t = t
        lattice = self._confirm(image_bgr, board.lattice)
        if lattice and lattice.gap(board.lattice) >= _SAME_PITCHES:
            self._track_afresh(lattice, image_bgr, t)
        else:
            self._trusted_until_t = t + _TRUSTED_S
        return lattice is not None

    def _track_afresh(self, lattice: Lattice | None, image_bgr: Array, t: float) -> None:
        self._fit_t = t
        self._lost = True
        if lattice:
            board = TrackedBoard(lattice, image_bgr, t)
            if shows_holes(board.cells) and not board.too_dark:
                self._board = board
                self._lost = False
                hinted = self._hint.lattice(image_bgr)
                self._off_guide = hinted is not None and lattice.gap(hinted.facing(lattice)) > SAME_PLACE


def _most(flags: Array) -> bool:
    return bool(np.count_nonzero(flags) >= _MASS_CHANGE * len(flags))
