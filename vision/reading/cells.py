"""Reads the cells of a board that has been found. Arrays hold 49 cells: the rim first, then row by row."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from vision.arrays import COLUMNS, ROWS, Array
from vision.nets import board_net, cell_net
from vision.patches import cut_patches

CELLS_WITH_RIM = COLUMNS * (ROWS + 1)
HOLES = np.arange(CELLS_WITH_RIM) >= COLUMNS
FEATURES = 96
EMBEDDING_SIZE = 8
# The cell net gives a hole's offset in tenths of a pitch.
OFFSET_UNIT = 0.1
# What the hole net took for a board is none if the cell net sees holes in fewer than half its cells.
_MOST_HIDDEN = 0.5


@dataclass(frozen=True)
class Cells:
    """What the still nets make of each cell: the chances of empty, disc and hidden, and what a disc there is like."""

    empty: Array
    disc: Array
    hidden: Array
    embeddings: Array  # discs of one colour lie close together in this space, whatever the light
    colours_bgr: Array  # as under white light


def extract_features(image_bgr: Array, axes: Array) -> Array:
    """Give a row of features for each cell, from its own pixels alone, so that it holds until those change."""
    return cell_net(cut_patches(image_bgr, axes))


def offsets(features: Array) -> Array:
    """Give how far each hole is from where it was looked for, in pitches."""
    return features[:, -2:] * OFFSET_UNIT


def classify(*takes: Array) -> Cells:
    """Compare the cells with one another. Several takes of the same cells are averaged."""
    verdicts = np.mean([board_net(take[None, :, :FEATURES].copy())[0] for take in takes], axis=0)
    odds = np.exp(verdicts[:, :3] - verdicts[:, :3].max(axis=1, keepdims=True))
    empty, disc, hidden = (odds / odds.sum(axis=1, keepdims=True)).T
    return Cells(empty, disc, hidden, verdicts[:, 3 : 3 + EMBEDDING_SIZE], np.clip(verdicts[:, -3:] * 255, 0, 255))


def shows_holes(cells: Cells) -> bool:
    return bool(cells.hidden[HOLES].mean() < _MOST_HIDDEN)


def reaches_edges(in_view: Array, share: float = 0) -> bool:
    """Whether more than this share of each outer row and column shows. It does not if the board is a pitch away."""
    holes = in_view[HOLES].reshape(ROWS, COLUMNS)
    edges = (holes[0], holes[-1], holes[:, 0], holes[:, -1])
    return all(np.count_nonzero(edge) > share * len(edge) for edge in edges)
