"""A sketch is a cell in 4x4 blocks: cheap enough to take from every picture, and blind to the level of the light."""

from __future__ import annotations

import cv2
import numpy as np

from vision.arrays import COLUMNS, ROWS, Array
from vision.cells import CELLS
from vision.lattice import Lattice, places

_BLOCKS, _SAMPLES = 4, 3  # each block is the mean of 3x3 samples
THUMBNAIL_PX = 6  # each pixel is the mean of 2x2 of the same samples
# In log units and less its mean, a sketch is the same in sun and shade. The offset keeps noise in the dark small.
_LOG_LEVELS = np.log(np.arange(256, dtype=np.float32) + 24)
_WITHOUT_MEAN = np.kron(np.eye(_BLOCKS**2) - 1 / _BLOCKS**2, np.eye(3)).astype(np.float32)
# Out of 255. With no block brighter than this there is little but noise to read.
DARKEST_LEVEL = 24

_PLACES = np.column_stack([places(range(COLUMNS), range(-1, ROWS)).reshape(-1, 2), np.ones(CELLS)])
_PROBE_PITCHES = 0.1
_STEADY_PITCHES = 0.008
_MOST_STEPS = 4
# A shift is believed only if it explains this share of how the sketches changed.
_LEAST_EXPLAINED = 0.25


def _sample_places() -> Array:
    """Arranged so that one resize averages each block's samples."""
    blocks = places(*[(np.arange(_BLOCKS) + 0.5) / _BLOCKS - 0.5] * 2).reshape(1, -1, 1, 2)
    samples = places(*[(np.arange(_SAMPLES) - 1) / _SAMPLES / _BLOCKS] * 2)[:, None]
    return np.asarray(blocks + samples)


class Sketcher:
    """Sketches the cells of a lattice, and moves the lattice along when the picture shakes."""

    def __init__(self, lattice: Lattice) -> None:
        self.lattice = lattice
        self.too_dark = False
        round_centres_px = np.einsum("cij,ybxj->iycbx", lattice.cell_axes[..., :2], _sample_places())
        self._round_centres_px = round_centres_px.reshape(2, _SAMPLES, CELLS, -1).astype(np.float32, order="C")
        self._place()

    def sketch(self, image_bgr: Array) -> Array:
        return self._sketch(image_bgr, self._maps)

    def thumbnails(self, image_bgr: Array) -> Array:
        """All the cells in one small square-on picture."""
        map_x, map_y = self._square_on_maps
        samples = cv2.remap(image_bgr, map_x, map_y, cv2.INTER_LINEAR)
        return cv2.resize(samples, (COLUMNS * THUMBNAIL_PX, (ROWS + 1) * THUMBNAIL_PX), interpolation=cv2.INTER_AREA)

    def steady(self, image_bgr: Array, sketches: Array, wanted: Array) -> Array:
        """Move the lattice to where the cells look most like `wanted`, by Gauss-Newton, and sketch them there."""
        slopes = np.stack(
            [
                self._sketch(image_bgr, self._maps_at(probe / 2)) - self._sketch(image_bgr, self._maps_at(-probe / 2))
                for probe in _PROBE_PITCHES * np.eye(2)
            ],
            axis=1,
        )
        jacobians = (slopes[:, :, None] * _PLACES[:, None, :, None] / _PROBE_PITCHES).reshape(CELLS, 6, -1)
        normals = jacobians @ jacobians.transpose(0, 2, 1)
        affine, moved = np.zeros((2, 3)), sketches
        for _ in range(_MOST_STEPS):
            misfit = spread(wanted - moved)
            trust = 1 / (1 + (misfit / (np.median(misfit) + 1e-3)) ** 4)  # a cell that has really changed has none
            pulls = (jacobians @ (wanted - moved)[..., None])[..., 0]
            step = np.linalg.solve(np.tensordot(trust, normals, 1) + 1e-3 * np.eye(6), trust @ pulls).reshape(2, 3)
            if np.abs(_PLACES @ step.T).mean() < _STEADY_PITCHES:
                break
            affine += step
            moved = self._sketch(image_bgr, self._maps_at(_PLACES @ affine.T))
        if np.median(spread(wanted - moved)) >= (1 - _LEAST_EXPLAINED) * np.median(spread(wanted - sketches)):
            return sketches
        self.lattice = self.lattice.moved(affine)
        self._place()
        return moved

    def _place(self) -> None:
        self._maps = self._maps_at(np.zeros(2))
        by_cell = self._maps.reshape(2, _SAMPLES, ROWS + 1, COLUMNS, _BLOCKS, _BLOCKS, _SAMPLES)
        self._square_on_maps = by_cell.transpose(0, 2, 4, 1, 3, 5, 6).reshape(2, (ROWS + 1) * _BLOCKS * _SAMPLES, -1)

    def _maps_at(self, shifts: Array) -> Array:
        axes = self.lattice.cell_axes
        centres_px = axes[..., 2] + (axes[..., :2] @ shifts[..., None])[..., 0]
        return np.asarray(self._round_centres_px + centres_px.T[:, None, :, None].astype(np.float32, order="C"))

    def _sketch(self, image_bgr: Array, maps: Array) -> Array:
        blocks = self._blocks(image_bgr, maps)
        self.too_dark = bool(blocks.max() < DARKEST_LEVEL)
        return np.asarray(cv2.LUT(blocks, _LOG_LEVELS).reshape(CELLS, -1) @ _WITHOUT_MEAN)

    def _blocks(self, image_bgr: Array, maps: Array) -> Array:
        map_x, map_y = maps.reshape(2, _SAMPLES, -1)
        samples = cv2.remap(image_bgr, map_x, map_y, cv2.INTER_LINEAR)
        return cv2.resize(samples, (CELLS * _BLOCKS**2, 1), interpolation=cv2.INTER_AREA)


def spread(differences: Array) -> Array:
    """The root mean square of each row."""
    return np.asarray(np.sqrt(np.einsum("ij,ij->i", differences, differences) / differences.shape[1]))
