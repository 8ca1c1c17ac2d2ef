"""Measures a view, and sets the limits within which it is a good one."""

from __future__ import annotations

import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import ArrayLike

from vision import Content, Frame, Observation
from vision.arrays import COLUMNS, ROWS, Array
from vision.patches import cell_axes

# Each limit leaves a margin before the one at which reading starts to fail.
LEAST_PITCH_PX = 16
MOST_DEGREES = 42
LEAST_LEVEL = 50
MOST_GLARE = 0.1
LEAST_COLOUR_GAP = 28
_BURNT_OUT, _LIT_AGAIN = 250, 65
_DUSK_LOOK_EVERY_S = 2.0
# Sets differ: rows lie this far apart, in column pitches, or somewhere between.
_ROW_PITCHES = (0.8, 1.0)
_LEAST_DISCS_FOR_TWO_COLOURS = 4
_LEAST_HIDDEN = 2  # holes of a column


@dataclass(frozen=True)
class Measures:
    pitch_px: float  # from one hole to the next
    off_axis_deg: float  # at least
    level: float  # of the bright parts of the board and its discs, out of 255
    glare: float  # the share of the board's material that is burnt out
    colour_gap: float | None  # CIE76; None until both colours have shown
    hidden_side: str | None = None  # "left" or "right" in the picture, if something hides that outer column

    @classmethod
    def of(cls, image_bgr: Array, observation: Observation) -> Measures | None:
        if (holes_px := observation.holes_px) is None:
            return None
        across, down = np.linalg.norm(cell_axes(holes_px)[..., :2], axis=2).mean(axis=(0, 1)).tolist()
        squeeze = min(1, across / down * _ROW_PITCHES[1], down / across / _ROW_PITCHES[0])
        between = _between_holes(image_bgr, holes_px)
        return cls(
            pitch_px=round(min(across, down), 1),
            off_axis_deg=round(math.degrees(math.acos(squeeze))),
            level=_level(image_bgr, holes_px),
            glare=round(float(np.mean(between.min(axis=1) >= _BURNT_OUT)), 2),
            colour_gap=_colour_gap(observation),
            hidden_side=hidden_side(observation),
        )


class Dusk:
    """Notices in play that the light has become poor, well before it is too dark to read by."""

    def __init__(self) -> None:
        self.has_come = False
        self._looked_t = -math.inf

    def note(self, frame: Frame, observation: Observation) -> None:
        if frame.image_bgr is not None and frame.t - self._looked_t > _DUSK_LOOK_EVERY_S:
            self._looked_t = frame.t
            if observation.holes_px is not None:
                level = _level(frame.image_bgr, observation.holes_px)
                self.has_come = level < (_LIT_AGAIN if self.has_come else LEAST_LEVEL)


def hidden_side(observation: Observation) -> str | None:
    """Gives the side whose outer column is hidden in part, while the middle of the board is not."""
    hidden = np.count_nonzero(observation.chances[1:, :, Content.HIDDEN] > 0.5, axis=0)
    left, middle, right = hidden[[0, COLUMNS // 2, -1]]
    if middle or max(left, right) < _LEAST_HIDDEN:
        return None
    return "left" if left > right else "right"


def _level(image_bgr: Array, holes_px: Array) -> int:
    """Measure how bright the bright parts of the board and its discs are, out of 255."""
    pixels = np.vstack([_between_holes(image_bgr, holes_px), _pixels(image_bgr, holes_px)])
    return round(float(np.percentile(pixels.max(axis=1), 80)))


def _between_holes(image_bgr: Array, holes_px: Array) -> Array:
    return _pixels(image_bgr, (holes_px[1:, 1:] + holes_px[:-1, :-1]) / 2)


def _pixels(image_bgr: Array, points_px: Array) -> Array:
    x, y = points_px.astype(np.float32).transpose(2, 0, 1).copy()
    return cv2.remap(image_bgr, x, y, cv2.INTER_LINEAR).reshape(-1, 3)


def _colour_gap(observation: Observation) -> float | None:
    seen = [colour.rgb for colour in observation.colours if colour]
    if len(seen) < 2:
        cells = "".join(observation.grid)
        discs = COLUMNS * ROWS - cells.count(".") - cells.count("?")
        return 0 if discs >= _LEAST_DISCS_FOR_TWO_COLOURS else None
    return round(float(cie76(*seen)))


def cie76(first_rgb: ArrayLike, second_rgb: ArrayLike) -> Array:
    """Measures how unlike two colours look. Either may be many."""
    return np.asarray(np.linalg.norm(_lab(first_rgb) - _lab(second_rgb), axis=-1))


def _lab(rgb: ArrayLike) -> Array:
    colours = np.asarray(rgb, np.float32) / 255
    return cv2.cvtColor(colours.reshape(1, -1, 3), cv2.COLOR_RGB2Lab).reshape(colours.shape)
