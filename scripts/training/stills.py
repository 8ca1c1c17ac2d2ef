"""Labelled pictures for training, randomised far past what a garden would show."""

from __future__ import annotations

from dataclasses import dataclass, replace

import cv2
import numpy as np

from referee.garden import backdrops, light
from referee.garden.frame import Disc, FramePainter, Sunlight
from referee.garden.paint import Array, Rng, any_colour, blend, colour_distance, lit, near, noise, pick, scaled
from referee.garden.props import Canvas, Outfit
from referee.garden.sets import LEAST_DISC_DISTANCE, GameSet, random_set
from referee.garden.viewpoint import Viewpoint
from scripts.training.decoys import draw_decoy

# Each cell's label is the set of answers that are right: a half-covered disc may be called a disc or hidden.
EMPTY, DISC, HIDDEN = 1, 2, 4
ANYTHING = EMPTY | DISC | HIDDEN


@dataclass(frozen=True)
class Still:
    """Arrays are by row and column. Row 0 is the rim above the frame."""

    jpeg: bytes
    centres_px: Array
    answers: Array
    sides: Array  # 0 or 1 where a disc shows plainly, else -1
    colours: Array  # of the two sides' discs
    has_frame: bool


def random_pair(seed: int) -> tuple[Still, Still]:
    """Two unrelated pictures of one set, from which a net can learn that a disc stays the same disc."""
    rng = np.random.default_rng(seed)
    in_garden = rng.random() < 0.3
    game_set = random_set(rng, wild=not in_garden)
    if rng.random() < 0.35:
        game_set = _featureless(rng, game_set)
    if rng.random() < 0.25:
        game_set = _with_close_colours(rng, game_set)
    if rng.random() < 0.03:
        columns, rows = int(rng.integers(5, 10)), int(rng.integers(5, 9))
        game_set = replace(game_set, frame=replace(game_set.frame, columns=columns, rows=rows))
    return _random_still(rng, game_set, in_garden=in_garden), _random_still(rng, game_set, in_garden=in_garden)


def _featureless(rng: Rng, game_set: GameSet) -> GameSet:
    """Plain discs and no far wall in sight, so that only the other cells can tell a disc from what is behind."""
    first, second = (replace(disc, ridges=(), emboss=0, ink=0, grain=0) for disc in game_set.discs)
    frame = replace(game_set.frame, wall=rng.uniform(0.01, 0.13), slot=rng.uniform(0, 0.04), back_panel=None)
    return GameSet(frame, (first, second))


def _with_close_colours(rng: Rng, game_set: GameSet) -> GameSet:
    """Such as red and orange, or two shades of wood."""
    first, second = game_set.discs
    while True:
        colour = near(rng, first.colour, 45)
        if 0.85 < colour_distance(colour, first.colour) / LEAST_DISC_DISTANCE < 1.5:
            return GameSet(game_set.frame, (first, replace(second, colour=colour)))


def _random_still(rng: Rng, game_set: GameSet, *, in_garden: bool) -> Still:
    """`in_garden` brings on what films suffer most from: shirts behind the holes, leaf shade and dusk."""
    frame, view = game_set.frame, _random_view(rng)
    rows, columns = np.mgrid[-1 : frame.rows, : frame.columns]
    centres_px = view.project(np.stack([columns, rows * frame.row_pitch, 0 * rows], axis=-1))
    picture = backdrops.garden(rng, view.size_px, view.pitch_px) if in_garden else _backdrop(rng, game_set, view)
    discs = _random_discs(rng, frame.columns, frame.rows)
    has_frame = rng.random() > 0.06
    if has_frame:
        if in_garden and rng.random() < 0.6:
            outfit = replace(Outfit.random(rng), shirt=near(rng, game_set.discs[0].colour, rng.uniform(0, 12)))
            Canvas(picture, view).person(rng.uniform(-1, 7), rng.uniform(-5, -1), 2.5, outfit, rng.uniform(2.5, 4.5))
        else:
            _clutter_behind(rng, Canvas(picture, view), game_set, view)
        if rng.random() < 0.6:  # the frame and what is behind it are rarely lit alike
            picture = light.expose(picture, np.full(3, np.exp(rng.normal(0, 0.3))))
        picture = FramePainter(rng, game_set, view, _random_sun(rng)).paint(picture, discs)
    elif rng.random() < 0.8:
        draw_decoy(rng, Canvas(picture, view))
    front = Canvas(picture, view)
    _clutter_in_front(rng, front, game_set, view)
    answers, sides = _labels(discs, centres_px, front.covered, view.pitch_px * frame.hole_radius)
    if not has_frame:
        answers[1:], answers[0], sides[:] = HIDDEN, EMPTY | HIDDEN, -1
    if rng.random() < 0.85:  # the rest are lit as in a studio
        picture = _weather(rng, picture, view, shade_chance=0.4 if in_garden else 0.25)
    if in_garden and rng.random() < 0.2:
        picture = light.expose(picture, rng.uniform(0.3, 0.6) ** np.array([0.8, 1, 1]))
    if rng.random() < 0.15:
        picture, centres_px = _bend(rng, picture, centres_px)
    colours = np.array([disc.colour for disc in game_set.discs], np.float32)
    return Still(_photograph(rng, picture, view), centres_px.astype(np.float32), answers, sides, colours, has_frame)


def _random_view(rng: Rng) -> Viewpoint:
    pitch_px = rng.triangular(11, 30, 36)
    side = int(max(176, pitch_px * rng.uniform(8.5, 10.5)))
    square_on = rng.choice([0.25, 1, 1])
    return Viewpoint(
        size_px=(side, side),
        centre_px=tuple(side / 2 + rng.normal((0, 0.2 * pitch_px), 0.4 * pitch_px)),
        pitch_px=pitch_px,
        distance=np.exp(rng.uniform(np.log(8), np.log(45))),
        yaw_deg=square_on * rng.triangular(-55, 0, 55),
        down_deg=square_on * rng.triangular(-22, 8, 56),
        roll_deg=square_on * rng.triangular(-20, 0, 20),
    )


def _random_sun(rng: Rng) -> Sunlight:
    harsh = rng.random() < 0.3
    return Sunlight(
        direction=tuple((rng.normal((0, 0.5), 0.6) * (1.5 if harsh else 1)).tolist()),
        shadow=rng.uniform(0.3, 0.7) if harsh else max(0, rng.uniform(-0.25, 0.45)),
        outline=rng.uniform(0.2, 0.9) if rng.random() < 0.2 else 0,
        softness=rng.uniform(0.02, 0.06 if harsh else 0.25),
        inside=rng.uniform(0.3, 1.05),
        backdrop_gap=rng.uniform(0, 0.8) if rng.random() < 0.15 else None,
    )


def _backdrop(rng: Rng, game_set: GameSet, view: Viewpoint) -> Array:
    kind = rng.random()
    if kind < 0.33:
        return backdrops.garden(rng, view.size_px, view.pitch_px)
    if kind < 0.66:
        return backdrops.room(rng, view.size_px, view.pitch_px)
    like_a_disc = near(rng, game_set.discs[0].colour, rng.uniform(8, 35))
    colours = [like_a_disc, any_colour(rng), any_colour(rng, vivid=True), pick(rng, "ffffff ffffff d8d8d4 141414")]
    picture = backdrops.wall(rng, view.size_px, colours[rng.integers(4)])
    if rng.random() < 0.35:  # a table's edge or a skirting board
        picture[rng.integers(len(picture)) :] = any_colour(rng)
    return picture


def _random_discs(rng: Rng, columns: int, rows: int) -> list[Disc]:
    count = rng.choice(
        np.array([0, rng.integers(1, 6), rng.integers(columns * rows), columns * rows]), p=[0.1, 0.15, 0.68, 0.07]
    )
    heights, liking = np.zeros(columns, int), rng.dirichlet(np.full(columns, rng.choice([0.7, 5]))) + 1e-6
    slack, sag = rng.uniform(0, 0.035), rng.choice([0, rng.normal(0, 0.015)])
    first, alternating = rng.integers(2), rng.random() < 0.8
    discs = []
    for turn in range(count):
        odds = liking * (heights < rows)
        column = rng.choice(columns, p=odds / odds.sum())
        side = (first + turn) % 2 if alternating else rng.integers(2)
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


def _clutter_behind(rng: Rng, canvas: Canvas, game_set: GameSet, view: Viewpoint) -> None:
    colours = [near(rng, disc.colour, rng.uniform(2, 20)) for disc in game_set.discs]
    if rng.random() < 0.04:
        draw_decoy(rng, canvas, depth=3)
    if rng.random() < 0.25:
        outfit = Outfit.random(rng)
        outfit = replace(outfit, shirt=colours[0]) if rng.random() < 0.6 else outfit
        canvas.person(rng.uniform(-1, 7), rng.uniform(-5, 0), rng.uniform(1, 4), outfit, rng.uniform(2, 4.5))
    if rng.random() < 0.2:
        for _ in range(rng.integers(1, 14)):
            colour = colours[rng.integers(2)] if rng.random() < 0.4 else any_colour(rng, vivid=True)
            centre_px = view.project((rng.uniform(0, 6), rng.uniform(0, 5), 0))
            backdrops.scribble(rng, canvas.picture, centre_px, view.pitch_px * np.exp(rng.uniform(-1, 1.3)), colour)
    if rng.random() < 0.15:  # spare discs on the table, or in a tray
        level = rng.uniform(4, 7.5)
        for _ in range(rng.integers(2, 16)):
            place = (rng.uniform(-1, 7), level + rng.normal(0, 0.2), rng.uniform(1, 5))
            canvas.disc(place, 0.46, game_set.discs[rng.integers(2)], lying=rng.random() < 0.8)
    if rng.random() < 0.1:  # the set's own tray, through the lowest holes
        top = rng.uniform(3, 5.2)
        tray = [(-1, top, 1), (7, top, 1), (7, 7, 1), (-1, 7, 1)]
        canvas.polygon(tray, scaled(game_set.frame.colour, rng.uniform(0.35, 1.1)))
    if rng.random() < 0.5:
        folds = rng.uniform(0, 0.15) * noise(rng, canvas.picture.shape, view.pitch_px * rng.uniform(0.3, 1.5))
        canvas.picture[:] = lit(canvas.picture, 1 + folds)
    if rng.random() < 0.7:
        canvas.stand(game_set.frame)
    if rng.random() < 0.12:  # a box behind the frame, which makes the holes dark
        corners = [(-0.5, -0.5, 0.2), (6.5, -0.5, 0.2), (6.5, 5.2, 0.2), (-0.5, 5.2, 0.2)]
        box = Canvas(canvas.picture.copy(), view)
        box.polygon(corners, scaled(game_set.frame.colour, rng.uniform(0, 0.4)))
        canvas.picture[:] = blend(canvas.picture, box.picture, box.covered * np.float32(rng.uniform(0.4, 0.9) / 255))


def _clutter_in_front(rng: Rng, canvas: Canvas, game_set: GameSet, view: Viewpoint) -> None:
    frame, before = game_set.frame, canvas.picture.copy()
    if rng.random() < 0.2:  # spare discs lie in rows too
        level = frame.rows * frame.row_pitch + rng.uniform(0.2, 1.5)
        for _ in range(rng.integers(2, 14)):
            place = (rng.uniform(-1, 7), level, -rng.uniform(0.5, 2.5))
            canvas.disc(place, 0.46, game_set.discs[rng.integers(2)], lying=rng.random() < 0.8)
    if rng.random() < 0.08:  # spare rings on posts
        for x, disc in zip((-1.1, frame.columns + 0.1), game_set.discs, strict=True):
            for y in np.arange(rng.uniform(2, 5), 6.5, 0.3):
                canvas.limb((x - 0.35, y, -0.8), (x + 0.35, y, -0.8), 0.3, disc.colour)
    if rng.random() < 0.22:
        column, row = rng.integers(7), rng.choice(np.array([-1, rng.integers(6), rng.integers(6)]))
        hole = np.array([column, row * frame.row_pitch, 0]) + rng.normal(0, rng.choice([0.03, 0.3]), 3) * (1, 1, 0)
        held = hole + (view.eye - hole) / -view.eye[2] * rng.uniform(0.1, 1.5)
        angle = rng.uniform(0, 2 * np.pi)
        reach = np.array([np.cos(angle), 0.6 * np.sin(angle), 0])
        disc, outfit, grip = game_set.discs[rng.integers(2)], Outfit.random(rng), rng.random()
        if grip < 0.4:
            canvas.disc(held, frame.row_pitch / 2, disc)
        canvas.arm(held + reach * rng.uniform(0, 0.45), held + 9 * reach, outfit)
        if grip > 0.65:
            canvas.disc(held, frame.row_pitch / 2, disc)
    if rng.random() < 0.07:
        outfit = Outfit.random(rng)
        outfit = replace(outfit, shirt=game_set.discs[0].colour) if rng.random() < 0.3 else outfit
        canvas.person(rng.uniform(-2, 8), rng.uniform(-5, 0), -1.5, outfit, rng.uniform(2.5, 5.5))
    if rng.random() < 0.06:
        start = np.array([rng.uniform(-1, 7), rng.uniform(-1, 6), -0.5])
        canvas.limb(start, start + rng.normal(0, 2, 3) * (1, 1, 0), rng.uniform(0.8, 3), any_colour(rng))
    if canvas.covered.any():
        cloth = 1 + rng.uniform(0, 0.15) * noise(rng, before.shape, rng.uniform(2, 25))
        cover = cv2.GaussianBlur(canvas.covered / np.float32(255), (0, 0), rng.uniform(0.4, 1.5))
        canvas.picture[:] = blend(before, lit(canvas.picture, cloth), cover)


def _labels(discs: list[Disc], centres_px: Array, covered: Array, hole_radius_px: float) -> tuple[Array, Array]:
    answers, sides = np.full(centres_px.shape[:2], EMPTY, np.uint8), np.full(centres_px.shape[:2], -1, np.int8)
    for disc in discs:
        for row in range(-1, len(answers) - 1):
            cell, off = (row + 1, round(disc.column)), abs(disc.row - row)
            if off < 0.36:
                answers[cell], sides[cell] = DISC, disc.side
            elif off < 0.6 and answers[cell] == EMPTY:
                answers[cell] = ANYTHING
    width = max(1, round(1.7 * hole_radius_px))
    x, y = centres_px.astype(np.float32).transpose(2, 0, 1).copy()
    cover = cv2.remap(cv2.blur(covered, (width, width)), x, y, cv2.INTER_LINEAR) / 255
    answers[cover > 0.15] |= HIDDEN
    answers[cover > 0.5] = HIDDEN
    answers[0][answers[0] == HIDDEN] |= EMPTY
    answers[(np.minimum(x, y) < 0) | (np.maximum(x, y) > len(covered) - 1)] = ANYTHING
    sides[answers != DISC] = -1
    return answers, sides


def _weather(rng: Rng, picture: Array, view: Viewpoint, shade_chance: float) -> Array:
    gain = np.exp(rng.uniform(0, 0.28) * noise(rng, picture.shape, view.pitch_px * rng.uniform(4, 10)))
    if rng.random() < shade_chance:
        grain_px = view.pitch_px * np.exp(rng.uniform(-0.6, 1.8))
        gain *= 1.15 * light.dapple(rng, picture.shape, grain_px, rng.uniform(0.2, 0.65))
    picture = lit(picture, gain)
    if rng.random() < 0.25:
        colour = scaled(any_colour(rng, vivid=True) if rng.random() < 0.25 else (255, 255, 255), rng.uniform(0.1, 0.6))
        centre_px = view.project((rng.uniform(0, 6), rng.uniform(0, 5), 0))
        picture = cv2.add(picture, light.glow(picture.shape, centre_px, view.pitch_px * rng.uniform(0.6, 4), colour))
    return picture


def _bend(rng: Rng, picture: Array, centres_px: Array) -> tuple[Array, Array]:
    """Barrel distortion, as from a wide-angle lens."""
    side = len(picture)
    lens = np.array([[side, 0, side * rng.uniform(0.3, 0.7)], [0, side, side * rng.uniform(0.3, 0.7)], [0, 0, 1]])
    barrel = np.array([rng.uniform(0.1, 0.8), 0, 0, 0])
    maps = cv2.initUndistortRectifyMap(lens, barrel, np.eye(3), lens, (side, side), cv2.CV_32FC1)
    moved = cv2.undistortPoints(centres_px.reshape(-1, 1, 2), lens, barrel, P=lens).reshape(centres_px.shape)
    return cv2.remap(picture, *maps, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE), moved


def _photograph(rng: Rng, picture: Array, view: Viewpoint) -> bytes:
    if rng.random() < 0.55:
        blur = np.exp(rng.uniform(-1, np.log(view.pitch_px / 15))) if view.pitch_px > 12 else 0.4
        picture = cv2.GaussianBlur(picture, (0, 0), blur, sigmaY=blur * rng.uniform(0.6, 1.4))
    exposure = np.exp(rng.normal(0, 0.2)) * (rng.uniform(0.2, 0.6) if rng.random() < 0.13 else 1)
    balance = np.exp(rng.normal(0, rng.choice([0.03, 0.08, 0.22], p=[0.5, 0.38, 0.12]), 3))
    picture = light.expose(picture, exposure * balance, np.exp(rng.normal(0, 0.2)), 45 * rng.random() ** 4)
    grey = cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    saturation = rng.triangular(0.55, 1, 1.6)
    picture = cv2.addWeighted(picture, saturation, grey, 1 - saturation, 0)
    if rng.random() < 0.6:
        picture = cv2.add(picture, light.sensor_noise(rng, picture.shape, np.exp(rng.uniform(0, 2))), dtype=cv2.CV_8U)
    if rng.random() < 0.3:
        sharpen = rng.uniform(0.3, 1.3)
        picture = cv2.addWeighted(picture, 1 + sharpen, cv2.GaussianBlur(picture, (0, 0), 1.2), -sharpen, 0)
    # A big photo that has been shrunk keeps its colour sharp; a video frame does not.
    chroma = rng.choice([cv2.IMWRITE_JPEG_SAMPLING_FACTOR_420, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444])
    settings = [
        cv2.IMWRITE_JPEG_QUALITY,
        int(rng.triangular(35, 92, 97)),
        cv2.IMWRITE_JPEG_SAMPLING_FACTOR,
        int(chroma),
    ]
    return cv2.imencode(".jpg", picture, settings)[1].tobytes()
