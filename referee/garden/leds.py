"""The referee's own LEDs, one above each hole, as the camera sees them."""

from __future__ import annotations

from collections.abc import Iterable

import cv2
import numpy as np

from referee.garden import light
from referee.garden.board import Disc
from referee.garden.paint import Bgr, scaled
from referee.garden.sets import GameSet
from referee.garden.viewpoint import Viewpoint
from vision.arrays import Array

_GLOW_PITCHES = 0.28


def light_leds(picture: Array, view: Viewpoint, game_set: GameSet, called: Iterable[Disc], t: float) -> None:
    """Paints the LEDs: each disc that has been called in its colour, and the top row pulsing for the side to move."""
    board = game_set.board
    discs = [disc for disc in called if disc.row == round(disc.row)]
    colours = [scaled(disc.colour, 200 / (max(disc.colour) + 1)) for disc in game_set.discs]
    pulse = scaled(colours[len(discs) % 2], 0.55 + 0.45 * np.sin(3 * t))
    lit: dict[tuple[float, float], Bgr] = {(column, 0): pulse for column in range(board.columns)}
    lit |= {(disc.column, disc.row): colours[disc.side] for disc in discs}
    reach = round(2 * _GLOW_PITCHES * view.pitch_px)
    for (column, row), colour in lit.items():
        x, y = view.project((column, (row - 0.5) * board.row_pitch, 0)).astype(int).tolist()
        patch = picture[max(0, y - reach) : max(0, y + reach), max(0, x - reach) : max(0, x + reach)]
        if patch.size:
            patch[:] = cv2.add(patch, light.glow(patch.shape, (reach, reach), reach / 2, colour))
