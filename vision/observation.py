"""The one value that leaves this package: what a camera saw of the board at one moment."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum, IntEnum, auto

import numpy as np

from vision.arrays import COLUMNS, ROWS, Array
from vision.colours import Colour
from vision.evidence import Evidence

# Below this a cell is shown as `?`.
SURE = 0.7


class Content(IntEnum):
    """What a cell may hold. It indexes the last axis of an observation's chances."""

    EMPTY = 0
    A = 1
    B = 2
    HIDDEN = 3


SYMBOLS = ".AB?"


class Sight(Enum):
    """Whether the board shows, or else why not. `FRAME` here is the board: these names are public, and stay."""

    FRAME = auto()
    NO_FRAME = auto()
    TOO_DARK = auto()
    NO_PICTURE = auto()


def _all_hidden() -> Array:
    return np.tile(np.eye(len(Content))[Content.HIDDEN], (ROWS + 1, COLUMNS, 1))


@dataclass(frozen=True, eq=False)
class Observation:
    t: float
    sight: Sight
    # The chance of each Content, by row and column as the camera sees them. Row 0 is the rim above the top holes.
    chances: Array = field(default_factory=_all_hidden)
    colours: tuple[Colour | None, Colour | None] = (None, None)
    holes_px: Array | None = None
    # A photo: nothing in it is on its way somewhere, and no second look will follow.
    settled: bool = False
    off_guide: bool = False  # the board is not where the calibration says
    next_look_t: float = 0  # while nothing moves, pictures before this time are not worth decoding
    evidence: Evidence | None = None  # what the judge goes by; None while the board can't be read

    def __post_init__(self) -> None:
        if self.chances.shape != (ROWS + 1, COLUMNS, len(Content)):
            raise ValueError(f"chances must be 7 rows by 7 columns by 4 contents, not {self.chances.shape}")

    @property
    def confidence(self) -> Array:
        """For each hole, the chance of the likeliest of empty, A and B."""
        return np.asarray(self.chances[1:, :, : Content.HIDDEN].max(axis=2))

    @property
    def grid(self) -> list[str]:
        """The rows from the top: `.` empty, `A` and `B` discs, `?` hidden or unsure."""
        contents = np.where(self.confidence >= SURE, self.chances[1:].argmax(axis=2), Content.HIDDEN)
        return ["".join([SYMBOLS[content] for content in row]) for row in contents.tolist()]
