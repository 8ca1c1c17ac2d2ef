"""What happens in a training film: a whole game, or a short clip in which everything happens at once."""

from __future__ import annotations

from dataclasses import dataclass, replace

import cv2
import numpy as np

from referee.garden import backdrops, habits
from referee.garden.actors import Actor, Ball, Bystander, Hand, SpareDisc
from referee.garden.film import GardenFilm, Outfits
from referee.garden.games import habit_film, random_film
from referee.garden.paint import Rng, any_colour, lit, near
from referee.garden.props import Canvas, Outfit
from referee.garden.script import Mishap, Script
from referee.garden.sets import GameSet
from referee.garden.viewpoint import Viewpoint
from referee.garden.weather import Trouble
from referee.rules import COLUMNS, ROWS, Ply, Position, Side
from training.photos import Photos
from training.sets import training_set
from vision.arrays import Array

CLIP_S = 12
FIRST_GAME_SEED = 1_000_000  # benchmarks keep to the seeds below it
_GAME_SHARE = 0.16  # of the films. They are longer, and have about half of the pictures.
_TROUBLE_CHANCES = {Trouble.LEAF_SHADE: 0.25, Trouble.CAST_SHADOWS: 0.35, Trouble.CLUTTER: 0.3}
_RATES = (2, 3, 5, 7.5, 10, 10, 12.5, 15, 15, 15, 15)  # no more than 15 pictures a second are looked at


@dataclass(frozen=True)
class Footage:
    """Real film that plays behind the board, forwards and then backwards."""

    pictures: list[Array]
    frames_per_s: float
    behind = True

    def shows(self, _t: float) -> bool:
        return True

    def draw(self, canvas: Canvas, t: float, _set: GameSet, _outfits: Outfits) -> None:
        last = len(self.pictures) - 1
        index = abs(round(t * self.frames_per_s) % max(1, 2 * last) - last)
        canvas.picture[:] = cv2.resize(self.pictures[index], canvas.picture.shape[1::-1])


@dataclass(frozen=True)
class Creased:
    """A person whose clothes have a real picture's light and shade, which moves with them."""

    person: Actor
    shading: Array

    @property
    def behind(self) -> bool:
        return self.person.behind

    def shows(self, t: float) -> bool:
        return self.person.shows(t)

    def draw(self, canvas: Canvas, t: float, game_set: GameSet, outfits: Outfits) -> None:
        others = canvas.covered
        canvas.covered = np.zeros_like(canvas.covered)
        self.person.draw(canvas, t, game_set, outfits)
        if canvas.has_picture:
            left, _, width, _ = cv2.boundingRect(canvas.covered)
            shading = np.roll(self.shading, left + width // 2, axis=1)
            cv2.copyTo(lit(canvas.picture, shading), canvas.covered, canvas.picture)
        canvas.covered |= others


def random_scene(rng: Rng, photos: Photos) -> GardenFilm:
    """Makes a film of any set, before any backdrop, cropped closely since only the board is looked at."""
    film = _game(rng) if rng.random() < _GAME_SHARE else _clip(rng)
    wall = (near(rng, film.game_set.discs[0].colour, 30), any_colour(rng), (245.0, 245.0, 245.0))[rng.integers(3)]
    scenes = [backdrops.garden] * 5 + [backdrops.room, lambda rng, size, _: backdrops.wall(rng, size, wall)]
    scenes += [lambda rng, size, _: photos.crop(rng, size)] * 3
    film, actors = replace(film, backdrop=scenes[rng.integers(len(scenes))]), film.script.actors
    if rng.random() < 0.35:
        shading = photos.shading(rng, film.view.size_px, rng.uniform(0.03, 0.25))
        actors[:] = [actor if isinstance(actor, Hand | SpareDisc) else Creased(actor, shading) for actor in actors]
    if rng.random() < 0.08:
        actors.insert(0, Footage(photos.film(rng), rng.uniform(4, 15)))
    return film


def _game(rng: Rng) -> GardenFilm:
    """Makes one of the garden's own games, in worse weather."""
    film = (habit_film if rng.random() < 0.45 else random_film)(int(rng.integers(FIRST_GAME_SEED, 2**32)))
    troubles = {*film.troubles, *(trouble for trouble in Trouble if rng.random() < 0.1)}
    return replace(film, view=_random_view(rng), troubles=troubles, frames_per_s=float(rng.choice(_RATES)))


def _clip(rng: Rng) -> GardenFilm:
    game_set = training_set(rng, wild=rng.random() < 0.45)
    game_set = replace(game_set, board=replace(game_set.board, columns=len(COLUMNS), rows=len(ROWS)))
    troubles = {trouble for trouble in Trouble if rng.random() < _TROUBLE_CHANCES.get(trouble, 0.15)}
    script = _busy_script(rng, game_set)
    seed = int(rng.integers(2**32))
    shutter_s = max(0, rng.uniform(-0.04, 0.08))
    view = _random_view(rng)
    rate = float(rng.choice(_RATES))
    return GardenFilm(script, game_set, view, seed=seed, troubles=troubles, frames_per_s=rate, shutter_s=shutter_s)


def _random_view(rng: Rng) -> Viewpoint:
    pitch_px = rng.triangular(14, 18, 27)
    width, height = int(12.5 * pitch_px), int(10.5 * pitch_px)
    return Viewpoint(
        (width, height),
        (width / 2, height * 0.54),
        pitch_px,
        distance=np.exp(rng.uniform(np.log(9), np.log(45))),
        yaw_deg=rng.triangular(-50, 0, 50),
        down_deg=rng.triangular(-10, 5, 35),
        roll_deg=rng.triangular(-12, 0, 12),
    )


def _busy_script(rng: Rng, game_set: GameSet) -> Script:
    """Makes discs come and go with no regard to the rules, among far more arms and shirts than any garden has."""
    start = Position()
    for column in rng.choice(COLUMNS, int(45 * rng.random() ** 1.8)).tolist():
        if start.height(column) < len(ROWS):
            start = start.after(Ply(_any_side(rng), column))
    script = Script(start=start)
    script.bounce_rows = rng.choice([0, rng.uniform(0.1, 2)])
    script.wait(rng.uniform(0, 1))
    while script.t < CLIP_S:
        script.wait(rng.exponential(0.45))
        _move_discs(rng, script)
        if rng.random() < 0.25:
            _add_actor(rng, script, game_set)
    script.wait(0.5)
    if rng.random() < 0.4:
        script.actors.insert(0, habits.opponent(rng, game_set, script.t))
    return script


def _any_side(rng: Rng) -> Side:
    return list(Side)[rng.integers(2)]


def _move_discs(rng: Rng, script: Script) -> None:
    column, other = rng.choice(COLUMNS, 2, replace=False).tolist()
    chance = rng.random()
    stack = script.stack(column)
    if not _is_unjammed(script, column):
        if chance < 0.5:
            script.t = stack[-1].travel(script.t, len(stack))
    elif chance < 0.72 and len(stack) <= len(ROWS):
        jam = rng.integers(len(stack) + 1, len(ROWS) + 2) if chance < 0.09 else None
        script.drop(_any_side(rng), column, stop_at=None if jam is None else int(jam))
    elif chance < 0.81 and stack:
        script.lift_out(column)
    elif chance < 0.87:
        script.let_out(column)
    elif chance < 0.95:
        _empty(rng, script, column)
    elif chance < 0.975 and stack and len(script.stack(other)) < len(ROWS) and _is_unjammed(script, other):
        script.knock_over(column, other)
    elif chance > 0.975:
        script.mishap((Mishap.CAMERA_BUMPED, Mishap.BOARD_NUDGED, Mishap.CAMERA_CARRIED_ROUND)[rng.integers(3)])


def _empty(rng: Rng, script: Script, column: int) -> None:
    """Empty the board. Often this column's top disc sticks where it is, or the whole column stays."""
    start_t = script.t
    stays = rng.random() < 0.7
    if stays and rng.random() < 0.8:
        script.let_out(column, len(ROWS), stuck=1)
        script.t = rng.choice([start_t, script.t])
    script.empty(pause_s=rng.choice([0, 0.2]), but=[column] if stays else [])


def _is_unjammed(script: Script, column: int) -> bool:
    stack = script.stack(column)
    return all(track.row <= len(stack) for track in stack)


def _add_actor(rng: Rng, script: Script, game_set: GameSet) -> None:
    t = script.t
    until_t = script.t + rng.uniform(0, 2.5)
    column = int(rng.choice(COLUMNS))
    colour = near(rng, game_set.discs[rng.integers(2)].colour, rng.uniform(0, 15))
    outfit = replace(Outfit.random(rng), shirt=colour) if rng.random() < 0.6 else Outfit.random(rng)
    row = min(len(script.stack(column)) + 1, len(ROWS))
    anywhere = rng.uniform(0, 8)
    actors: tuple[Actor, ...] = (
        Hand(t, until_t, column, row, _any_side(rng), holds_disc=True, lets_go=False),
        Hand(t, until_t, anywhere, rng.uniform(0, 7), _any_side(rng), holds_disc=rng.random() < 0.5),
        Bystander(t, until_t, anywhere, outfit, behind=False, girth=rng.uniform(2, 5)),
        Bystander(t, until_t + 4, anywhere, outfit, behind=True, girth=rng.uniform(2, 5)),
        Ball(t, until_t + 4, anywhere, rng.uniform(0.6, 1.8), colour),
        SpareDisc(t, t + rng.uniform(0.2, 0.9), column, row, _any_side(rng)),
    )
    script.actors.append(actors[rng.choice(len(actors), p=[0.18, 0.1, 0.17, 0.33, 0.15, 0.07])])
