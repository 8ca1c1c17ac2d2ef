"""Patterns that repeat like a board's holes and are none: chessboards, keyboards, tiles, pegboards."""

from __future__ import annotations

import numpy as np

from referee.garden.paint import Rng, any_colour, near
from referee.garden.props import Canvas

SQUARE = np.array([[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]]) / 2


def draw_decoy(rng: Rng, canvas: Canvas, depth: float = 0) -> None:
    columns, rows = rng.integers(5, 14), rng.integers(4, 11)
    paper, ink = any_colour(rng), any_colour(rng)
    if rng.random() < 0.6:
        paper, ink = rng.permutation([near(rng, (225, 225, 225)), near(rng, (25, 25, 25))]).tolist()
    step = rng.uniform(0.5, 1.2)
    origin = np.array([3 - step * (columns - 1) / 2, 2.4 - step * (rows - 1) / 2, depth])
    canvas.polygon(SQUARE * step * (columns + 1, rows + 1, 0) + (3, 2.4, depth), paper)
    chequered = rng.random() < 0.4
    size = 1 if chequered else rng.choice([rng.uniform(0.72, 0.95), rng.uniform(0.15, 0.42)])
    stagger = 0 if chequered else rng.choice([0, 0, 0.3, 0.5])
    for column, row in np.ndindex(columns, rows):
        if not (chequered and (column + row) % 2):
            canvas.polygon(origin + step * (SQUARE * size + (column + stagger * (row % 2), row, 0)), ink)
