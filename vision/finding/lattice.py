"""The map from a board's (column, row) places to a picture's pixels. (0, 0) is the top left hole."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import COLUMNS, ROWS, Array
from vision.patches import cell_axes

_MIDDLE = np.array([COLUMNS - 1, ROWS - 1]) / 2
# Holds the lens's bend near zero unless many holes agree on it.
_BEND_STIFFNESS = 0.3
# No lens bends a hole this far from a plain perspective view, so such a hole has been given the wrong place.
_STRAY_PITCHES = 0.35


def places(columns: Array | range, rows: Array | range) -> Array:
    """Makes a grid of (column, row) places, indexed by row and column."""
    return np.stack(np.meshgrid(columns, rows), axis=-1).astype(float)


@dataclass(frozen=True, eq=False)
class Lattice:
    """Where a board's holes are in a picture: a perspective view, plus a cubic correction for the lens."""

    homography: Array
    bend_px: Array

    @classmethod
    def fit(cls, at: Array, centres_px: Array) -> Lattice | None:
        """Fits the lattice that puts the places `at` nearest to these centres.

        There is none if they are all in a line.
        """
        if len(at) < 6 or np.linalg.matrix_rank(at - at[0]) < 2:
            return None
        pitch_px = np.sqrt(centres_px.var(axis=0).sum() / at.var(axis=0).sum())
        homography, fits = cv2.findHomography(at.astype(float), centres_px, cv2.RANSAC, _STRAY_PITCHES * pitch_px)
        if homography is None:
            return None
        at, centres_px = at[fits.ravel() > 0], centres_px[fits.ravel() > 0]
        terms = _cubic_terms(at)
        normal = terms.T @ terms + _BEND_STIFFNESS * np.eye(terms.shape[1])
        return cls(homography, np.linalg.solve(normal, terms.T @ (centres_px - _perspective(homography, at))))

    @classmethod
    def through(cls, holes_px: Array) -> Lattice | None:
        """Fits a lattice to the centres of all the holes, which are by row and column."""
        return cls.fit(places(range(COLUMNS), range(ROWS)).reshape(-1, 2), holes_px.reshape(-1, 2))

    def project(self, at: Array) -> Array:
        return np.asarray(_perspective(self.homography, at) + _cubic_terms(at) @ self.bend_px)

    def scaled(self, factor: float) -> Lattice:
        """Gives the same lattice in a picture resized by `factor`."""
        shift = (factor - 1) / 2
        resize = np.array([[factor, 0, shift], [0, factor, shift], [0, 0, 1]])
        return Lattice(resize @ self.homography, self.bend_px * factor)

    def moved(self, affine: Array) -> Lattice:
        """Gives the lattice with each place shifted by `affine` times (column, row, 1), in pitches."""
        return Lattice(self.homography @ (np.eye(3) + np.vstack([affine, np.zeros(3)])), self.bend_px)

    def half_turned(self) -> Lattice:
        """Gives the lattice through the same holes, numbered from the opposite corner."""
        turn = np.array([[-1, 0, COLUMNS - 1], [0, -1, ROWS - 1], [0, 0, 1]])
        signs = _cubic_terms(np.zeros(2))  # at that corner, each odd term is -1 and each even one 1
        return Lattice(self.homography @ turn, self.bend_px * signs[:, None])

    def in_picture(self, affine: Array) -> Lattice:
        """Gives the same lattice in another picture, to whose pixels `affine` maps those of this one."""
        return Lattice(np.vstack([affine, (0, 0, 1)]) @ self.homography, self.bend_px @ affine[:, :2].T)

    def facing(self, other: Lattice) -> Lattice:
        """Gives this lattice, half turned if that brings it nearer to the way up that the other is."""
        return self if self._along_rows_px @ other._along_rows_px >= 0 else self.half_turned()

    @property
    def is_sideways(self) -> bool:
        right, down = np.abs(self._along_rows_px)
        return bool(down > right)

    @property
    def _along_rows_px(self) -> Array:
        return np.asarray(self.cell_axes[..., 0].mean(axis=0))

    @cached_property
    def holes_px(self) -> Array:
        return self.cell_axes[COLUMNS:, :, 2].reshape(ROWS, COLUMNS, 2)

    @cached_property
    def cell_axes(self) -> Array:
        """The axes of all 49 cells: first the rim, a row above the top holes, then row by row."""
        return cell_axes(self.project(places(range(COLUMNS), range(-1, ROWS)))).reshape(-1, 2, 3)

    @cached_property
    def pitch_px(self) -> float:
        return float(np.linalg.norm(self.cell_axes[..., :2], axis=1).mean())

    def gap(self, other: Lattice) -> float:
        """Gives how far apart the two lattices put a hole on average, in pitches."""
        return float(np.linalg.norm(self.holes_px - other.holes_px, axis=2).mean() / self.pitch_px)


def _perspective(homography: Array, at: Array) -> Array:
    seen = at @ homography[:, :2].T + homography[:, 2]
    return np.asarray(seen[..., :2] / np.maximum(seen[..., 2:], 1e-3))


def _cubic_terms(at: Array) -> Array:
    # Clipped, because a cubic runs wild beyond the holes that it was fitted to.
    x, y = np.moveaxis(np.clip((at - _MIDDLE) / _MIDDLE, -1.4, 1.4), -1, 0)
    xx = x * x
    yy = y * y
    return np.stack([np.ones_like(x), x, y, xx, x * y, yy, xx * x, xx * y, x * yy, yy * y], axis=-1)
