"""The picture that ends a rehearsal."""

from __future__ import annotations

import cv2
import numpy as np

from vision.arrays import Array
from vision.patches import cell_axes

_WIDTH_PX = 900
_BORDER = 1.5  # round the outer holes' centres, in pitches
_RADIUS = 0.43  # in pitches
_BLACK, _WHITE, _AMBER = (0, 0, 0), (255, 255, 255), (0, 170, 255)


def draw_weak_holes(image_bgr: Array, holes_px: Array, weak: Array) -> Array:
    """Draws the board and a little round it.

    A weak hole has a thick ring and a cross, so that no colour need be told.
    """
    pitches_px = np.linalg.norm(cell_axes(holes_px)[..., :2], axis=2).min(axis=2)
    border_px = _BORDER * pitches_px.max()
    size_px = image_bgr.shape[1::-1]
    left, top = (holes_px.min(axis=(0, 1)) - border_px).clip(0).astype(int).tolist()
    right, bottom = np.minimum(holes_px.max(axis=(0, 1)) + border_px, size_px).astype(int).tolist()
    scale = _WIDTH_PX / (right - left)
    picture = cv2.resize(image_bgr[top:bottom, left:right], None, fx=scale, fy=scale)
    centres_px = ((holes_px + 0.5 - (left, top)) * scale).astype(int).reshape(-1, 2).tolist()
    for centre, pitch_px, is_weak in zip(centres_px, scale * pitches_px.ravel(), weak.ravel(), strict=True):
        radius = round(_RADIUS * pitch_px)
        weight = max(1, round(pitch_px / (14 if is_weak else 70)))
        for ink, thickness in ((_BLACK, weight + 2), (_AMBER if is_weak else _WHITE, weight)):
            cv2.circle(picture, centre, radius, ink, thickness, cv2.LINE_AA)
            if is_weak:
                cv2.drawMarker(picture, centre, ink, cv2.MARKER_TILTED_CROSS, radius // 2, thickness, cv2.LINE_AA)
    return picture
