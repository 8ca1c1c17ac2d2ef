"""What a person has told the reader about one set-up. It is followed only while the picture bears it out."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from vision.arrays import Array
from vision.colours import Rgb
from vision.finding.lattice import Lattice
from vision.reading.cells import HOLES, classify, extract_features, offsets, reaches_edges

# A lattice nearer than this to the hint's, in pitches, is the same board in the same place.
SAME_PLACE = 0.5
_LEAST_IN_VIEW, _MOST_OFFSET = 0.7, 0.15
_LEAST_OF_AN_EDGE = 0.5  # a post or a flower beside the board can pass for a hole or two


@dataclass(frozen=True, eq=False)
class CalibrationHint:
    holes: Array | None = None  # by row and column, in widths of the picture, so that its resolution may change
    colours: tuple[Rgb, Rgb] | None = None

    def lattice(self, image_bgr: Array) -> Lattice | None:
        return None if self.holes is None else Lattice.through(self.holes * image_bgr.shape[1])


def fits_picture(image_bgr: Array, lattice: Lattice) -> bool:
    """Whether there are holes where the lattice puts them, along most of each of its four edges."""
    if not 1 < lattice.pitch_px < max(image_bgr.shape) / 3:
        return False
    features = extract_features(image_bgr, lattice.cell_axes)
    in_view = HOLES & (classify(features).hidden < 0.5)
    return bool(
        in_view[HOLES].mean() > _LEAST_IN_VIEW
        and reaches_edges(in_view, _LEAST_OF_AN_EDGE)
        and np.linalg.norm(offsets(features)[in_view], axis=1).mean() < _MOST_OFFSET
    )
