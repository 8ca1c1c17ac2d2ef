"""What stands and moves round the board: its legs, spare discs, arms and people."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np
from numpy.typing import ArrayLike

from referee.garden.paint import Bgr, Rng, any_colour, near, pick, scaled
from referee.garden.sets import BoardStyle, DiscStyle
from referee.garden.viewpoint import Viewpoint
from vision.arrays import Array

SKINS = "f0c8b0 e0ac90 c88c64 a06c48 6c442c"
LEG_LENGTH = 2.6
SUBPIXEL_BITS = 3


@dataclass(frozen=True)
class Outfit:
    skin: Bgr
    shirt: Bgr
    trousers: Bgr

    @classmethod
    def random(cls, rng: Rng) -> Outfit:
        return cls(near(rng, pick(rng, SKINS), 6), any_colour(rng, vivid=rng.random() < 0.6), any_colour(rng))


class Canvas:
    """Draws things, given in the world's pitches, on a picture, and keeps a mask of what they cover.

    A picture with one channel stands for none: only the mask is wanted.
    """

    def __init__(self, picture: Array, view: Viewpoint, *, from_behind: bool = False) -> None:
        self.picture = picture
        self.covered = np.zeros(picture.shape[:2], np.uint8)
        self._view = view
        self._from_behind = from_behind

    @property
    def has_picture(self) -> bool:
        return self.picture.ndim == 3

    def _project(self, points: ArrayLike) -> Array:
        return self._view.project(np.add(np.multiply(points, (-1, 1, 1)), (6, 0, 0)) if self._from_behind else points)

    def polygon(self, points: ArrayLike, colour: Bgr) -> None:
        corners = (self._project(points) * 2**SUBPIXEL_BITS).astype(np.int32)
        cv2.fillPoly(self.picture, [corners], colour, cv2.LINE_AA, SUBPIXEL_BITS)
        cv2.fillPoly(self.covered, [corners], 255, cv2.LINE_8, SUBPIXEL_BITS)

    def limb(self, start: ArrayLike, end: ArrayLike, width: float, colour: Bgr) -> None:
        """Draws a rod with round ends, brighter along its middle."""
        first, last = self._project(np.array([start, end])).astype(int).tolist()
        width_px = width * self._view.pitch_px
        cv2.line(self.covered, first, last, 255, max(1, round(width_px)))
        if not self.has_picture:
            return
        for share, shade in _shades(colour):
            edge = cv2.LINE_AA if share == 1 else cv2.LINE_8
            cv2.line(self.picture, first, last, shade, max(1, round(width_px * share)), edge)

    def disc(self, centre: ArrayLike, radius: float, style: DiscStyle, *, lying: bool = False) -> None:
        turn = np.linspace(0, 2 * np.pi, 25)
        circle = np.column_stack([np.cos(turn), np.sin(turn), 0 * turn])[:, [0, 2, 1] if lying else [0, 1, 2]]
        for share, gain in ((1, 0.85), (0.9, 1)):
            ring = np.vstack([circle * radius * share, circle[::-1] * style.bore])
            self.polygon(ring + centre, scaled(style.colour, gain))
        if style.sticker:
            self.polygon(circle * radius * 0.58 + centre, style.sticker)

    def stand(self, board: BoardStyle) -> None:
        """Draws the board's legs and feet."""
        side, top, _ = board.margins
        floor = ground_level(board)
        for x in (-side - 0.05, board.columns - 1 + side + 0.05):
            self.limb((x, floor, 1.8), (x, floor, -1.5), 0.36, scaled(board.trim, 0.9))
            self.limb((x, -top + 0.1, 0.15), (x, floor, 0.15), 0.45, board.trim)

    def arm(self, hand: ArrayLike, shoulder: ArrayLike, outfit: Outfit) -> None:
        hand, shoulder = np.asarray(hand, float), np.asarray(shoulder, float)
        reach = (shoulder - hand) / np.linalg.norm(shoulder - hand)
        across = np.array([-reach[1], reach[0], 0])
        wrist = hand + 0.9 * reach
        elbow = hand + 2.8 * reach + (0, 0.5, 0)
        self.limb(elbow, shoulder, 0.9, outfit.shirt)
        self.limb(wrist, elbow, 0.6, outfit.skin)
        self.limb(hand + 0.6 * reach, wrist, 0.72, outfit.skin)
        for finger in (-0.27, -0.09, 0.09, 0.27):
            self.limb(hand + 0.6 * reach + finger * across, hand + 1.3 * finger * across, 0.17, outfit.skin)

    def person(self, x: float, top: float, depth: float, outfit: Outfit, girth: float = 3.4) -> None:
        """Draws someone standing with the crown of their head at `top`."""
        for side in (-1, 1):
            hip, shoulder = x + side * girth / 4, x + side * girth / 1.9
            self.limb((hip, top + 6, depth), (hip, top + 12, depth), girth / 2.3, outfit.trousers)
            self.limb((shoulder, top + 2.9, depth), (shoulder + side * 0.3, top + 6.8, depth), 0.75, outfit.skin)
        self.limb((x, top + 1.9 + girth / 2, depth), (x, top + 6, depth), girth, outfit.shirt)
        self.limb((x, top + 0.8, depth), (x, top + 1.2, depth), 1.6, outfit.skin)


@lru_cache(maxsize=64)
def _shades(colour: Bgr) -> tuple[tuple[float, Bgr], ...]:
    """Gives the stripes that make a rod look round: each one's share of the width, and its colour."""
    return tuple((share, scaled(colour, gain)) for share, gain in ((1, 0.78), (0.85, 0.88), (0.65, 0.96), (0.4, 1)))


def ground_level(board: BoardStyle) -> float:
    return (board.rows - 1) * board.row_pitch + LEG_LENGTH
