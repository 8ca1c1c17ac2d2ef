"""Films a script: frames like any others, whose true calls are known."""

from __future__ import annotations

from collections.abc import Iterator, Set
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from referee.garden import backdrops
from referee.garden.frame import Disc, FramePainter, Sunlight
from referee.garden.paint import Array, Rng, blend
from referee.garden.props import Canvas, Outfit
from referee.garden.script import MISHAP_S, Mishap, Script
from referee.garden.sets import GameSet
from referee.garden.viewpoint import Viewpoint
from referee.garden.weather import Trouble, Weather
from referee.rules import COLUMNS, Side
from vision import Frame

FRAMES_PER_S = 15


class _Shot:
    """The garden from one place, with as much as can be kept from one picture to the next."""

    def __init__(self, seed: int, game_set: GameSet, view: Viewpoint, garden: Array, *, from_behind: bool) -> None:
        self.view, self.garden, self.from_behind = view, garden, from_behind
        rng = np.random.default_rng(seed)
        sun = Sunlight(direction=(rng.uniform(-0.8, 0.8), rng.uniform(0.3, 1)), shadow=rng.uniform(0.15, 0.5))
        self._set, self._painter = game_set, FramePainter(rng, game_set, view, sun)
        self._discs: tuple[Disc, ...] | None = None
        self._layer = (np.empty(0), np.empty(0))
        self._plain: Array | None = None

    def picture(self, discs: tuple[Disc, ...], backdrop: Array | None) -> Array:
        """`backdrop` is given while it differs from the bare garden."""
        if discs != self._discs:
            seen = (d._replace(column=len(COLUMNS) - 1 - d.column) if self.from_behind else d for d in discs)
            self._discs, self._layer, self._plain = discs, self._painter.layer(seen), None
        if backdrop is not None:
            return self._stood_on(backdrop)
        if self._plain is None:
            self._plain = self._stood_on(self.garden.copy())
        return self._plain.copy()

    def _stood_on(self, backdrop: Array) -> Array:
        Canvas(backdrop, self.view).stand(self._set.frame)
        return blend(backdrop, *self._layer)


@dataclass(frozen=True)
class GardenFilm:
    script: Script
    game_set: GameSet
    view: Viewpoint
    seed: int = 0
    troubles: Set[Trouble] = field(default_factory=frozenset)

    @property
    def duration_s(self) -> float:
        return self.script.t

    def __iter__(self) -> Iterator[Frame]:
        rng = np.random.default_rng(self.seed)
        shot = _Shot(self.seed, self.game_set, self.view, self._garden(rng), from_behind=False)
        weather, outfits = Weather(rng, self.view, self.troubles), {side: Outfit.random(rng) for side in Side}
        coming, mishap, over_t = sorted(self.script.mishaps, key=lambda pair: pair[0]), None, 0.0
        for index in range(int(self.duration_s * FRAMES_PER_S)):
            t = index / FRAMES_PER_S
            if coming and t >= coming[0][0]:
                mishap = coming.pop(0)[1]
                shot, over_t = self._shot_after(rng, shot, mishap), t + MISHAP_S[mishap]
            if t < over_t and mishap is Mishap.CAMERA_UNPLUGGED:
                yield Frame(t, None)
                continue
            carried = t < over_t and mishap is Mishap.CAMERA_CARRIED_ROUND
            picture = shot.garden if carried else self._picture(shot, t, outfits)
            if t < over_t:
                picture = _swung(picture, self.view.pitch_px * (over_t - t) * np.sin(25 * t))
            yield Frame(t, weather.apply(picture, t, index))

    def _garden(self, rng: Rng) -> Array:
        return backdrops.garden(rng, self.view.size_px, self.view.pitch_px)

    def _picture(self, shot: _Shot, t: float, outfits: dict[Side, Outfit]) -> Array:
        actors = [actor for actor in self.script.actors if actor.shows(t)]

        def with_actors(picture: Array, *, behind: bool) -> Array:
            canvas = Canvas(picture, shot.view, from_behind=shot.from_behind)
            for actor in actors:
                if actor.behind == behind:
                    actor.draw(canvas, t, self.game_set, outfits)
            return picture

        backdrop = with_actors(shot.garden.copy(), behind=True) if any(actor.behind for actor in actors) else None
        return with_actors(shot.picture(self.script.discs_at(t), backdrop), behind=False)

    def _shot_after(self, rng: Rng, shot: _Shot, mishap: Mishap) -> _Shot:
        if mishap is Mishap.CAMERA_UNPLUGGED:
            return shot
        first, garden, from_behind = self.view, shot.garden, shot.from_behind
        x, y = first.centre_px + first.pitch_px * rng.uniform(-1, 1, 2) * (1.6, 0.8)
        view = replace(shot.view, centre_px=(x, y), yaw_deg=first.yaw_deg * rng.uniform(0.7, 1))
        if mishap is Mishap.CAMERA_BUMPED:
            view = replace(view, roll_deg=first.roll_deg + rng.uniform(-4, 4))
            garden = np.roll(garden, np.subtract((x, y), shot.view.centre_px).astype(int), axis=(1, 0))
        if mishap is Mishap.CAMERA_CARRIED_ROUND:
            view, garden, from_behind = replace(view, yaw_deg=rng.uniform(-30, 30)), self._garden(rng), not from_behind
        return _Shot(self.seed, self.game_set, view, garden, from_behind=from_behind)


def _swung(picture: Array, shift_px: float) -> Array:
    """As it is blurred and thrown aside while the camera moves."""
    return cv2.blur(np.roll(picture, round(shift_px), axis=1), (1 + abs(round(shift_px / 2)), 1))
