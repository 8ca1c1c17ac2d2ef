"""Compares every cell with its own past, in every picture."""

from __future__ import annotations

from typing import NamedTuple

import cv2
import numpy as np

from vision.arrays import Array
from vision.nets import change_net

# In log units a shadow is a shift. The offset keeps noise in the dark small.
_LOG_LEVELS = np.log(np.arange(256, dtype=np.float32) + 10)
_LEAST_NOISE = 0.01


class Comparison(NamedTuple):
    """Log odds for each cell."""

    changed: Array  # it holds something else than in its reference
    moving: Array  # a disc is on its way through it
    covered: Array  # something is in front of it


def compare(now: Array, before: Array, reference: Array) -> Comparison:
    """From the cells' thumbnails: in this picture, in the last, and as each was when it had last settled."""
    return Comparison(*change_net(net_input(now, before, reference)[None]).reshape(len(Comparison._fields), -1))


def net_input(now: Array, before: Array, reference: Array) -> Array:
    """The picture and its two differences, each less its mean, so that exposure and white balance drop out.

    A difference is measured against its usual size in that picture, so that a faint one shows in a calm garden.
    """
    stacked = np.stack([now, before, reference]).transpose(0, 3, 1, 2).reshape(9, -1)
    levels: Array = cv2.LUT(stacked, _LOG_LEVELS)
    levels -= cv2.reduce(levels, 1, cv2.REDUCE_AVG)
    pictures = levels.reshape(3, -1)
    differences = pictures[0] - pictures[1:]
    differences /= cv2.reduce(np.abs(differences), 1, cv2.REDUCE_AVG) + _LEAST_NOISE
    pictures[1:] = differences / np.sqrt(np.abs(differences) + 2)
    return levels.reshape(9, *now.shape[:2])
