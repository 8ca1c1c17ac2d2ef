"""What lenses, sensors and codecs do to a film, beyond the garden's own weather."""

from __future__ import annotations

from typing import Protocol

import cv2
import numpy as np

from referee.garden import light
from referee.garden.film import CELL_PLACES, GardenFilm, Take
from referee.garden.paint import Bgr, Rng, any_colour, blend, scaled
from referee.garden.weather import Trouble
from vision import Frame
from vision.arrays import Array

_BLOCK_PX = 16  # of a video codec
_NOISE_PICTURES = 7


class Flaw(Protocol):
    def spoil(self, picture: Array, t: float) -> Array: ...


class Spell:
    """A part of a film, which something fades into and out of."""

    def __init__(self, rng: Rng, duration_s: float) -> None:
        self._from_t = rng.uniform(-0.1, 0.8) * duration_s
        self._until_t = self._from_t + duration_s * np.exp(rng.uniform(-2, 0.5))
        self._fade_s = np.exp(rng.uniform(-3.5, 1.6))

    def strength(self, t: float) -> float:
        return float(np.clip(min(t - self._from_t, self._until_t - t) / self._fade_s, 0, 1))


class Flare:
    """The sun in the lens: a veil over the picture, and ghosts that are round, coloured and as large as a disc."""

    def __init__(self, rng: Rng, film: GardenFilm) -> None:
        view = film.view
        shape = film.view.size_px[::-1]
        self._spell = Spell(rng, film.duration_s)
        self._light: Array = np.zeros((*shape, 3), np.uint8)
        if rng.random() < 0.55:
            sun_px = view.project((rng.uniform(-3, 9), rng.uniform(-4, 2), 0))
            warm = scaled((rng.uniform(150, 255), rng.uniform(215, 255), 255), rng.uniform(0.3, 1))
            self._light = light.glow(shape, sun_px, view.pitch_px * rng.uniform(2.5, 10), warm)
        for _ in range(rng.integers(2, 8)):
            row = rng.choice([5, 5, 4, 4, 3, 2, 1, 0]) * film.game_set.board.row_pitch
            place = np.array([rng.integers(7), row, 0]) + rng.normal(0, rng.choice([0.04, 0.4]), 3) * (1, 1, 0)
            colour = film.game_set.discs[rng.integers(2)].colour if rng.random() < 0.4 else any_colour(rng, vivid=True)
            radius_px = view.pitch_px * np.exp(rng.triangular(-1.1, -0.8, 0.4))
            self._add_ghost(rng, view.project(place), radius_px, scaled(colour, rng.uniform(0.1, 0.65)))
        self._sway_px = view.pitch_px * rng.choice([0, 0, rng.uniform(0, 1.5)]) * rng.normal(0, 1, 2)
        self._speed = rng.uniform(0.05, 0.8)
        self._screens = rng.random() < 0.5

    def _add_ghost(self, rng: Rng, centre_px: Array, radius_px: float, colour: Bgr) -> None:
        ghost = np.zeros_like(self._light)
        corners = rng.choice([6, 40, 40])
        turns = np.linspace(0, 2 * np.pi, corners, endpoint=False) + rng.uniform(0, 1)
        outline = centre_px + radius_px * np.column_stack([np.cos(turns), np.sin(turns)])
        cv2.fillConvexPoly(ghost, outline.round().astype(np.int32), colour, cv2.LINE_AA)
        self._light = cv2.add(self._light, cv2.GaussianBlur(ghost, (0, 0), radius_px * np.exp(rng.uniform(-3, -0.8))))

    def spoil(self, picture: Array, t: float) -> Array:
        if not (strength := self._spell.strength(t)):
            return picture
        shift = np.column_stack([np.eye(2), self._sway_px * np.sin(self._speed * t)])
        flare = cv2.warpAffine(self._light, shift, picture.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
        if self._screens:  # it brightens what is dark, and never quite burns out
            flare = cv2.multiply(flare, 255 - picture, scale=1 / 255)
        return cv2.addWeighted(picture, 1, flare, strength, 0)


class Rain:
    """Drops that land on the lens one after another. Each smears a patch of the picture, and some creep down."""

    def __init__(self, rng: Rng, film: GardenFilm) -> None:
        view = film.view
        count = rng.integers(1, 7)
        self._centres_px = view.project(rng.uniform((-0.5, 0, 0), (6.5, 5.3, 0), (count, 3)))
        self._radii_px = view.pitch_px * rng.uniform(0.4, 1.5, count)
        self._landed_t = rng.uniform(-0.1, 0.7) * film.duration_s + rng.exponential(1, count) * rng.integers(2)
        self._creeps_px = view.pitch_px * rng.uniform(0, 0.3, count) * (rng.random(count) < 0.25)
        self._blur_px = view.pitch_px * rng.uniform(0.25, 0.7)
        self._glow = rng.uniform(-5, 30)
        self._edge_px = view.pitch_px * rng.uniform(0.1, 0.5)

    def wetness(self, shape: tuple[int, ...], t: float) -> Array:
        """Gives, for each pixel, how much of it is seen through a drop."""
        wet = np.zeros(shape[:2], np.float32)
        for index in np.flatnonzero(self._landed_t <= t):
            x, y = self._centres_px[index] + (0, self._creeps_px[index] * (t - self._landed_t[index]))
            cv2.circle(wet, (round(x), round(y)), round(self._radii_px[index]), 1, -1)
        return cv2.blur(wet, (1 + round(self._edge_px),) * 2)

    def spoil(self, picture: Array, t: float) -> Array:
        if t < self._landed_t.min():
            return picture
        side = (1 + 2 * round(1.2 * self._blur_px),) * 2
        smeared = cv2.convertScaleAbs(cv2.blur(cv2.blur(picture, side), side), beta=self._glow)
        return blend(picture, smeared, self.wetness(picture.shape, t))


class Defocus:
    """A spell in which the focus hunts."""

    def __init__(self, rng: Rng, film: GardenFilm) -> None:
        self._spell = Spell(rng, film.duration_s)
        self._blur_px = film.view.pitch_px * rng.uniform(0.03, 0.13)

    def spoil(self, picture: Array, t: float) -> Array:
        blur_px = self._blur_px * self._spell.strength(t)
        return cv2.GaussianBlur(picture, (0, 0), blur_px) if blur_px else picture


class Sensor:
    """Exposure, white balance and noise, then a tone curve, ghosting of the last picture and compression."""

    def __init__(self, rng: Rng, film: GardenFilm) -> None:
        shape = film.view.size_px[::-1]
        exposure = np.exp(rng.uniform(-1.5, 0.45)) if rng.random() < 0.3 and Trouble.DUSK not in film.troubles else 1
        self._gains = exposure * np.exp(rng.normal(0, 0.07, 3))
        self._gamma = np.exp(rng.normal(0, 0.15))
        self._saturation = rng.choice([1, rng.uniform(0.6, 1.3)])
        deviation = rng.choice([0, rng.uniform(0.5, 2.5)]) if self._gains.mean() > 0.7 else rng.uniform(1, 2.5)
        self._noise = [light.sensor_noise(rng, shape, deviation) for _ in range(_NOISE_PICTURES if deviation else 0)]
        self._rng = rng
        self._last: Array = np.empty(0)
        self._smear = rng.choice([0, 0, rng.uniform(0, 0.3)])
        self._quality = int(rng.triangular(35, 85, 95)) if rng.random() < 0.5 else None

    def spoil(self, picture: Array, t: float) -> Array:
        picture = light.expose(picture, self._gains, self._gamma)
        if self._saturation != 1:
            picture = cv2.transform(picture, 1 / 3 + (np.eye(3) - 1 / 3) * self._saturation)
        if self._noise:
            picture = cv2.add(picture, self._noise[self._rng.integers(_NOISE_PICTURES)], dtype=cv2.CV_8U)
        if self._smear and self._last.size:
            picture = cv2.addWeighted(picture, 1 - self._smear, self._last, self._smear, 0)
        self._last = picture
        if self._quality is None:
            return picture
        jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, self._quality])[1]
        return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))


class LostPackets:
    """Lost bands, which a decoder fills from the last picture or the row above. The error stays until a key frame."""

    def __init__(self, rng: Rng) -> None:
        self._rng = rng
        self._chance = rng.uniform(0.02, 0.2)
        self._key_every_s = rng.uniform(1, 6)
        self._last: Array = np.empty(0)
        self._error: Array = np.empty(0)
        self._key = -1.0

    @property
    def has_damaged(self) -> bool:
        return bool(self._error.size)

    def spoil(self, picture: Array, t: float) -> Array:
        key = t // self._key_every_s
        if key != self._key:
            self._key = key
            self._error = np.empty(0)
        if self._last.size and self._rng.random() < self._chance:
            top = _BLOCK_PX * self._rng.integers(1, len(picture) // _BLOCK_PX)
            filling = picture[top - 1] if self._rng.random() < 0.08 else self._last[top:]
            self._error = self._error if self.has_damaged else np.zeros(picture.shape, np.int16)
            self._error[top:] = filling.astype(np.int16) - picture[top:]
        self._last = cv2.add(picture, self._error, dtype=cv2.CV_8U) if self.has_damaged else picture
        return self._last


class Lens:
    """A camera with some of those flaws."""

    def __init__(self, rng: Rng, film: GardenFilm) -> None:
        self._rain = Rain(rng, film) if rng.random() < 0.09 else None
        self._losses = LostPackets(rng) if rng.random() < 0.05 else None
        flaws = (
            Flare(rng, film) if rng.random() < 0.17 else None,
            self._rain,
            Defocus(rng, film) if rng.random() < 0.08 else None,
            Sensor(rng, film),
            self._losses,
        )
        self._flaws: list[Flaw] = [flaw for flaw in flaws if flaw]

    def frame_of(self, take: Take) -> Frame:
        picture = take.paint().image_bgr
        if picture is None:
            return Frame(take.t, None)
        for flaw in self._flaws:
            picture = flaw.spoil(picture, take.t)
        return Frame(take.t, picture, damaged=bool(self._losses and self._losses.has_damaged))

    def hides(self, take: Take) -> Array:
        """Gives, for each cell, how much of its hole is behind a drop."""
        if self._rain is None:
            return np.zeros(CELL_PLACES.shape[:2])
        wet = cv2.blur(self._rain.wetness(take.view.size_px[::-1], take.t), (round(take.view.pitch_px / 2),) * 2)
        x, y = take.holes_px().astype(np.float32).transpose(2, 0, 1).copy()
        return np.asarray(cv2.remap(wet, x, y, cv2.INTER_LINEAR) ** 2)
