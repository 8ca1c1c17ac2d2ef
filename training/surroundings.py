"""What stands behind a board in a training picture, and in front of it."""

from __future__ import annotations

from dataclasses import replace

import cv2
import numpy as np

from referee.garden import backdrops
from referee.garden.paint import Rng, any_colour, blend, lit, near, noise, pick, scaled
from referee.garden.props import Canvas, Outfit
from referee.garden.sets import GameSet
from referee.garden.viewpoint import Viewpoint
from training.decoys import draw_decoy
from training.photos import Photos
from vision.arrays import Array


def backdrop(rng: Rng, photos: Photos, game_set: GameSet, view: Viewpoint) -> Array:
    kind = rng.random()
    if kind < 0.42:
        return photos.crop(rng, view.size_px)
    if kind < 0.52:
        return backdrops.garden(rng, view.size_px, view.pitch_px)
    if kind < 0.72:
        return backdrops.room(rng, view.size_px, view.pitch_px)
    like_a_disc = near(rng, game_set.discs[0].colour, rng.uniform(8, 35))
    colours = [like_a_disc, any_colour(rng), any_colour(rng, vivid=True), pick(rng, "ffffff ffffff d8d8d4 141414")]
    picture = backdrops.wall(rng, view.size_px, colours[rng.integers(4)])
    if rng.random() < 0.35:  # a table's edge or a skirting board
        picture[rng.integers(len(picture)) :] = any_colour(rng)
    return picture


def person_behind(rng: Rng, photos: Photos, picture: Array, game_set: GameSet, view: Viewpoint) -> None:
    """Draws someone behind the board, often in a shirt of a disc's colour."""
    outfit = Outfit.random(rng)
    canvas = Canvas(picture, view)
    if rng.random() < 0.75:
        outfit = replace(outfit, shirt=near(rng, game_set.discs[0].colour, rng.uniform(0, 20)))
    canvas.person(rng.uniform(-1, 7), rng.uniform(-5, 0), rng.uniform(1, 4), outfit, rng.uniform(2, 4.5))
    if rng.random() < 0.5:
        cv2.copyTo(lit(picture, photos.shading(rng, view.size_px, rng.uniform(0.05, 0.3))), canvas.covered, picture)


def clutter_behind(rng: Rng, photos: Photos, canvas: Canvas, game_set: GameSet, view: Viewpoint) -> None:
    colours = [near(rng, disc.colour, rng.uniform(2, 20)) for disc in game_set.discs]
    if rng.random() < 0.04:
        draw_decoy(rng, canvas, depth=3)
    if rng.random() < 0.25:
        person_behind(rng, photos, canvas.picture, game_set, view)
    if rng.random() < 0.2:
        for _ in range(rng.integers(1, 14)):
            colour = colours[rng.integers(2)] if rng.random() < 0.4 else any_colour(rng, vivid=True)
            centre_px = view.project((rng.uniform(0, 6), rng.uniform(0, 5), 0))
            backdrops.scribble(rng, canvas.picture, centre_px, view.pitch_px * np.exp(rng.uniform(-1, 1.3)), colour)
        canvas.picture[:] = lit(canvas.picture, photos.shading(rng, view.size_px, rng.uniform(0, 0.25)))
    if rng.random() < 0.15:  # spare discs on the table, or in a tray
        level = rng.uniform(4, 7.5)
        for _ in range(rng.integers(2, 16)):
            place = (rng.uniform(-1, 7), level + rng.normal(0, 0.2), rng.uniform(1, 5))
            canvas.disc(place, 0.46, game_set.discs[rng.integers(2)], lying=rng.random() < 0.8)
    if rng.random() < 0.1:  # the set's own tray, through the lowest holes
        top = rng.uniform(3, 5.2)
        tray = [(-1, top, 1), (7, top, 1), (7, 7, 1), (-1, 7, 1)]
        canvas.polygon(tray, scaled(game_set.board.colour, rng.uniform(0.35, 1.1)))
    if rng.random() < 0.5:
        folds = rng.uniform(0, 0.15) * noise(rng, canvas.picture.shape, view.pitch_px * rng.uniform(0.3, 1.5))
        canvas.picture[:] = lit(canvas.picture, 1 + folds)
    if rng.random() < 0.7:
        canvas.stand(game_set.board)
    if rng.random() < 0.12:  # a box behind the board, which makes the holes dark
        corners = [(-0.5, -0.5, 0.2), (6.5, -0.5, 0.2), (6.5, 5.2, 0.2), (-0.5, 5.2, 0.2)]
        box = Canvas(canvas.picture.copy(), view)
        box.polygon(corners, scaled(game_set.board.colour, rng.uniform(0, 0.4)))
        canvas.picture[:] = blend(canvas.picture, box.picture, box.covered * np.float32(rng.uniform(0.4, 0.9) / 255))


def with_shadow(rng: Rng, picture: Array, cover: Array, pitch_px: float) -> Array:
    """Adds the board's own shadow on a wall, which is a lattice too.

    A low lamp or a flash throws it above the board.
    """
    shift = np.array([[1, 0, rng.normal(0, 0.7) * pitch_px], [0, 1, rng.normal(-0.5, 1.1) * pitch_px]])
    shadow = cv2.GaussianBlur(cv2.warpAffine(cover, shift, cover.shape[::-1]), (0, 0), rng.uniform(0.5, 3))
    return lit(picture, 1 - shadow * np.float32(rng.uniform(0.2, 0.7)))


def clutter_in_front(rng: Rng, photos: Photos, canvas: Canvas, game_set: GameSet, view: Viewpoint) -> None:
    board = game_set.board
    before = canvas.picture.copy()
    if rng.random() < 0.25:  # spare discs lie in rows too, or are heaped in a tray
        level = board.rows * board.row_pitch + rng.uniform(-0.1, 1.5)
        if rng.random() < 0.5:
            tray = [(x, level + 0.1, z) for x, z in ((-1, 0), (7, 0), (7, -3), (-1, -3))]
            canvas.polygon(tray, scaled(board.colour, rng.uniform(0.5, 1.1)))
        for _ in range(rng.integers(2, 24)):
            place = (rng.uniform(-1, 7), level, -rng.uniform(0.5, 2.5))
            canvas.disc(place, 0.46, game_set.discs[rng.integers(2)], lying=rng.random() < 0.8)
    if rng.random() < 0.22:
        column = rng.integers(7)
        row = rng.choice(np.array([-1, rng.integers(6), rng.integers(6)]))
        hole = np.array([column, row * board.row_pitch, 0]) + rng.normal(0, rng.choice([0.03, 0.3]), 3) * (1, 1, 0)
        held = hole + (view.eye - hole) / -view.eye[2] * rng.uniform(0.1, 1.5)
        angle = rng.uniform(0, 2 * np.pi)
        reach = np.array([np.cos(angle), 0.6 * np.sin(angle), 0])
        disc = game_set.discs[rng.integers(2)]
        outfit = Outfit.random(rng)
        grip = rng.random()
        if grip < 0.4:
            canvas.disc(held, board.row_pitch / 2, disc)
        canvas.arm(held + reach * rng.uniform(0, 0.45), held + 9 * reach, outfit)
        if grip > 0.65:
            canvas.disc(held, board.row_pitch / 2, disc)
    if rng.random() < 0.12:
        outfit = Outfit.random(rng)
        outfit = replace(outfit, shirt=game_set.discs[0].colour) if rng.random() < 0.3 else outfit
        x = rng.uniform(-2, 8) if rng.random() < 0.4 else rng.choice([-1, board.columns]) + rng.normal(0, 0.7)
        canvas.person(x, rng.uniform(-5, 0), -1.5, outfit, rng.uniform(2.5, 5.5))
    if rng.random() < 0.07:
        start = np.array([rng.uniform(-1, 7), rng.uniform(-1, 6), -0.5])
        canvas.limb(start, start + rng.normal(0, 2, 3) * (1, 1, 0), rng.uniform(0.8, 3), any_colour(rng))
    if canvas.covered.any():
        cloth = photos.shading(rng, view.size_px, rng.uniform(0, 0.3))
        if rng.random() < 0.15:
            canvas.picture[:] = photos.crop(rng, view.size_px)
        cover = cv2.GaussianBlur(canvas.covered / np.float32(255), (0, 0), rng.uniform(0.4, 1.5))
        canvas.picture[:] = blend(before, lit(canvas.picture, cloth), cover)
