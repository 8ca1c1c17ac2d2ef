"""A second opinion on level rows of one colour, which the board net takes for a backdrop that runs on behind them."""

from __future__ import annotations

from dataclasses import replace

import cv2
import numpy as np

from vision.arrays import COLUMNS, ROWS, Array
from vision.finding.lattice import Lattice, places
from vision.reading.cells import CELLS_WITH_RIM, Cells, classify, extract_features

_SOME_COLUMNS = np.isin(range(COLUMNS), (0, 2, 3, 6))
_LEAST_DISAGREEMENT = 0.3  # in the chance of a disc
# In CIE76. A backdrop is within 10 of something beside or below the board, and a row of discs 30 or more from it all.
_UNLIKE = 15
_BESIDE, _BELOW = np.array([-2.5, -2, -1.5, 7.5, 8, 8.5]), np.array([6.5, 7])


def with_level_rows_doubted(cells: Cells, image_bgr: Array, lattice: Lattice) -> Cells:
    """Put in doubt each row that reads as discs once it is no longer level, and whose colour stops at the edge."""
    features = extract_features(image_bgr, lattice.cell_axes).reshape(ROWS + 1, COLUMNS, -1)
    some, others = (_read_alone(features, columns) for columns in (_SOME_COLUMNS, ~_SOME_COLUMNS))
    disc = cells.disc.reshape(ROWS + 1, COLUMNS).copy()
    ragged = np.where(_SOME_COLUMNS, some, others)
    for row in np.flatnonzero(np.median(ragged - disc, axis=1)[1:] > _LEAST_DISAGREEMENT).tolist():
        if _stops_at_the_edge(image_bgr, lattice, row):
            disc[row + 1] = np.maximum(disc[row + 1], (disc[row + 1] + ragged[row + 1]) / 2)
    gained = np.minimum(disc.ravel() - cells.disc, cells.empty)
    return replace(cells, empty=cells.empty - gained, disc=cells.disc + gained)


def _read_alone(features: Array, columns: Array) -> Array:
    """Give the chances of a disc, with every hole of the other columns looking as their top one does."""
    features = features.copy()
    features[1:, ~columns] = features[1, ~columns]
    return classify(features.reshape(CELLS_WITH_RIM, -1)).disc.reshape(ROWS + 1, COLUMNS)


def _stops_at_the_edge(image_bgr: Array, lattice: Lattice, row: int) -> bool:
    soft_bgr = cv2.blur(image_bgr, (round(lattice.pitch_px / 4),) * 2)

    def colours_at(columns: Array | range, rows: Array) -> Array:
        x, y = lattice.project(places(columns, rows)).reshape(-1, 2).round().astype(int).T
        height, width = image_bgr.shape[:2]
        seen = soft_bgr[y.clip(0, height - 1), x.clip(0, width - 1)]
        return np.asarray(cv2.cvtColor(seen[None].astype(np.float32) / 255, cv2.COLOR_BGR2Lab)[0])

    own = np.median(colours_at(range(COLUMNS), np.array([row])), axis=0)
    around = np.vstack([colours_at(_BESIDE, row + np.arange(-1, 1, 0.5)), colours_at(range(COLUMNS), _BELOW)])
    return bool(np.sort(np.linalg.norm(around - own, axis=1))[2] > _UNLIKE)  # a flower or two is no backdrop
