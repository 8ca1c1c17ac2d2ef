"""A giant's two uprights, and the pegs of spare rings that stand before and behind them."""

from __future__ import annotations

import numpy as np

from referee.garden.paint import Rng, scaled
from referee.garden.props import Canvas, ground_level
from referee.garden.sets import GameSet
from referee.garden.viewpoint import Viewpoint
from vision.arrays import Array

_RING_RADIUS = 0.47


class Posts:
    def __init__(self, rng: Rng, game_set: GameSet, view: Viewpoint) -> None:
        self._board = board = game_set.board
        self._view = view
        of_rings = game_set.discs[0].thickness > 0
        self._has_uprights = rng.random() < (0.9 if of_rings else 0.2)
        self._width = rng.uniform(0.25, 0.5)
        self._top = rng.uniform(-0.7, 1)
        self._depths = (rng.uniform(0.15, 0.5), rng.uniform(0.4, 1.5))  # half a board's, at its top and its foot
        out = board.margins[0] + self._width / 2
        self._xs = (-out, board.columns - 1 + out)
        self._ring_height = rng.uniform(0.22, 0.36)
        self._peg_top = rng.uniform(1.2, 3)
        self._peg_colour = board.trim if rng.random() < 0.7 else (235.0, 235.0, 235.0)
        away = rng.uniform(0.9, 1.6)
        stacks = [
            (x, 0.2 + z, self._peg_top + rng.uniform(0.3, 1) + 4 * rng.random() ** 3, game_set.discs[rng.integers(2)])
            for x in self._xs
            for z in (-away, away)
        ]
        self._stacks = stacks if rng.random() < (0.85 if of_rings else 0.05) else []

    def draw(self, canvas: Canvas, *, in_front: bool) -> None:
        """Draws the parts that are nearer than the board, or else the rest."""
        eye_x = self._view.eye[0]
        for x, outward in zip(self._xs, (-1, 1), strict=True):
            if self._has_uprights and (outward * (eye_x - x) > 0) == in_front:
                self._upright(canvas, x, np.sign(eye_x - x))
        for x, z, top, style in self._stacks:
            if (z < 0) == in_front:
                floor = ground_level(self._board)
                canvas.limb((x, self._peg_top, z), (x, floor, z), 0.3, self._peg_colour)
                for y in np.arange(floor - 1, top, -self._ring_height):
                    canvas.polygon(self._ring(x, y, z, 1), scaled(style.colour, 0.6))
                    canvas.polygon(self._ring(x, y, z, 0.78), scaled(style.colour, 0.88))
                    canvas.polygon(self._ring(x - 0.03, y - 0.02, z, 0.4), style.colour)

    def _upright(self, canvas: Canvas, x: float, facing: float) -> None:
        upper, lower = self._depths
        top = self._top
        floor = ground_level(self._board)
        seen, unseen = x + facing * self._width / 2, x - facing * self._width / 2
        edge = [(top, 0.2 - upper), (floor, 0.2 - lower)]
        side = [(seen, y, z) for y, z in (*edge, (floor, 0.2 + lower), (top, 0.2 + upper))]
        canvas.polygon(side, scaled(self._board.trim, 0.8))
        canvas.polygon([*side[:2], *((unseen, y, z) for y, z in edge[::-1])], self._board.trim)

    def _ring(self, x: float, y: float, z: float, share: float) -> Array:
        """Gives the outline of a ring that lies on its peg, as a band that faces the camera."""
        towards = np.arctan2(self._view.eye[2] - z, self._view.eye[0] - x)
        turns = towards + np.linspace(-np.pi / 2, np.pi / 2, 9)
        radius = _RING_RADIUS * share**0.2
        arc = np.column_stack([x + radius * np.cos(turns), np.full(9, y), z + radius * np.sin(turns)])
        half = np.outer(np.cos(turns - towards) ** 2 * 0.3 + 0.7, (0, share * self._ring_height / 2, 0))
        return np.vstack([arc - half, (arc + half)[::-1]])
