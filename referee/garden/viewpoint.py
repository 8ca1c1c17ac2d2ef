"""Where the camera stands.

The world is measured in pitches from the centre of the top left hole: x along the row, y down, z through the board.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import ArrayLike

from vision.arrays import Array

BOARD_CENTRE = (3.0, 2.4, 0.0)


@dataclass(frozen=True)
class Viewpoint:
    size_px: tuple[int, int]  # width, height
    centre_px: tuple[float, float]  # where the board's centre appears
    pitch_px: float
    distance: float = 25
    yaw_deg: float = 0
    down_deg: float = 0
    roll_deg: float = 0

    @cached_property
    def _rotation(self) -> Array:
        roll, down, yaw = (
            cv2.Rodrigues(np.radians(axis))[0]
            for axis in ([0, 0, self.roll_deg], [self.down_deg, 0, 0], [0, self.yaw_deg, 0])
        )
        return np.asarray(roll @ down @ yaw)

    @cached_property
    def eye(self) -> Array:
        return np.asarray(BOARD_CENTRE - self.distance * self._rotation[2])

    @cached_property
    def projection(self) -> Array:
        focal = self.pitch_px * self.distance
        lens = np.array([[focal, 0, self.centre_px[0]], [0, focal, self.centre_px[1]], [0, 0, 1]])
        return np.asarray(lens @ np.column_stack([self._rotation, -self._rotation @ self.eye]))

    def project(self, points: ArrayLike) -> Array:
        seen = np.asarray(points, float) @ self.projection[:, :3].T + self.projection[:, 3]
        return np.asarray(seen[..., :2] / np.maximum(seen[..., 2:], 1))

    def spread(self, depth: float) -> float:
        """Gives how much a line of sight has spread from the eye at this depth, against the board's face."""
        return float(1 - depth / self.eye[2])
