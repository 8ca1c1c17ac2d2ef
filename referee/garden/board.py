"""Draws a board with its discs: two thick walls, the bores through them, and the shadows that they cast.

All is drawn in the plane of the board's face, each deeper part where the eye sees it, so that one
perspective warp puts the lot in the picture.
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from referee.garden.discs import disc_sprite
from referee.garden.paint import Rng, blend, bump, noise, planes, relief_shading, to_picture
from referee.garden.sets import GameSet
from referee.garden.viewpoint import Viewpoint
from vision.arrays import Array

SPRITES_PER_SIDE = 4
_STAMPS_PER_ROW = 3


class Disc(NamedTuple):
    """A disc between the walls, counted from the top left hole. A falling disc has a fractional row."""

    side: int
    column: float
    row: float
    blur: float = 0  # how many rows it travels while the shutter is open


@dataclass(frozen=True)
class Sunlight:
    direction: tuple[float, float] = (0.4, 0.7)  # how far a shadow falls for each unit of depth
    shadow: float = 0.35  # the share of light that a shadow takes away
    softness: float = 0.06  # the width of a shadow's edge, in pitches
    inside: float = 0.7  # how bright the far wall is against the face
    outline: float = 0  # how dark a line runs round the inside of each hole
    backdrop_gap: float | None = None  # set when the backdrop is close enough to catch the board's shadow
    gloom: float = 0  # in a deep board: how far back in the slot some discs lie, and the share of light that they lose


class BoardPainter:
    def __init__(self, rng: Rng, game_set: GameSet, view: Viewpoint, sun: Sunlight) -> None:
        self._style = style = game_set.board
        self._view = view
        self._sun = sun
        self._px = float(np.clip(view.pitch_px * 1.15, 22, 64))
        self._x = np.arange(-1.6, style.columns + 0.6, 1 / self._px, dtype=np.float32)[None, :]
        self._y = np.arange(-2, style.rows * style.row_pitch + 0.7, 1 / self._px, dtype=np.float32)[:, None]
        material = self._material(rng)
        self._front = self._front_wall(rng, material)
        self._back = self._back_wall(material)
        self._disc_depth = style.wall + 0.45 * rng.random() ** 2 * style.slot
        self._disc_light = self._light_at(self._disc_depth)
        radius = style.row_pitch / 2
        self._glooms = np.linspace(0, sun.gloom, SPRITES_PER_SIDE).tolist()
        self._sprites = [
            [disc_sprite(rng, disc, radius, self._px, sun.direction, 1 - gloom) for gloom in self._glooms]
            for disc in game_set.discs
        ]
        self._thickness = game_set.discs[0].thickness
        self._sprite_choice = rng.integers(SPRITES_PER_SIDE, size=(style.columns + 1, style.rows + 1))

    def paint(self, backdrop: Array, discs: Iterable[Disc]) -> Array:
        return blend(backdrop, *self.layer(discs))

    def layer(self, discs: Iterable[Disc]) -> tuple[Array, Array]:
        """Paints the board alone, and gives that picture with how much of each pixel it covers."""
        view = self._view
        colour, alpha = self._back
        discs = list(discs)
        far_faces = [self._disc_layer(discs, self._thickness)] if self._thickness else []
        for layer, cover in (*far_faces, self._disc_layer(discs), self._front):
            colour, alpha = layer + colour * (1 - cover), cover + alpha * (1 - cover)
        face = to_picture(colour / np.maximum(alpha, 1e-3))
        # Colour is spread past the edges, or the warp would give them a dark fringe.
        face = cv2.copyTo(cv2.dilate(face, np.ones((3, 3), np.uint8)), (alpha < 0.02).view(np.uint8), face)
        to_world = [[1 / self._px, 0, self._x[0, 0]], [0, 1 / self._px, self._y[0, 0]], [0, 0, 1]]
        warp = view.projection[:, [0, 1, 3]] @ to_world
        cover = cv2.warpPerspective(alpha.astype(np.float32), warp, view.size_px)
        return cv2.warpPerspective(face, warp, view.size_px), cover

    def _sight(self, depth: float) -> tuple[Array, Array]:
        """Gives where each line of sight is at this depth."""
        spread = self._view.spread(depth)
        eye_x, eye_y, _ = self._view.eye.tolist()
        return eye_x + (self._x - eye_x) * spread, eye_y + (self._y - eye_y) * spread

    def _from_hole(self, x: Array, y: Array) -> tuple[Array, Array, Array]:
        """Gives each point's offsets and distance from the nearest hole's centre."""
        style = self._style
        across = x - np.clip(np.round(x), 0, style.columns - 1)
        down = y - np.clip(np.round(y / style.row_pitch), 0, style.rows - 1) * style.row_pitch
        return across, down, np.sqrt(across**2 + down**2)

    def _from_outline(self, x: Array, y: Array) -> Array:
        """Gives each point's distance outside the wall's outline, which is negative within it."""
        style = self._style
        side, top, bottom = style.margins
        sideways = np.maximum(-x, x - (style.columns - 1)) - side
        if style.wavy:
            return np.asarray(np.minimum(self._from_hole(x, y)[2] - 0.72, 1))
        return np.asarray(np.maximum(sideways, np.maximum(-y - top, y - (style.rows - 1) * style.row_pitch - bottom)))

    def _solid(self, x: Array, y: Array, edge: float | None = None) -> Array:
        """Gives how much of each point is wall, from 0 to 1, with an edge that is this wide."""
        style = self._style
        across, _, out = self._from_hole(x, y)
        clearance = np.minimum(out - style.hole_radius, -self._from_outline(x, y))
        if style.slits:
            offset, half_width = style.slits
            beyond_ends = abs(y - (style.rows - 1) * style.row_pitch / 2) - style.rows * style.row_pitch / 2 + 0.3
            clearance = np.minimum(clearance, np.maximum(abs(abs(across) - offset) - half_width, beyond_ends))
        return np.asarray(np.clip(clearance / (edge or 1 / self._px) + 0.5, 0, 1), np.float32)

    def _solid_through(self, depth: float) -> Array:
        """Gives where a line of sight meets the wall that starts at this depth, anywhere behind its face."""
        return np.asarray(np.maximum(*(self._solid(*self._sight(depth + self._style.wall / part)) for part in (1, 2))))

    def _light_at(self, depth: float) -> Array:
        """Gives the share of light that gets past the front wall to this depth."""
        x, y = self._sight(depth)
        sun = self._sun
        shaded = self._solid(x - sun.direction[0] * depth, y - sun.direction[1] * depth, sun.softness + depth / 20)
        return 1 - sun.shadow * shaded

    def _material(self, rng: Rng) -> Array:
        shape = (self._y.size, self._x.size)
        grain = noise(rng, shape, rng.uniform(1.5, 4), rng.choice([14, 0.07]))
        mottle = noise(rng, shape, self._px * rng.uniform(0.5, 2))
        return np.asarray(planes(self._style.colour) * (1 + self._style.grain * (grain + 0.7 * mottle)))

    def _bore_light(self, depth: float) -> Array:
        across, down, out = self._from_hole(*self._sight(depth))
        facing = (across * self._sun.direction[0] + down * self._sun.direction[1]) / (out + 1e-3)
        return np.asarray(self._sun.inside + 0.1 + 0.4 * np.clip(facing, -1, 1))

    def _front_wall(self, rng: Rng, material: Array) -> tuple[Array, Array]:
        style = self._style
        x = self._x
        y = self._y
        across, _, out = self._from_hole(x, y)
        height = style.lip * bump(out - style.hole_radius - rng.uniform(0, 0.05), rng.uniform(0.04, 0.1))
        height += rng.uniform(-0.03, 0.08) * bump(self._from_outline(x, y) + 0.06, 0.12)
        height -= style.bevel * bump(np.maximum(out - style.hole_radius, 0) + 0.04, 0.17)
        if style.ribs:
            height += style.ribs * bump(np.abs(across) - 0.5, rng.uniform(0.04, 0.09))
            height += style.ribs * rng.integers(2) * bump(y - 2.5 * style.row_pitch, 0.08)
        diffuse, highlight = relief_shading((height * self._px).astype(np.float32), self._sun.direction, style.gloss)
        face = self._solid(x, y)
        bore = self._solid_through(0) * (1 - face)
        colour = material * (face * diffuse + bore * self._bore_light(style.wall / 2)) + highlight * face
        line = self._sun.outline * bump(self._from_hole(*self._sight(style.wall))[2] - style.hole_radius, 0.06)
        clear = (1 - style.opacity) * face
        return (colour * (1 - clear)).astype(np.float32), face - clear + bore + line * (1 - face - bore)

    def _back_wall(self, material: Array) -> tuple[Array, Array]:
        style, sun = self._style, self._sun
        depth = style.wall + style.slot
        x, y = self._sight(depth)
        face = self._solid(x, y)
        if style.back_panel:
            material = planes(style.back_panel)
            face = (self._from_outline(x, y) < 0).astype(np.float32)
        if style.dividers:
            crossed = np.round(x) != np.round(self._sight(style.wall)[0])
            face = np.maximum(face, crossed & (self._from_outline(x, y) < 0))
        bore = self._solid_through(depth) * (1 - face)
        face = face * style.opacity
        colour = material * (face * sun.inside * self._light_at(depth) + bore * self._bore_light(depth))
        alpha = face + bore
        if sun.backdrop_gap is not None:
            alpha += (1 - alpha) * (1 - self._light_at(depth + style.wall + sun.backdrop_gap))
        return colour.astype(np.float32), alpha

    def _disc_layer(self, discs: Iterable[Disc], further: float = 0) -> tuple[Array, Array]:
        alpha = np.zeros_like(self._front[1])
        colour = np.zeros_like(self._front[0])
        eye_x, eye_y, _ = self._view.eye
        for disc in discs:
            choice = self._sprite_choice[round(disc.column), int(np.clip(round(disc.row), -1, self._style.rows))]
            spread = self._view.spread(self._disc_depth + further + self._glooms[choice] * self._style.slot)
            x = eye_x + (disc.column - eye_x) / spread
            stamps = 1 + math.ceil(_STAMPS_PER_ROW * disc.blur)
            for row in disc.row + disc.blur * (np.arange(stamps) + 0.5 - stamps / 2) / stamps:
                y = eye_y + (row * self._style.row_pitch - eye_y) / spread
                centre_px = ((x - self._x[0, 0]) * self._px, (y - self._y[0, 0]) * self._px)
                self._sprites[disc.side][choice].stamp(colour, alpha, centre_px, 1 / stamps)
        return colour * (self._disc_light * (1 - further)), alpha
