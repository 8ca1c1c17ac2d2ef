"""Tells whether the board is being read upside down: discs fall, and rest on one another.

An empty board looks the same either way up. So it is first taken as the picture shows it, and its first disc says.
"""

from __future__ import annotations

from collections import deque

import cv2
import numpy as np

from vision.arrays import COLUMNS, ROWS, Array
from vision.finding.lattice import Lattice
from vision.following.tracked_board import TrackedBoard
from vision.reading.cells import HOLES, Cells, classify, extract_features
from vision.reading.palette import Palette, embeddings_of, teachers

# How many more discs must be at rest the other way up, for the board to be turned.
_IF_ON_ITS_SIDE, _IF_UNPROVEN, _IF_PROVEN = 1, 3, 8
_LOOK_EVERY_S = 0.5  # at the board the other way up, while something has changed in its top row
_FALL_S = 1.5  # from the rim to rest, with a bounce
_OUTLINE_PX = 6
_MOST_HIDDEN = 0.25  # of the holes. Whoever hides more is much of the outline, and looks alike any way up.
_LEAST_PASSED = 3  # holes, one after another. A hand or a shadow stirs one or two.
_HANGS_S = 0.8  # a first disc that nobody saw come has turned the board before it can be called a jam


class Gravity:
    def __init__(self) -> None:
        self._margin = _IF_UNPROVEN
        self._outline = np.zeros((_OUTLINE_PX, _OUTLINE_PX, 3))  # of when discs last stood in the board
        self._looked_t = self._nothing_hung_t = -np.inf
        # Until a disc has shown the way: in which cells one may have been on its way, in each of the last pictures.
        self._passing: deque[tuple[float, Array]] = deque()
        self._rises = self._falls = np.zeros(COLUMNS, int)  # in holes

    def upright(self, image_bgr: Array, found: Lattice, before: Lattice | None) -> Lattice | None:
        """Turn a board that has just been found the way up that it was `before`, unless its discs say otherwise.

        Once a disc has come, the whole picture must have turned too. Else a board on its side is a false find.
        """
        if before and not before.is_sideways and not _has_turned(_outline_of(image_bgr), self._outline):
            return None if found.is_sideways else found.facing(before)
        if found.is_sideways != (before is not None and before.is_sideways):
            self._margin = _IF_ON_ITS_SIDE if found.is_sideways else _IF_UNPROVEN
        lattice = found.facing(before) if before else found
        return lattice.half_turned() if self._discs_hang(image_bgr, lattice, _read(image_bgr, lattice)) else lattice

    def discs_went_over(self, image_bgr: Array, before: Cells, board: TrackedBoard) -> bool:
        """Whether the discs that have just gone, as all the picture changed, are there the other way up."""
        gone = board.cells.empty[teachers(before.disc)] > 0.5
        if gone.sum() < max(len(gone) / 2, _IF_UNPROVEN):
            return False
        return _lead_if_turned(image_bgr, board.lattice, board.cells) >= _IF_UNPROVEN

    def note_discs(self, image_bgr: Array, cells: Cells) -> None:
        """Remember which way up the picture is, once a disc stands in the bottom row and nobody fills the view."""
        if _holes(teachers(cells.disc))[-1].any() and _holes(cells.hidden).mean() < _MOST_HIDDEN:
            self._outline = _outline_of(image_bgr)

    def note_motion(self, moving: Array, t: float) -> None:
        """Follow the cells that have a disc on its way through them, until one has shown which way is down."""
        if self._margin < _IF_PROVEN:
            self._passing.append((t, moving.reshape(ROWS + 1, COLUMNS)))
            while self._passing[0][0] < t - _FALL_S:
                self._passing.popleft()
            holes = np.array([passing[1:] for _, passing in self._passing])
            self._falls = _longest_paths(holes)
            self._rises = _longest_paths(holes[:, ::-1])

    def is_upside_down(self, image_bgr: Array, board: TrackedBoard, t: float) -> bool:
        """Whether the discs say that the board is upside down. If so, the caller must turn it."""
        if self._passing and (_holes(teachers(board.cells.disc))[-1] & _went(self._falls, self._rises)).any():
            self._settle(_IF_PROVEN)
        if self._passing and self._first_disc_hangs(image_bgr, board, t):
            return True
        discs = _holes(board.cells.disc) > 0.5
        hanging = _holes(board.newly_filled(t))[0] & ~discs.all(axis=0)
        if not hanging.any() or t - self._looked_t < _LOOK_EVERY_S:
            return False
        self._looked_t = t
        return self._discs_hang(image_bgr, board.lattice, board.cells)

    def _first_disc_hangs(self, image_bgr: Array, board: TrackedBoard, t: float) -> bool:
        """Whether a first disc was seen to rise to the top row, or is there alone without having come from the rim."""
        discs = _holes(board.cells.disc) > 0.5
        top = _holes(board.newly_filled(t))[0] & ~discs[1:].all(axis=0)
        risen = top & _went(self._rises, self._falls)
        alone = top & (np.count_nonzero(discs) == 1)
        if not alone.any() or any((passing[0] & alone).any() for _, passing in self._passing):
            self._nothing_hung_t = t
        hanging = risen | (alone & (t - self._nothing_hung_t > _HANGS_S))
        if not hanging.any():
            return False
        if not (hanging[::-1] & _holes(teachers(_read(image_bgr, board.lattice.half_turned()).disc))[-1]).any():
            return False
        self._settle(_IF_PROVEN if risen.any() else self._margin)
        return True

    def _discs_hang(self, image_bgr: Array, lattice: Lattice, cells: Cells) -> bool:
        lead = _lead_if_turned(image_bgr, lattice, cells)
        hang = lead >= self._margin
        if hang or -lead >= self._margin:
            # Few cameras hang upside down. So a turn proves nothing, and the next disc to move may undo it.
            self._settle(_IF_PROVEN if -lead >= _IF_UNPROVEN else self._margin)
        return hang

    def _settle(self, margin: int) -> None:
        self._margin = margin
        self._passing.clear()
        self._rises = self._falls = np.zeros(COLUMNS, int)


def _outline_of(image_bgr: Array) -> Array:
    """Reduce the picture to a few blocks, which are the same whatever the light."""
    samples = cv2.resize(image_bgr, (8 * _OUTLINE_PX,) * 2, interpolation=cv2.INTER_NEAREST)
    blocks = cv2.resize(samples, (_OUTLINE_PX,) * 2, interpolation=cv2.INTER_AREA)
    return np.asarray(blocks - blocks.mean(axis=(0, 1)))


def _has_turned(outline: Array, earlier: Array) -> bool:
    as_it_was, *turned = (np.vdot(outline, np.rot90(earlier, quarters)) for quarters in range(4))
    return bool(max(turned) >= as_it_was)


def _went(along: Array, against: Array) -> Array:
    return np.asarray((along >= _LEAST_PASSED) & (along > against))


def _longest_paths(passing: Array) -> Array:
    """Count, for each column, the most holes that were passed in turn. `passing` is by picture, row and column."""
    longest = np.zeros((ROWS + 1, COLUMNS), int)
    for holes in passing[passing.any(axis=(1, 2))]:
        longest[1:] = np.maximum.accumulate(np.maximum(longest[1:], longest[:-1] + holes))
    return np.asarray(longest[-1])


def _lead_if_turned(image_bgr: Array, lattice: Lattice, cells: Cells) -> int:
    """Count how many more discs are at rest with the board the other way up.

    The board net expects discs to rest on one another, so each way up needs a reading of its own.
    """
    return _at_rest(_read(image_bgr, lattice.half_turned())) - _at_rest(cells)


def _read(image_bgr: Array, lattice: Lattice) -> Cells:
    return classify(extract_features(image_bgr, lattice.cell_axes))


def _holes(cells: Array) -> Array:
    return cells[HOLES].reshape(ROWS, COLUMNS)


def _at_rest(cells: Cells) -> int:
    """Count the discs stacked from the bottom, as far as the colours take turns: a shirt or the sky has only one."""
    stacked = np.logical_and.accumulate(_holes(teachers(cells.disc))[::-1])[::-1]
    discs = embeddings_of(cells)[HOLES][(stacked & ~stacked[0]).ravel()]  # a full column is so either way up
    seconds = int(Palette().fitted(discs).gaps(discs).argmin(axis=1).sum())
    return min(len(discs), 2 * min(seconds, len(discs) - seconds) + 1)
