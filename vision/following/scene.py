"""A thumbnail of the whole picture, which tells a moved camera from a hidden board."""

from __future__ import annotations

import cv2
import numpy as np

from vision.arrays import Array
from vision.following.signatures import DARKEST_LEVEL

_SIZE = (48, 32)
# In log units, a block that differs by less than this shows the same thing.
_SAME = 0.08
# Of `colourfulness`. Compression leaves some colour in a grey picture, and a drab room has about 0.05.
GREY, COLOURFUL = 0.02, 0.04


def colourfulness(image_bgr: Array) -> float:
    """Measure how far the picture is from grey, for its brightness."""
    samples = cv2.resize(image_bgr, _SIZE, interpolation=cv2.INTER_NEAREST)
    return cv2.norm(samples[..., (1, 1, 1)], samples, cv2.NORM_L1 | cv2.NORM_RELATIVE)


class SceneThumbnail:
    def __init__(self, image_bgr: Array) -> None:
        self._size_px = image_bgr.shape[1::-1]
        samples = cv2.resize(image_bgr, (4 * _SIZE[0], 4 * _SIZE[1]), interpolation=cv2.INTER_NEAREST)
        self._blocks = cv2.resize(samples, _SIZE, interpolation=cv2.INTER_AREA)

    @property
    def too_dark(self) -> bool:
        return bool(np.mean(self._blocks > DARKEST_LEVEL) < 0.02)

    def likeness(self, other: SceneThumbnail, at_px: Array | None = None) -> float:
        """Give the share of the picture, or of these points in it, that is as in `other` but for the light."""
        change = np.log((self._blocks + 24.0) / (other._blocks + 24.0))
        same = np.abs(change - np.median(change, axis=(0, 1))).max(axis=2) < _SAME
        if at_px is not None:
            x, y = np.clip(at_px.reshape(-1, 2) / self._size_px * _SIZE, 0, np.subtract(_SIZE, 1)).astype(int).T
            same = same[y, x]
        return float(same.mean())
