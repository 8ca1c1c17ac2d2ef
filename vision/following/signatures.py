"""A signature is a cell in 4x4 blocks: cheap enough to take from every picture, and blind to the level of the light."""

from __future__ import annotations

import cv2
import numpy as np

from vision.arrays import COLUMNS, ROWS, Array
from vision.finding.lattice import Lattice, places
from vision.reading.cells import CELLS_WITH_RIM

_BLOCKS, _SAMPLES = 4, 4  # each block is the mean of 4x4 samples
THUMBNAIL_PX = 8  # each pixel is the mean of 2x2 of the same samples
# In log units and less its mean, a signature is the same in sun and shade. The offset keeps noise in the dark small.
_LOG_LEVELS = np.log(np.arange(256, dtype=np.float32) + 24)
_WITHOUT_MEAN = np.kron(np.eye(_BLOCKS**2) - 1 / _BLOCKS**2, np.eye(3)).astype(np.float32)
# Out of 255. With no block brighter than this there is little but noise to read.
DARKEST_LEVEL = 24

_PLACES = np.column_stack([places(range(COLUMNS), range(-1, ROWS)).reshape(-1, 2), np.ones(CELLS_WITH_RIM)])
_PROBE_PITCHES, _PROBE_EVERY_S = 0.1, 0.5
_STEADY_PITCHES = 0.008
_MOST_STEPS = 4
# A shift is believed only if it explains this share of how the signatures changed.
_LEAST_EXPLAINED = 0.25


_SIDE = _BLOCKS * _SAMPLES
_SAMPLE_PLACES = places(*[(np.arange(_SIDE) + 0.5) / _SIDE - 0.5] * 2)


class CellSampler:
    """Samples the cells of a lattice, and moves the lattice along when the picture shakes."""

    def __init__(self, lattice: Lattice) -> None:
        self.lattice = lattice
        self.too_dark = False
        axes = lattice.cell_axes[..., :2].reshape(ROWS + 1, COLUMNS, 2, 2)
        self._round_centres_px = np.einsum("rcij,yxj->irycx", axes, _SAMPLE_PLACES).astype(np.float32, order="C")
        self._maps = self._maps_at(np.zeros(2))
        self._samples = np.empty(0)
        self._probed_t = -np.inf
        self._jacobians = np.empty(0)
        self._normals = np.empty(0)

    def signatures_of(self, image_bgr: Array) -> Array:
        self._samples = _sampled(image_bgr, self._maps)
        return self._signatures_from(self._samples)

    def thumbnails(self) -> Array:
        """Give all the cells of the last picture that was sampled, in one small square-on picture."""
        return _halved(self._samples)

    def steady(self, image_bgr: Array, signatures: Array, wanted: Array, t: float) -> Array:
        """Move the lattice to where the cells look most like `wanted`, by Gauss-Newton, and sample them there."""
        if t - self._probed_t > _PROBE_EVERY_S:
            self._probe(image_bgr, t)
        affine = np.zeros((2, 3))
        gaps = wanted - signatures
        misfit = rms(gaps)
        first_misfit = usual_misfit = _middle(misfit)
        for _ in range(_MOST_STEPS):
            trust = 1 / (1 + (misfit / (usual_misfit + 1e-3)) ** 4)  # a cell that has really changed has none
            pulls = (self._jacobians @ gaps[..., None])[..., 0]
            normal = (trust @ self._normals).reshape(6, 6) + 1e-3 * np.eye(6)
            step = np.linalg.solve(normal, trust @ pulls).reshape(2, 3)
            if np.abs(_PLACES @ step.T).mean() < _STEADY_PITCHES:
                break
            affine += step
            gaps = wanted - self._signatures_at(image_bgr, _PLACES @ affine.T)
            misfit = rms(gaps)
            usual_misfit = _middle(misfit)
            if usual_misfit >= first_misfit:
                break
        if usual_misfit >= (1 - _LEAST_EXPLAINED) * first_misfit:
            return signatures
        self.lattice = self.lattice.moved(affine)
        self._maps = self._maps_at(np.zeros(2))
        return self.signatures_of(image_bgr)

    def _probe(self, image_bgr: Array, t: float) -> None:
        """Measure how the signatures change as the lattice moves."""
        slopes = np.stack(
            [
                self._signatures_at(image_bgr, probe / 2) - self._signatures_at(image_bgr, -probe / 2)
                for probe in _PROBE_PITCHES * np.eye(2)
            ],
            axis=1,
        )
        jacobians = (slopes[:, :, None] * _PLACES[:, None, :, None] / _PROBE_PITCHES).reshape(CELLS_WITH_RIM, 6, -1)
        self._probed_t = t
        self._jacobians = jacobians
        self._normals = (jacobians @ jacobians.transpose(0, 2, 1)).reshape(CELLS_WITH_RIM, -1)

    def _maps_at(self, shifts: Array) -> Array:
        axes = self.lattice.cell_axes
        centres_px = (axes[..., 2] + (axes[..., :2] @ shifts[..., None])[..., 0]).T.astype(np.float32, order="C")
        maps = self._round_centres_px + centres_px.reshape(2, ROWS + 1, 1, COLUMNS, 1)
        return np.asarray(maps.reshape(2, (ROWS + 1) * _SIDE, -1))

    def _signatures_at(self, image_bgr: Array, shifts: Array) -> Array:
        return self._signatures_from(_sampled(image_bgr, self._maps_at(shifts)))

    def _signatures_from(self, samples: Array) -> Array:
        blocks = _halved(_halved(samples))
        self.too_dark = bool(blocks.max() < DARKEST_LEVEL)
        levels = cv2.LUT(blocks, _LOG_LEVELS).reshape(ROWS + 1, _BLOCKS, COLUMNS, -1)
        return np.asarray(levels.transpose(0, 2, 1, 3).reshape(CELLS_WITH_RIM, -1) @ _WITHOUT_MEAN)


def _sampled(image_bgr: Array, maps: Array) -> Array:
    return np.asarray(cv2.remap(image_bgr, maps[0], maps[1], cv2.INTER_LINEAR))


def _halved(samples: Array) -> Array:
    """Average each 2x2 pixels, for which OpenCV has much faster code than for any other ratio."""
    return cv2.resize(samples, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def _middle(values: Array) -> float:
    """Give the median of an odd number of values, at a tenth of the cost of NumPy's."""
    return float(np.sort(values)[len(values) // 2])


def rms(differences: Array) -> Array:
    """Give the root mean square of each row."""
    return np.asarray(np.sqrt(np.einsum("ij,ij->i", differences, differences) / differences.shape[1]))
