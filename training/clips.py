"""Short, busy films for the change net, kept as the cells' thumbnails with the truth about each."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from referee.garden import backdrops, habits, light
from referee.garden.actors import Ball, Bystander, Hand
from referee.garden.film import CELL_PLACES, GardenFilm, Take
from referee.garden.paint import Array, Rng, any_colour, near
from referee.garden.props import Outfit
from referee.garden.script import Mishap, Script
from referee.garden.sets import GameSet
from referee.garden.viewpoint import Viewpoint
from referee.garden.weather import Trouble
from referee.rules import COLUMNS, ROWS, Ply, Position, Side
from training.photos import Photos
from training.sets import training_set
from vision.finding.lattice import Lattice
from vision.following.signatures import CellSampler

CLIP_S = 9
_CHANCES = {Trouble.LEAF_SHADE: 0.25, Trouble.CAST_SHADOWS: 0.4, Trouble.CLUTTER: 0.3}


class Clip(NamedTuple):
    """Each array is by picture. The truth is as in `CellTruth`."""

    thumbnails: Array
    contents: Array
    moving: Array
    covered: Array
    frames_per_s: float


def random_clip(rng: Rng, photos: Photos) -> Clip:
    game_set = training_set(rng, wild=rng.random() < 0.6)
    game_set = replace(game_set, board=replace(game_set.board, columns=len(COLUMNS), rows=len(ROWS)))
    wall = (near(rng, game_set.discs[0].colour, 30), any_colour(rng), (245.0, 245.0, 245.0))[rng.integers(3)]
    scenes = [backdrops.garden, backdrops.garden, backdrops.room, lambda rng, size, _: backdrops.wall(rng, size, wall)]
    scenes += [lambda rng, size, _: photos.crop(rng, size)] * 2
    seed = int(rng.integers(2**32))
    troubles = {trouble for trouble in Trouble if rng.random() < _CHANCES.get(trouble, 0.15)}
    rate = float(rng.choice([2, 5, 10, 15, 15, 15]))
    script, view, shutter_s = _busy_script(rng, game_set), _random_view(rng), max(0, rng.uniform(-0.04, 0.1))
    film = GardenFilm(script, game_set, view, seed, troubles, rate, shutter_s, scenes[rng.integers(len(scenes))])
    camera = _Camera(rng)
    rows = [(camera.thumbnails(take), *take.truth()) for take in film.takes() if take.mask]
    thumbnails, contents, moving, covered = map(np.stack, zip(*rows, strict=True))
    return Clip(thumbnails, contents, moving, covered, rate)


def _random_view(rng: Rng) -> Viewpoint:
    pitch_px = rng.uniform(14, 27)
    side = int(12 * pitch_px)
    return Viewpoint(
        (side, side),
        (side / 2, side * 0.53),
        pitch_px,
        distance=rng.uniform(10, 40),
        yaw_deg=rng.triangular(-50, 0, 50),
        down_deg=rng.triangular(-10, 5, 40),
        roll_deg=rng.triangular(-12, 0, 12),
    )


def _busy_script(rng: Rng, game_set: GameSet) -> Script:
    """Discs come and go with no regard to the rules, among far more arms and shirts than any garden has."""
    start = Position()
    for column in rng.choice(COLUMNS, int(40 * rng.random() ** 2)).tolist():
        if start.height(column) < len(ROWS):
            start = start.after(Ply(_any_side(rng), column))
    script = Script(start=start)
    script.bounce_rows = rng.choice([0, rng.uniform(0.1, 2)])
    while script.t < CLIP_S:
        script.wait(rng.uniform(0.1, 0.7))
        _move_discs(rng, script)
        if rng.random() < 0.3:
            _add_actor(rng, script, game_set)
    if rng.random() < 0.35:
        script.actors.insert(0, habits.opponent(rng, game_set, script.t))
    return script


def _any_side(rng: Rng) -> Side:
    return list(Side)[rng.integers(2)]


def _move_discs(rng: Rng, script: Script) -> None:
    column, chance = int(rng.choice(COLUMNS)), rng.random()
    stack = script.stack(column)
    if chance < 0.72 and len(stack) <= len(ROWS) and all(track.row <= len(stack) for track in stack):
        jam = rng.integers(len(stack) + 1, len(ROWS) + 2) if chance < 0.04 else None
        script.drop(_any_side(rng), column, stop_at=None if jam is None else int(jam))
    elif chance < 0.82 and stack:
        script.lift_out(column)
    elif chance < 0.92:
        script.let_out(column)
    elif chance < 0.95:
        script.empty(pause_s=rng.choice([0, 0.2]))
    elif chance > 0.97:
        script.mishap((Mishap.CAMERA_BUMPED, Mishap.BOARD_NUDGED, Mishap.CAMERA_CARRIED_ROUND)[rng.integers(3)])


def _add_actor(rng: Rng, script: Script, game_set: GameSet) -> None:
    t, until_t, column = script.t, script.t + rng.uniform(0, 2.5), int(rng.choice(COLUMNS))
    colour = near(rng, game_set.discs[rng.integers(2)].colour, rng.uniform(0, 15))
    outfit = replace(Outfit.random(rng), shirt=colour) if rng.random() < 0.6 else Outfit.random(rng)
    row, anywhere = min(len(script.stack(column)) + 1, len(ROWS)), rng.uniform(0, 8)
    actors = (
        Hand(t, until_t, column, row, _any_side(rng), holds_disc=True, lets_go=False),
        Hand(t, until_t, anywhere, rng.uniform(0, 7), _any_side(rng), holds_disc=rng.random() < 0.5),
        Bystander(t, until_t, anywhere, outfit, behind=False, girth=rng.uniform(2, 5)),
        Bystander(t, until_t + 2, anywhere, outfit, behind=True, girth=rng.uniform(2, 5)),
        Ball(t, until_t + 2, anywhere, rng.uniform(0.9, 1.8), colour),
    )
    script.actors.append(actors[rng.choice(len(actors), p=[0.25, 0.15, 0.12, 0.33, 0.15])])


class _Camera:
    """Adds what the garden's camera leaves out: ghosting, a tone curve, compression and an unsteady fit."""

    def __init__(self, rng: Rng) -> None:
        self._rng, self._last = rng, np.empty(0)
        self._smear = rng.choice([0, 0, rng.uniform(0, 0.3)])
        self._gains = np.exp(rng.normal(0, 0.08, 3)) * rng.choice([1, 1, rng.uniform(0.2, 1.5)])
        self._gamma, self._quality = np.exp(rng.normal(0, 0.2)), int(rng.triangular(40, 90, 98))
        self._offset, self._jitter = rng.normal(0, 0.04, 2), rng.choice([0, 0, 0.012, 0.025])

    def thumbnails(self, take: Take) -> Array:
        image_bgr = take.paint().image_bgr
        assert image_bgr is not None
        picture = light.expose(image_bgr, self._gains, self._gamma)
        jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, self._quality])[1]
        self._offset = 0.97 * self._offset + self._rng.normal(0, self._jitter / 2, 2)
        holes_px = take.project(CELL_PLACES[1:] + self._offset + self._rng.normal(0, self._jitter, 2))
        lattice = Lattice.through(holes_px @ take.motion[:, :2].T + take.motion[:, 2])
        assert lattice is not None
        sampler = CellSampler(lattice)
        sampler.signatures_of(np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR)))
        sharp = sampler.thumbnails()
        last, self._last = self._last if self._last.size else sharp, sharp
        return cv2.addWeighted(sharp, 1 - self._smear, last, self._smear, 0)
