"""Labelled pictures for training, randomised far past what a garden would show."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from referee.garden import backdrops, light
from referee.garden.board import BoardPainter, Disc
from referee.garden.clutter import draw_clutter
from referee.garden.leds import light_leds
from referee.garden.paint import Rng, blend, lit
from referee.garden.props import Canvas
from referee.garden.sets import BoardStyle, GameSet
from referee.garden.viewpoint import Viewpoint
from training import camera, surroundings
from training.decoys import draw_decoy
from training.photos import Photos
from training.posts import Posts
from training.sets import training_set
from vision.arrays import Array

# Each cell's label is the set of answers that are right: a half-covered disc may be called a disc or hidden.
EMPTY, DISC, HIDDEN = 1, 2, 4
ANYTHING = EMPTY | DISC | HIDDEN
# With less of a hole covered than the first share, it must be read. With more than the second, it must not.
_READABLE, _UNREADABLE = 0.3, 0.7
_HOLE_SAMPLES = np.array([(x, y, 0) for x in range(-2, 3) for y in range(-2, 3) if abs(x * y) < 4]) / 2.6


@dataclass(frozen=True)
class Still:
    """One labelled picture. Its arrays are by row and column, and row 0 is the rim above the board."""

    jpeg: bytes
    centres_px: Array
    answers: Array
    sides: Array  # 0 or 1 where a disc shows plainly, else -1
    colours: Array  # of the two sides' discs

    @property
    def picture(self) -> Array:
        return np.asarray(cv2.imdecode(np.frombuffer(self.jpeg, np.uint8), cv2.IMREAD_COLOR))


Pair = tuple[Still, Still]


def random_pair(rng: Rng, photos: Photos) -> Pair:
    """Makes two unrelated pictures of one set, from which a net can learn that a disc stays the same disc."""
    in_garden = rng.random() < 0.38
    game_set = training_set(rng, wild=not in_garden)
    first, second = (_random_still(rng, photos, game_set, in_garden=in_garden) for _ in range(2))
    return first, second


def _random_still(rng: Rng, photos: Photos, game_set: GameSet, *, in_garden: bool) -> Still:
    """Makes one labelled picture.

    `in_garden` brings on what films suffer most from: shirts behind the holes, LEDs, leaf shade and dusk.
    """
    board = game_set.board
    view = camera.random_view(rng, game_set.board)
    picture = _behind(rng, photos, game_set, view, in_garden=in_garden)
    discs = _random_discs(rng, board.columns, board.rows)
    has_board = rng.random() > 0.05
    posts = Posts(rng, game_set, view)
    if has_board:
        posts.draw(Canvas(picture, view), in_front=False)
        picture = _with_frame(rng, photos, picture, game_set, view, discs)
        if in_garden and rng.random() < 0.25:
            called = [disc._replace(row=round(disc.row)) for disc in discs[: len(discs) - rng.integers(2)]]
            light_leds(picture, view, game_set, called, rng.uniform(0, 9))
    elif rng.random() < 0.7:
        draw_decoy(rng, Canvas(picture, view))
    before, front = Canvas(picture, view), Canvas(picture, view)
    posts.draw(before, in_front=True)
    surroundings.clutter_in_front(rng, photos, front, game_set, view)
    if front.covered.any() and rng.random() < 0.3:
        picture = lit(picture, light.cast_shadow(front.covered, view.pitch_px))
    rows, columns = np.mgrid[-1 : board.rows, : board.columns]
    centres = np.stack([columns, rows * board.row_pitch, 0 * rows], axis=-1)
    answers, sides = _labels(discs, board, view, centres, before.covered | front.covered)
    if not has_board:
        answers[1:] = HIDDEN
        answers[0] = EMPTY | HIDDEN
        sides[:] = -1
    if rng.random() < 0.85:  # the rest are lit as in a studio
        picture = camera.weather(rng, picture, view, shade_chance=0.45 if in_garden else 0.2)
    if in_garden and rng.random() < 0.2:
        picture = light.expose(picture, rng.uniform(0.3, 0.6) ** np.array([0.8, 1, 1]))
    centres_px = view.project(centres)
    if rng.random() < 0.15:
        picture, centres_px = camera.bend(rng, picture, centres_px)
    colours = np.array([disc.colour for disc in game_set.discs], np.float32)
    return Still(camera.photograph(rng, picture, view), centres_px.astype(np.float32), answers, sides, colours)


def _behind(rng: Rng, photos: Photos, game_set: GameSet, view: Viewpoint, *, in_garden: bool) -> Array:
    if in_garden:
        picture = backdrops.garden(rng, view.size_px, view.pitch_px)
    else:
        picture = surroundings.backdrop(rng, photos, game_set, view)
    if in_garden and rng.random() < 0.7:
        if rng.random() < 0.25:
            draw_clutter(rng, Canvas(picture, view), game_set)
        if rng.random() < 0.6:
            surroundings.person_behind(rng, photos, picture, game_set, view)
    else:
        surroundings.clutter_behind(rng, photos, Canvas(picture, view), game_set, view)
    return picture


def _with_frame(
    rng: Rng, photos: Photos, picture: Array, game_set: GameSet, view: Viewpoint, discs: list[Disc]
) -> Array:
    face, cover = BoardPainter(rng, game_set, view, camera.random_sun(rng, game_set.board)).layer(discs)
    if rng.random() < 0.1:
        picture = surroundings.with_shadow(rng, picture, cover, view.pitch_px)
    if rng.random() < 0.6:  # the board and what is behind it are rarely lit alike
        picture = light.expose(picture, np.full(3, np.exp(rng.normal(0, 0.3))))
    if rng.random() < 0.12:  # against the light
        face = light.expose(face, np.full(3, rng.uniform(0.3, 0.75)))
    if rng.random() < 0.3:  # wear and dirt
        face = lit(face, photos.shading(rng, view.size_px, rng.uniform(0, 0.1)))
    if rng.random() < 0.12:  # reflections
        face = cv2.addWeighted(face, 1, photos.crop(rng, view.size_px), rng.uniform(0, 0.25), 0)
    return blend(picture, face, cover)


def _random_discs(rng: Rng, columns: int, rows: int) -> list[Disc]:
    count = rng.choice(
        np.array([0, rng.integers(1, 6), rng.integers(columns * rows), columns * rows]), p=[0.1, 0.15, 0.68, 0.07]
    )
    heights = np.zeros(columns, int)
    liking = rng.dirichlet(np.full(columns, rng.choice([0.7, 5]))) + 1e-6
    slack = rng.uniform(0, 0.035)
    sag = rng.choice([0, rng.normal(0, 0.015)])
    first = rng.integers(2)
    alternating = rng.random() < 0.7
    share = rng.choice([0.5, 0.85, 0.95, 1])  # of the first colour, when they don't take turns
    level = rng.random() < (0.05 if alternating else 0.4)  # filled row by row, which looks like a wall behind
    discs = []
    for turn in range(count):
        odds = liking * (heights <= heights.min() if level else heights < rows)
        column = rng.choice(columns, p=odds / odds.sum())
        side = (first + turn) % 2 if alternating else first ^ (rng.random() > share)
        discs.append(Disc(int(side), column + rng.normal(0, slack), rows - 1 - heights[column] * (1 - sag)))
        heights[column] += 1
    for column in range(columns):
        if heights[column] == rows and rng.random() < 0.2:
            discs.append(Disc(int(rng.integers(2)), column + rng.normal(0, 0.04), -rng.uniform(0.95, 1.35)))
        elif heights[column] < rows - 1 and rng.random() < 0.025:  # jammed or falling
            row = rng.integers(rows - 1 - heights[column]) + rng.choice([0, 0, rng.uniform(-0.5, 0.5)])
            stacked = rng.choice([1, 3], p=[0.85, 0.15])
            discs += [Disc(int(rng.integers(2)), column, row - above) for above in range(stacked) if row - above > -0.5]
    return discs


def _labels(
    discs: list[Disc], board: BoardStyle, view: Viewpoint, centres: Array, covered: Array
) -> tuple[Array, Array]:
    answers = np.full(centres.shape[:2], EMPTY, np.uint8)
    sides = np.full(centres.shape[:2], -1, np.int8)
    for disc in discs:
        for row in range(-1, len(answers) - 1):
            cell = (row + 1, round(disc.column))
            off = abs(disc.row - row)
            if off < 0.36:
                answers[cell] = DISC
                sides[cell] = disc.side
            elif off < 0.6 and answers[cell] == EMPTY:
                answers[cell] = ANYTHING
    samples_px = view.project(centres[:, :, None] + board.hole_radius * _HOLE_SAMPLES).round().astype(int)
    x, y = np.moveaxis(samples_px.clip(0, len(covered) - 1), -1, 0)
    cover = (covered[y, x] > 0).mean(axis=2)
    answers[cover > _READABLE] |= HIDDEN
    answers[cover > _UNREADABLE] = HIDDEN
    answers[0][answers[0] == HIDDEN] |= EMPTY
    answers[((samples_px < 0) | (samples_px >= len(covered))).any(axis=3).mean(axis=2) > 0.5] = ANYTHING
    sides[answers != DISC] = -1
    return answers, sides
