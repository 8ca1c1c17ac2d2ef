"""Runs the film net, which keeps each cell's past, and says what it makes of each new glimpse."""

from __future__ import annotations

from typing import NamedTuple

import cv2
import numpy as np

from vision.arrays import COLUMNS, ROWS, Array
from vision.following.glimpse import READING_LENGTH, Glimpse
from vision.following.signatures import THUMBNAIL_PX
from vision.nets import film_net
from vision.reading.cells import CELLS_WITH_RIM, EMBEDDING_SIZE

CELL_VALUES = 3 * THUMBNAIL_PX**2
GAP_S, NOTES = READING_LENGTH + 1, READING_LENGTH + 7  # the column of the notes that has the time step; their number
STATE_SIZE = 524  # for each cell. It is all zeros before the first glimpse.
_SHORTEST_GAP_S, _LONGEST_GAP_S = 0.03, 30.0
# In log units a shadow is a shift. The offset keeps noise in the dark small, and mid grey is about 0.
_LOG_LEVELS = np.log(np.arange(256, dtype=np.float32) + 10) - 4.5
# Each cell's pixels in turn, a quarter of it at a time.
_ORDER = (
    np.arange(CELLS_WITH_RIM * THUMBNAIL_PX**2)
    .reshape(ROWS + 1, 2, THUMBNAIL_PX // 2, COLUMNS, 2, THUMBNAIL_PX // 2)
    .transpose(0, 3, 1, 4, 2, 5)
    .ravel()
)


class Beliefs(NamedTuple):
    """What the film net makes of each cell, from all that it has seen. The first three are log odds."""

    disc: Array  # one is at rest there
    moving: Array  # one is on its way through
    covered: Array  # the cell can't be seen
    embeddings: Array  # discs of one colour lie close together in this space
    colours_bgr: Array  # as under white light

    @classmethod
    def of(cls, answers: Array) -> Beliefs:
        """Name the columns of the net's answer."""
        disc, moving, covered = answers[:, :3].T
        return cls(disc, moving, covered, answers[:, 3 : 3 + EMBEDDING_SIZE], np.clip(answers[:, -3:] * 255, 0, 255))


class Memory:
    """The film net's state, which is all that it remembers of a film."""

    def __init__(self) -> None:
        self._state = np.zeros((CELLS_WITH_RIM, STATE_SIZE), np.float32)
        self._t = -np.inf

    def take_in(self, glimpse: Glimpse, t: float, *, damaged: bool) -> Beliefs:
        gap_s = t - self._t
        self._t = t
        levels, light = levels_of(glimpse.thumbnails)
        notes = notes_of(glimpse, light, gap_s, damaged=damaged)
        answers, self._state = film_net.step(levels=levels, notes=notes, state=self._state)
        return Beliefs.of(answers)


def levels_of(thumbnails: Array) -> tuple[Array, Array]:
    """Give a row of log levels for each cell, less each channel's mean so that the light drops out, and those means."""
    levels = cv2.LUT(thumbnails.reshape(-1, 3).take(_ORDER, axis=0), _LOG_LEVELS).reshape(CELLS_WITH_RIM, -1, 3)
    light = cv2.mean(levels)
    return cv2.subtract(levels, np.array(light)).reshape(CELLS_WITH_RIM, CELL_VALUES), np.array(light[:3])


def notes_of(glimpse: Glimpse, light: Array, gap_s: float, *, damaged: bool) -> Array:
    """Give a row for each cell, with all else that the net is told. `gap_s` is infinite for the first glimpse."""
    notes = np.empty((CELLS_WITH_RIM, NOTES), np.float32)
    notes[:, :READING_LENGTH] = glimpse.readings
    notes[:, READING_LENGTH] = glimpse.amounts
    notes[:, GAP_S:] = (min(max(gap_s, _SHORTEST_GAP_S), _LONGEST_GAP_S), gap_s == np.inf, damaged, *light)
    return notes
