"""What a rehearsal has found wrong with a set-up, as values that can be stored."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from calibration.measures import Measures, cie76
from referee.rehearsal.conditions import Conditions
from referee.rehearsal.steps import RehearsalSteps
from referee.sheet.lineup import Colours
from vision import Sight
from vision.arrays import COLUMNS, ROWS, Array
from vision.colours import TYPICAL

Edge = Literal["bottom", "top", "left", "right"]
SheetColour = Literal["white", "black", "blue"]

LEAST_PICTURES_PER_S = 4  # with fewer, a disc can fall the whole way between two
MOST_LOST = 0.1  # of the time
# Past these, a condition is worth putting right if the margin is poor.
MOST_HIDDEN = 0.3  # of the drops. One of two players who drops from in front hides half.
SHAKY, PATCHY, DIM = 0.04, 0.04, 100
OFTEN = 0.2  # a backdrop that has a disc's colour for this share of the time is named
_SHEETS: tuple[SheetColour, ...] = ("white", "black", "blue")


@dataclass(frozen=True)
class Band:
    """So many rows or columns, counted from one edge of the board."""

    edge: Edge
    depth: int

    @classmethod
    def around(cls, holes: Array) -> Band:
        """Gives the narrowest band that has all these holes in it."""
        rows, columns = np.nonzero(holes)
        bands = (
            cls("bottom", int(ROWS - rows.min())),
            cls("top", int(rows.max() + 1)),
            cls("left", int(columns.max() + 1)),
            cls("right", int(COLUMNS - columns.min())),
        )
        return min(bands, key=lambda band: band.depth)


@dataclass(frozen=True)
class PoorBackdrop:
    behind: Band
    disc: str | None  # the name of the colour that it hides, if it hides only one
    sheet: SheetColour  # the one to hang there


@dataclass(frozen=True)
class Troubles:
    """What is wrong with a set-up. Each is False or None if it was not found. The view is as measured, good or bad."""

    view: Measures | None = None
    has_one_colour: bool = False
    few_pictures_per_s: float | None = None
    is_too_dark: bool = False
    hidden_holes: Band | None = None
    # These are looked for only where holes may be misread.
    backdrop: PoorBackdrop | None = None
    has_patchy_light: bool = False
    is_shaky: bool = False
    hidden_drops: float | None = None  # their share
    is_dim: bool = False

    @classmethod
    def of(cls, conditions: Conditions, steps: RehearsalSteps) -> Troubles:
        """Finds the troubles that make a set-up risky, however sure the nets were."""
        rate, hidden = conditions.pictures_per_s, conditions.hidden_holes
        return cls(
            view=conditions.measures,
            has_one_colour=steps.are_of_one_colour,
            few_pictures_per_s=rate if rate < LEAST_PICTURES_PER_S else None,
            is_too_dark=conditions.share_of(Sight.TOO_DARK) > MOST_LOST,
            hidden_holes=Band.around(hidden) if hidden.any() else None,
        )

    def with_causes_of(self, weak: Array, conditions: Conditions, steps: RehearsalSteps, colours: Colours) -> Troubles:
        """Adds what may make these holes weak. A plain backdrop helps whatever the cause."""
        discs = [colour for colour in colours if colour]
        alike = [disc.name for disc in discs if conditions.likeness(disc.rgb)[weak].mean() > OFTEN]
        sheet = sheet_for([disc.rgb for disc in discs])
        return replace(
            self,
            backdrop=PoorBackdrop(Band.around(weak), alike[0] if len(alike) == 1 else None, sheet),
            has_patchy_light=conditions.patchiness > PATCHY,
            is_shaky=conditions.shake > SHAKY,
            hidden_drops=steps.hidden_share if steps.hidden_share > MOST_HIDDEN else None,
            is_dim=self.view is not None and self.view.level < DIM,
        )


def sheet_for(discs: Sequence[Sequence[float]]) -> SheetColour:
    """Chooses the colour that is least like either disc's."""
    return max(_SHEETS, key=lambda sheet: min((float(cie76(TYPICAL[sheet], disc)) for disc in discs), default=0))
