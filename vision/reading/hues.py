"""Measures the hue of a photo's discs.

The board net tells how bright and strong a colour would be in white light, but leans to red and yellow, the commonest.
"""

from __future__ import annotations

import colorsys

import cv2
import numpy as np

from vision.arrays import Array
from vision.colours import Rgb

_MIDDLE = np.s_[9:-9]  # of a patch, which leaves out most of the board
_REACH_DEG = 45  # a pixel whose hue is further from the net's is board, backdrop or sticker
_LEAST_SATURATION = 0.5  # the hue of a paler disc is mostly the light's


def with_measured_hue(rgb: Rgb, patches: Array) -> Rgb:
    """Give the colour with the hue of `patches`, the cells that hold its discs. The most vivid pixels count most."""
    hue, saturation, value = colorsys.rgb_to_hsv(*np.divide(rgb, 255))
    if saturation < _LEAST_SATURATION or not len(patches):
        return rgb
    pixels = patches[..., _MIDDLE, _MIDDLE].transpose(0, 2, 3, 1).reshape(1, -1, 3).copy()
    hues_deg, saturations, values = cv2.cvtColor(pixels, cv2.COLOR_BGR2HSV)[0].T
    turns_deg = (hues_deg - 360 * hue + 180) % 360 - 180
    weights = (saturations * values) ** 2 * (abs(turns_deg) < _REACH_DEG)
    hue += turns_deg @ weights / (weights.sum() + 1e-6) / 360
    red, green, blue = (round(255 * float(level)) for level in colorsys.hsv_to_rgb(hue % 1, saturation, value))
    return red, green, blue
