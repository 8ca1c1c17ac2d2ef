"""Light that falls on the whole scene, and what a camera makes of it."""

from __future__ import annotations

import cv2
import numpy as np
from numpy.typing import ArrayLike

from referee.garden.paint import Bgr, Rng, noise, planes, to_picture
from vision.arrays import Array


def dapple(rng: Rng, shape: tuple[int, ...], grain_px: float, depth: float) -> Array:
    """Gives the gain under leaves: patches of shade that take `depth` of the light."""
    return np.asarray(1 - depth * np.clip(0.5 + noise(rng, shape, grain_px) * rng.uniform(0.7, 4), 0, 1), np.float32)


def cast_shadow(covered: Array, pitch_px: float) -> Array:
    """Gives the gain where the things in this mask throw their shadow, below them and to one side."""
    shadow = cv2.blur(
        np.roll(covered, (round(1.3 * pitch_px), round(pitch_px / 2)), (0, 1)), (round(pitch_px / 3),) * 2
    )
    return np.asarray(1 - cv2.subtract(shadow, covered) * np.float32(0.45 / 255))


def glow(shape: tuple[int, ...], centre_px: ArrayLike, radius_px: float, colour: Bgr) -> Array:
    """Paints a soft spot to add to a picture: the sun's glare, or a lamp's spill."""
    x, y = np.asarray(centre_px).tolist()
    across = np.exp(-(((np.arange(shape[1], dtype=np.float32) - x) / radius_px) ** 2))
    down = np.exp(-(((np.arange(shape[0], dtype=np.float32) - y) / radius_px) ** 2))
    return to_picture(planes(colour) * np.outer(down, across))


def expose(picture: Array, gains_bgr: Array, gamma: float = 1, veil: float = 0) -> Array:
    """Applies exposure, white balance and a tone curve. `veil` is the grey that flare lifts black to."""
    levels = np.linspace(0, 1, 256)[:, None] * gains_bgr
    table = veil + (255 - veil) * np.clip(levels, 0, 1) ** gamma
    return cv2.LUT(picture, table.round().astype(np.uint8)[None])


def sensor_noise(rng: Rng, shape: tuple[int, ...], deviation: float) -> Array:
    """Makes signed noise to add to a picture: mostly in brightness, with coarser blotches of colour."""
    grey = rng.standard_normal(shape[:2], np.float32)
    return cv2.merge([(deviation * (grey + 0.5 * noise(rng, shape, 2.5))).astype(np.int8) for _ in range(3)])
