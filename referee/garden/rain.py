"""Drops on the lens. They are far out of focus, so each smears a patch of the picture."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

import cv2
import numpy as np

from vision.arrays import Array


class Drop(NamedTuple):
    centre_px: tuple[float, float]
    radius_px: float
    blur: float = 0.5  # in radii
    glow: float = 15  # out of 255: light from the sky that it scatters


def through_drops(picture: Array, drops: Iterable[Drop]) -> Array:
    picture = picture.copy()
    for (x, y), radius_px, blur, glow in drops:
        left, top = (max(0, round(middle - 3 * radius_px)) for middle in (x, y))
        patch = picture[top : round(y + 3 * radius_px), left : round(x + 3 * radius_px)]
        rows, columns = np.indices(patch.shape[:2])
        wet = np.clip(3.5 - 3 * np.hypot(columns + left - x, rows + top - y) / radius_px, 0, 1)[..., None]
        smeared = cv2.GaussianBlur(patch.astype(np.float32), (0, 0), blur * radius_px) + glow
        patch[:] = np.clip(wet * smeared + (1 - wet) * patch, 0, 255)
    return picture
