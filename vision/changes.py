"""Notices which cells have changed, from a few pixels each, so that the nets run only where they must."""

from __future__ import annotations

import cv2
import numpy as np

from vision.arrays import Array
from vision.cells import CELLS
from vision.lattice import Lattice, places

# A cell's sketch is 4x4 blocks, each the mean of 3x3 samples, in log units so that the light's level drops out.
_BLOCKS, _SAMPLES = 4, 3
_LOG_LEVELS = np.log(np.arange(256, dtype=np.float32) + 24)
_WITHOUT_MEAN = np.kron(np.eye(_BLOCKS**2) - 1 / _BLOCKS**2, np.eye(3)).astype(np.float32)

# Root mean square change of a sketch. Noise gives about 0.02, and a black disc before a dark hedge 0.15.
_CHANGED = 0.06
# A fainter change may still be a disc much like its backdrop, so it is read too, but less often.
_FAINT, _FAINT_EVERY_S = 0.03, 0.6
# A falling disc passes a hole in under 0.1 s. A cell that moves for longer is in leaf shadow or a shaking picture,
# and can't be waited for.
_RESTLESS_S, _RESTLESS_EVERY_S = 0.19, 0.12
# Out of 255. With no block brighter than this there is little but noise to read.
DARKEST_LEVEL = 24


def _sample_places() -> Array:
    """Arranged so that one resize averages each block's samples."""
    blocks = places(*[(np.arange(_BLOCKS) + 0.5) / _BLOCKS - 0.5] * 2).reshape(1, -1, 1, 2)
    samples = places(*[(np.arange(_SAMPLES) - 1) / _SAMPLES / _BLOCKS] * 2)[:, None]
    return np.asarray(blocks + samples)


class Changes:
    """Watches the cells of one lattice, starting from the picture in which all were read."""

    def __init__(self, lattice: Lattice, image_bgr: Array, t: float, *, restless: bool) -> None:
        axes = lattice.cell_axes
        samples_px = np.einsum("cij,ybxj->ycbxi", axes[..., :2], _sample_places()) + axes[:, None, None, :, 2]
        map_x, map_y = cv2.split(samples_px.reshape(_SAMPLES, -1, 2).astype(np.float32))
        self._maps = cv2.convertMaps(map_x, map_y, cv2.CV_16SC2, nninterpolation=True)
        self._t = t
        self._sketches = self._sketch(image_bgr)
        self._as_read = self._sketches.copy()
        self._read_t = np.full(CELLS, float(t))
        self._calm_t = np.full(CELLS, -np.inf if restless else t)  # when each was last still, or as it was read
        self.changed = np.zeros(CELLS, bool)
        self.due = np.zeros(CELLS, bool)  # to be read now
        self.passing = np.zeros(CELLS, bool)  # something is going by, so the last reading no longer holds

    @property
    def too_dark(self) -> bool:
        return self._brightest < DARKEST_LEVEL

    def look(self, image_bgr: Array, t: float) -> None:
        before, self._sketches, self._t = self._sketches, self._sketch(image_bgr), t
        change, age_s = _spread(self._sketches - self._as_read), t - self._read_t
        self.changed = change > _CHANGED
        still = _spread(self._sketches - before) < _CHANGED
        self._calm_t[still] = t
        restless = t - self._calm_t > _RESTLESS_S
        faint = (change > _FAINT) & (age_s > _FAINT_EVERY_S)
        self.due = (self.changed & (still | (restless & (age_s > _RESTLESS_EVERY_S)))) | (faint & still)
        self.passing = self.changed & ~still & ~restless

    def mark_read(self, cells: Array) -> None:
        self._as_read[cells], self._read_t[cells] = self._sketches[cells], self._t

    def _sketch(self, image_bgr: Array) -> Array:
        samples = cv2.remap(image_bgr, *self._maps, cv2.INTER_NEAREST)
        blocks = cv2.resize(samples, (CELLS * _BLOCKS**2, 1), interpolation=cv2.INTER_AREA)
        self._brightest = int(blocks.max())
        return np.asarray(cv2.LUT(blocks, _LOG_LEVELS).reshape(CELLS, -1) @ _WITHOUT_MEAN)


def _spread(differences: Array) -> Array:
    return np.asarray(np.sqrt(np.einsum("ij,ij->i", differences, differences) / differences.shape[1]))
