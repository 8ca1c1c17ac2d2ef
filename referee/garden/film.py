"""Films a script: frames like any others, whose true calls are known."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Set
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

import cv2
import numpy as np

from referee.garden import backdrops, light
from referee.garden.board import BoardPainter, Disc, Sunlight
from referee.garden.clutter import draw_clutter
from referee.garden.leds import light_leds
from referee.garden.paint import Rng, blend, lit
from referee.garden.props import Canvas, Outfit, ground_level
from referee.garden.script import Mishap, Script
from referee.garden.sets import BoardStyle, GameSet
from referee.garden.viewpoint import BOARD_CENTRE, Viewpoint
from referee.garden.weather import Trouble, Weather
from referee.rules import COLUMNS, ROWS, Side
from vision import Frame
from vision.arrays import Array
from vision.finding.lattice import places

Outfits = dict[Side, Outfit]
CELL_PLACES = places(range(len(COLUMNS)), range(-1, len(ROWS)))
FRAMES_PER_S = 15
_LED_LAG_S = 0.4
_ROCK_RADIANS, _ROCK_SPEED, _ROCK_DIES_S = 0.04, 14, 0.5


class CellTruth(NamedTuple):
    """What each cell really shows. Each array is by row and column as the camera has them, the rim first."""

    contents: Array  # at rest: 0 for none, else 1 and the side
    moving: Array  # how much of the hole a disc on its way fills, from 0 to 1
    covered: Array  # how much of it is hidden by something in front


@dataclass(frozen=True)
class Take:
    """One moment of a film, and the truth about it. Its picture is painted only if it is asked for."""

    t: float
    paint: Callable[[], Frame]
    view: Viewpoint
    board: BoardStyle
    motion: Array  # the affine map from the view's pixels to the picture's
    discs: tuple[Disc, ...]  # as the camera has them
    mask: Callable[[], Array] | None  # of what is in front, in the view's pixels. None while the board is out of sight.

    def project(self, at: Array) -> Array:
        """Converts columns and rows to the view's pixels."""
        return self.view.project(np.dstack([at * (1, self.board.row_pitch), 0 * at[..., 0]]))

    def holes_px(self) -> Array:
        """Gives where each cell is in the picture, by row and column, the rim first."""
        return np.asarray(self.project(CELL_PLACES) @ self.motion[:, :2].T + self.motion[:, 2])

    def contents(self) -> Array:
        contents = np.zeros(CELL_PLACES.shape[:2], np.uint8)
        for side, column, row, _ in self.discs:
            if row == round(row) or row < -1:  # one that is perched lies a little above the rim
                contents[max(0, round(row) + 1), round(column)] = (1 + side) * (row > -1.2)
        return contents

    def moving(self) -> Array:
        contents = self.contents()
        moving = np.zeros(CELL_PLACES.shape[:2], np.float16)
        for _, column, row, _ in self.discs:
            if row != round(row) and not (row < -1 and contents[0, round(column)]):
                moving[:, round(column)] = np.maximum(moving[:, round(column)], 1 - abs(CELL_PLACES[:, 0, 1] - row))
        return moving

    def truth(self) -> CellTruth:
        contents, moving = self.contents(), self.moving()
        if self.mask is None:
            return CellTruth(contents, moving, np.ones_like(moving))
        width = round(1.7 * self.view.pitch_px * self.board.hole_radius)
        x, y = self.project(CELL_PLACES).astype(np.float32).transpose(2, 0, 1).copy()
        covered = cv2.remap(cv2.blur(self.mask(), (width, width)), x, y, cv2.INTER_LINEAR) / 255
        return CellTruth(contents, moving, covered.astype(np.float16))


class _Shot:
    """The garden from one place, with as much as can be kept from one picture to the next."""

    def __init__(self, seed: int, game_set: GameSet, view: Viewpoint, garden: Array, *, from_behind: bool) -> None:
        self.game_set = game_set
        self.view = view
        self.garden = garden
        self.from_behind = from_behind
        rng = np.random.default_rng(seed)
        sun = Sunlight(direction=(rng.uniform(-0.8, 0.8), rng.uniform(0.3, 1)), shadow=rng.uniform(0.15, 0.5))
        self._painter = BoardPainter(rng, game_set, view, sun)
        self._discs: tuple[Disc, ...] | None = None
        self._layer: tuple[Array, Array] = (np.empty(0), np.empty(0))
        self._plain: Array | None = None

    def as_seen(self, discs: tuple[Disc, ...]) -> tuple[Disc, ...]:
        return tuple(d._replace(column=len(COLUMNS) - 1 - d.column) for d in discs) if self.from_behind else discs

    def picture(self, discs: tuple[Disc, ...], backdrop: Array | None, lean: float) -> Array:
        """Paints the board in the garden. `backdrop` is given while it differs from the bare garden."""
        if discs != self._discs:
            self._discs = discs
            self._layer = self._painter.layer(self.as_seen(discs))
            self._plain = None
        if backdrop is not None or lean:
            return self._stood_on(self.garden.copy() if backdrop is None else backdrop, lean)
        if self._plain is None:
            self._plain = self._stood_on(self.garden.copy())
        return self._plain.copy()

    def leaning(self, lean: float) -> Array:
        """Gives the affine map that tilts the board on its feet, by this many radians."""
        feet_px = self.view.project((BOARD_CENTRE[0], ground_level(self.game_set.board), 0))
        return np.vstack([cv2.getRotationMatrix2D(feet_px.tolist(), np.degrees(lean), 1), np.eye(3)[2]])

    def _stood_on(self, backdrop: Array, lean: float = 0) -> Array:
        Canvas(backdrop, self.view).stand(self.game_set.board)
        face, cover = self._layer
        if lean:
            tilt = self.leaning(lean)[:2]
            face, cover = (cv2.warpAffine(part, tilt, self.view.size_px) for part in self._layer)
        x, y, width, height = cv2.boundingRect((cover > 0).view(np.uint8))
        if width:
            there = np.s_[y : y + height, x : x + width]
            backdrop[there] = blend(backdrop[there], face[there], cover[there])
        return backdrop


@dataclass(frozen=True)
class GardenFilm:
    """A script as one camera sees it, with one set and in one weather. To iterate over it gives its frames."""

    script: Script
    game_set: GameSet
    view: Viewpoint
    seed: int = 0
    troubles: Set[Trouble] = field(default_factory=frozenset)
    frames_per_s: float = FRAMES_PER_S
    shutter_s: float = 0
    backdrop: Callable[[Rng, tuple[int, int], float], Array] = backdrops.garden

    @property
    def duration_s(self) -> float:
        return self.script.t

    def __iter__(self) -> Iterator[Frame]:
        return (take.paint() for take in self.takes())

    def takes(self) -> Iterator[Take]:
        rng = np.random.default_rng(self.seed)
        shot = _Shot(self.seed, self.game_set, self.view, self._garden(rng), from_behind=False)
        weather = Weather(rng, self.view, self.troubles)
        outfits = {side: Outfit.random(rng) for side in Side}
        coming = sorted(self.script.mishaps, key=lambda each: each[0])
        mishap = None
        over_t = 0.0
        new_sets = list(self.script.new_sets)
        for index in range(int(self.duration_s * self.frames_per_s)):
            t = index / self.frames_per_s
            if coming and t >= coming[0][0]:
                _, over_t, mishap = coming.pop(0)
                shot = self._shot_after(rng, shot, mishap)
            if new_sets and t >= new_sets[0][0]:
                shot = _Shot(self.seed, new_sets.pop(0)[1], shot.view, shot.garden, from_behind=shot.from_behind)
            happening = mishap if t < over_t else None
            paint = partial(self._frame, index, shot, outfits, weather, mishap=happening, left_s=over_t - t)
            mask = None if happening else partial(self._mask, shot, t, outfits)
            motion = weather.camera_motion(t) @ shot.leaning(self._lean(t))
            discs = shot.as_seen(self.script.discs_at(t))
            yield Take(t, paint, view=shot.view, board=shot.game_set.board, motion=motion, discs=discs, mask=mask)

    def _frame(
        self, index: int, shot: _Shot, outfits: Outfits, weather: Weather, mishap: Mishap | None, left_s: float
    ) -> Frame:
        t = index / self.frames_per_s
        picture = self._picture(shot, t, outfits, weather.parallax_px(t))
        seen = _during(mishap, picture, shot, left_s) if mishap else picture
        return Frame(t, None if seen is None else weather.apply(seen, t, index))

    def _lean(self, t: float) -> float:
        if Trouble.ROCKING not in self.troubles:
            return 0
        since_s = (t - landed_t for landed_t in self.script.landings_t if 0 < t - landed_t < 4 * _ROCK_DIES_S)
        return sum(_ROCK_RADIANS * np.exp(-s / _ROCK_DIES_S) * np.sin(_ROCK_SPEED * s) for s in since_s)

    def _garden(self, rng: Rng) -> Array:
        garden = self.backdrop(rng, self.view.size_px, self.view.pitch_px)
        if Trouble.CLUTTER in self.troubles:
            draw_clutter(rng, Canvas(garden, self.view), self.game_set)
        return garden

    def _picture(self, shot: _Shot, t: float, outfits: Outfits, parallax_px: int) -> Array:
        actors = [actor for actor in self.script.actors if actor.shows(t)]
        backdrop = None
        if parallax_px or any(actor.behind for actor in actors):
            backdrop = self._peopled(np.roll(shot.garden, parallax_px, axis=1), shot, t, outfits, behind=True).picture
        picture = shot.picture(self.script.discs_at(t, self.shutter_s), backdrop, self._lean(t))
        if Trouble.LEDS_IN_VIEW in self.troubles:
            light_leds(picture, shot.view, shot.game_set, shot.as_seen(self.script.discs_at(t - _LED_LAG_S)), t)
        covered = self._peopled(picture, shot, t, outfits, behind=False).covered
        if Trouble.CAST_SHADOWS in self.troubles and actors:
            picture = lit(picture, light.cast_shadow(covered, shot.view.pitch_px))
        return picture

    def _mask(self, shot: _Shot, t: float, outfits: Outfits) -> Array:
        return self._peopled(np.zeros(shot.garden.shape[:2], np.uint8), shot, t, outfits, behind=False).covered

    def _peopled(self, picture: Array, shot: _Shot, t: float, outfits: Outfits, *, behind: bool) -> Canvas:
        canvas = Canvas(picture, shot.view, from_behind=shot.from_behind)
        for actor in self.script.actors:
            if actor.behind == behind and actor.shows(t):
                actor.draw(canvas, t, shot.game_set, outfits)
        return canvas

    def _shot_after(self, rng: Rng, shot: _Shot, mishap: Mishap) -> _Shot:
        if mishap in (Mishap.CAMERA_UNPLUGGED, Mishap.LENS_COVERED):
            return shot
        first = self.view
        garden = shot.garden
        from_behind = shot.from_behind
        x, y = first.centre_px + first.pitch_px * rng.uniform(-1, 1, 2) * (1.6, 0.8)
        view = replace(shot.view, centre_px=(x, y), yaw_deg=first.yaw_deg * rng.uniform(0.7, 1))
        if mishap is Mishap.CAMERA_BUMPED:
            view = replace(view, roll_deg=first.roll_deg + rng.uniform(-4, 4))
            garden = np.roll(garden, np.subtract((x, y), shot.view.centre_px).astype(int), axis=(1, 0))
        if mishap is Mishap.CAMERA_CARRIED_ROUND:
            view = replace(view, yaw_deg=rng.uniform(-30, 30))
            garden = self._garden(rng)
            from_behind = not from_behind
        return _Shot(self.seed, shot.game_set, view, garden, from_behind=from_behind)


def _during(mishap: Mishap, picture: Array, shot: _Shot, left_s: float) -> Array | None:
    """Gives what the camera shows during a mishap, in place of the picture."""
    if mishap is Mishap.CAMERA_UNPLUGGED:
        return None
    if mishap is Mishap.LENS_COVERED:
        return np.full_like(picture, (90, 100, 150))
    shift_px = shot.view.pitch_px * min(left_s, 2) * np.sin(25 * left_s)
    swung = np.roll(shot.garden if mishap is Mishap.CAMERA_CARRIED_ROUND else picture, round(shift_px), axis=1)
    return cv2.blur(swung, (1 + abs(round(shift_px / 2)), 1))
