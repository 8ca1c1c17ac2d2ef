"""Compares every cell with its own past, in every picture."""

from __future__ import annotations

from typing import NamedTuple

import cv2
import numpy as np

from vision.arrays import Array
from vision.nets import change_net

# In log units a shadow is a shift. The offset keeps noise in the dark small.
_LOG_LEVELS = np.log(np.arange(256, dtype=np.float32) + 10)
_DIFFERENCE_GAIN = 3


class Comparison(NamedTuple):
    """Log odds for each cell."""

    changed: Array  # it holds something else than in its reference
    moving: Array  # a disc is on its way through it
    covered: Array  # something is in front of it


def compare(now: Array, before: Array, reference: Array) -> Comparison:
    """From the cells' thumbnails: in this picture, in the last, and as each was when it had last settled."""
    return Comparison(*change_net(net_input(now, before, reference)[None]).reshape(len(Comparison._fields), -1))


def net_input(now: Array, before: Array, reference: Array) -> Array:
    """Nine planes, each less its mean, so that exposure and white balance drop out."""
    levels = cv2.LUT(np.concatenate([each.transpose(2, 0, 1) for each in (now, before, reference)]), _LOG_LEVELS)
    pictures = levels.reshape(3, 3, *now.shape[:2])
    pictures[1:] = _DIFFERENCE_GAIN * (pictures[0] - pictures[1:])
    return np.asarray(levels - levels.mean(axis=(1, 2), keepdims=True))
