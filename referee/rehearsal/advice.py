"""What to change about a set-up, in a sentence for each trouble."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np

from calibration.advice import cie76
from referee.judge import Status
from referee.rehearsal.conditions import Conditions
from referee.rehearsal.steps import RehearsalSteps
from referee.sheet.lineup import Colours
from vision import Sight
from vision.arrays import COLUMNS, ROWS, Array
from vision.colours import TYPICAL

LEAST_PICTURES_PER_S = 4  # with fewer, a disc can fall the whole way between two
MOST_LOST = 0.1  # of the time
# Past these, a condition is worth putting right if the margin is poor.
MOST_HIDDEN = 0.3  # of the drops. One of two players who drops from in front hides half.
SHAKY, PATCHY, DIM = 0.04, 0.04, 100
OFTEN = 0.2  # a backdrop that has a disc's colour for this share of the time is named
_SHEETS = ("white", "black", "blue")
_NUMBERS = {2: "two", 3: "three"}


def faults_of(conditions: Conditions, steps: RehearsalSteps) -> dict[str, str]:
    """Any of these makes a set-up risky, however sure the nets were."""
    rate = conditions.pictures_per_s
    troubles = {
        "colours_alike": steps.are_of_one_colour
        and "All the discs look one colour. If both were dropped, add light, or put a sticker on one side's discs.",
        "few_pictures": rate < LEAST_PICTURES_PER_S
        and f"Only {rate:.1f} pictures come a second, so discs are not seen to fall. "
        "Bring the camera nearer to the Wi-Fi, lower its picture size, or use another.",
        "too_dark": conditions.share_of(Sight.TOO_DARK) > MOST_LOST and Status.TOO_DARK.words,
        "holes_hidden": (hidden := conditions.hidden_holes).any()
        and f"Holes in {_say_holes(hidden)} can't be seen. Wipe the lens, and move whatever is in front of them.",
    }
    return (measures.advice if (measures := conditions.measures) else {}) | _present(troubles)


def remedies_for(weak: Array, conditions: Conditions, steps: RehearsalSteps, colours: Colours) -> dict[str, str]:
    """For holes that may be misread. A plain backdrop helps whatever the cause."""
    measures, discs = conditions.measures, [colour for colour in colours if colour]
    likeness = {disc.name.capitalize(): conditions.likeness(disc.rgb)[weak].mean() for disc in discs}
    alike = [name for name, share in likeness.items() if share > OFTEN]
    which = f"{alike[0]} discs" if len(alike) == 1 else "Discs"
    troubles = {
        "backdrop": f"{which} are hard to see against what is behind {_say_holes(weak)}. "
        f"Hang a {sheet_for([disc.rgb for disc in discs])} sheet behind the frame, and keep players beside it.",
        "patchy_light": conditions.patchiness > PATCHY
        and "Patches of sun and shade move over the frame. Stand it in even light.",
        "shaky": conditions.shake > SHAKY and "The picture shakes. Stand the camera on something firm.",
        "in_the_way": steps.hidden_share > MOST_HIDDEN
        and f"Players hid {steps.hidden_share:.0%} of the drops. Move the camera to the side where nobody stands.",
        "too_dark": measures and measures.level < DIM and "The light is poor. Put a lamp on the frame, by the camera.",
    }
    return _present(troubles)


def sheet_for(discs: Sequence[Sequence[float]]) -> str:
    """The colour that is least like either disc's."""
    return max(_SHEETS, key=lambda sheet: min((float(cie76(TYPICAL[sheet], disc)) for disc in discs), default=0))


def _say_holes(holes: Array) -> str:
    rows, columns = np.nonzero(holes)
    bands = {
        ("bottom", "row"): ROWS - rows.min(),
        ("top", "row"): rows.max() + 1,
        ("left", "column"): columns.max() + 1,
        ("right", "column"): COLUMNS - columns.min(),
    }
    (edge, kind), count = min(bands.items(), key=lambda band: band[1])
    if count == 1:
        return f"the {edge} {kind}"
    return f"the {edge} {_NUMBERS[count]} {kind}s" if count in _NUMBERS else "the frame"


def _present(troubles: Mapping[str, object]) -> dict[str, str]:
    return {name: words for name, words in troubles.items() if isinstance(words, str)}
