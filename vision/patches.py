"""Cuts a small square-on picture of each cell out of a photo."""

from __future__ import annotations

import math

import cv2
import numpy as np

from vision.arrays import Array

# A patch shows the hole and the material round it, which tells of the light and of anything in front.
PATCH_PX = 32
PATCH_PX_PER_PITCH = 24
# Sampling skips detail once the photo is this much finer than the patch, so it is then averaged down.
_ALIASING_RATIO = 1.6


def cell_axes(centres_px: Array) -> Array:
    """Give each cell's map from (columns, rows, 1) to pixels, as a 2x3 matrix, from a grid of their centres."""
    down, across = np.gradient(centres_px, axis=(0, 1))
    return np.stack([across, down, centres_px], axis=-1)


def cut_patches(image_bgr: Array, axes: Array) -> Array:
    """Cut one patch for each of `axes`, as the cell net takes them: (cells, 3, height, width), from 0 to 1."""
    pitch_px = float(np.linalg.norm(axes[..., :2], axis=-2).mean())
    oversample = math.ceil(pitch_px / PATCH_PX_PER_PITCH / _ALIASING_RATIO)
    side = PATCH_PX * oversample
    step = 1 / (PATCH_PX_PER_PITCH * oversample)
    corner = -step * (side - 1) / 2
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    strip = np.concatenate(
        [
            cv2.warpAffine(image_bgr, warp, (side, side), flags=flags, borderMode=cv2.BORDER_REPLICATE)
            for warp in axes @ np.array([[step, 0, corner], [0, step, corner], [0, 0, 1]])
        ]
    )
    if oversample > 1:
        strip = cv2.resize(strip, (PATCH_PX, PATCH_PX * len(axes)), interpolation=cv2.INTER_AREA)
    patches = strip.reshape(-1, PATCH_PX, PATCH_PX, 3).transpose(0, 3, 1, 2)
    return np.asarray(patches, np.float32, order="C") / np.float32(255)
