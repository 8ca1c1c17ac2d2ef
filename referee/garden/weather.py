"""Light and camera troubles that last a whole film."""

from __future__ import annotations

from collections.abc import Set
from enum import Enum, auto

import cv2
import numpy as np

from referee.garden import light
from referee.garden.paint import Rng, any_colour, lit, scaled
from referee.garden.viewpoint import Viewpoint
from vision.arrays import Array

_NOISE_PICTURES = 5
_STEP_EVERY_S = 7
# A hand drifts, sways and trembles: radians a second for each of right, down, roll and zoom, and the share of each.
_WANDER = np.outer((1, 1.23, 0.81, 0.6), (0.5, 2.1, 9))
_WANDER_SHARES = np.array([0.7, 0.25, 0.05])
_DUSK_HALF_LIFE_S, _DUSK_FLOOR = 20, 0.25


class Trouble(Enum):
    CLOUDS = auto()
    LEAF_SHADE = auto()
    GLARE = auto()
    EXPOSURE_STEPS = auto()
    DUSK = auto()
    LED_SPILL = auto()
    SHAKE = auto()
    HAND_HELD = auto()
    LEDS_IN_VIEW = auto()
    CLUTTER = auto()
    CAST_SHADOWS = auto()
    PARTY_LIGHTS = auto()
    ROCKING = auto()  # the board, whenever a disc lands


class Weather:
    def __init__(self, rng: Rng, view: Viewpoint, troubles: Set[Trouble]) -> None:
        width, height = view.size_px
        self._troubles = troubles
        self._pitch_px = view.pitch_px
        shape = (height, width)
        self._phase = rng.uniform(0, 100, 3)
        self._steps = np.exp(rng.normal(0, 0.2, (16, 1)) + rng.normal(0, 0.07, (16, 3)))
        self._sway_px = round(view.pitch_px)
        padded = (height + 2 * self._sway_px, width + 2 * self._sway_px)
        self._leaves = 1.1 * light.dapple(rng, padded, view.pitch_px * rng.uniform(0.9, 2), rng.uniform(0.35, 0.55))
        spot_px = view.project((rng.uniform(0, 6), rng.uniform(0, 5), 0))
        self._glare = light.glow(shape, spot_px, view.pitch_px * rng.uniform(1, 2.5), (110, 120, 120))
        self._spills = [
            light.glow(shape, view.project((3, -1, 0)), view.pitch_px * 3, scaled(any_colour(rng, vivid=True), 0.35))
            for _ in range(2)
        ]
        noises = [light.sensor_noise(rng, shape, rng.uniform(1.5, 3)) for _ in range(_NOISE_PICTURES)]
        # Bytes of one kind add up ten times as fast.
        self._noise = [(noise.clip(0).view(np.uint8), (-noise).clip(0).view(np.uint8)) for noise in noises]
        self._centre_px = view.centre_px
        self._hand_phase = rng.uniform(0, 100, _WANDER.shape)

    def camera_motion(self, t: float) -> Array:
        """Gives the affine map from a picture on a tripod to this one."""
        motion = np.eye(2, 3)
        pitch_px = self._pitch_px
        if Trouble.HAND_HELD in self._troubles:
            right, down, roll, zoom = np.sin(_WANDER * t + self._hand_phase) @ _WANDER_SHARES
            motion[:] = cv2.getRotationMatrix2D(self._centre_px, 2 * roll, 1 + 0.03 * zoom)
            motion[:, 2] += 0.45 * pitch_px * np.array([right, down])
        if Trouble.SHAKE in self._troubles:
            swell = 1.2 + np.sin(0.45 * t + self._phase[2])
            motion[:, 2] -= 0.12 * pitch_px * np.sin(np.array([7.3, 5.1]) * t + self._phase[:2]) * swell
        return motion

    def parallax_px(self, t: float) -> int:
        """Gives how far the garden slides behind the board as the camera is moved sideways."""
        held = Trouble.HAND_HELD in self._troubles
        return round(0.5 * self._pitch_px * np.sin(0.7 * t + self._phase[0])) if held else 0

    def apply(self, picture: Array, t: float, index: int) -> Array:
        troubles = self._troubles
        height, width = picture.shape[:2]
        wave, other_wave, slow_wave = np.sin(np.array([1.9, 1.3, 0.45]) * t + self._phase)
        if Trouble.LEAF_SHADE in troubles:
            x, y = (round(self._sway_px * (1 + 0.6 * sway)) for sway in (wave, other_wave))
            picture = lit(picture, self._leaves[y : y + height, x : x + width])
        if Trouble.GLARE in troubles:
            picture = cv2.addWeighted(picture, 1, self._glare, max(0, slow_wave), 0)
        if Trouble.LED_SPILL in troubles:
            picture = cv2.add(picture, self._spills[int(t / 2) % 2])
        if troubles & {Trouble.SHAKE, Trouble.HAND_HELD}:
            picture = cv2.warpAffine(picture, self.camera_motion(t), (width, height), borderMode=cv2.BORDER_REPLICATE)
        gains = np.ones(3)
        if Trouble.CLOUDS in troubles:
            gains *= 1 - np.clip(2 * slow_wave, 0, 1) * np.array([0.35, 0.43, 0.48])
        if Trouble.EXPOSURE_STEPS in troubles:
            gains *= self._steps[int(t / _STEP_EVERY_S) % len(self._steps)]
        if Trouble.DUSK in troubles:
            gains *= max(_DUSK_FLOOR, 0.5 ** (t / _DUSK_HALF_LIFE_S)) ** np.array([0.85, 1, 1])
        if Trouble.PARTY_LIGHTS in troubles:
            speed, strength = 0.25 + self._phase[0] / 150, 0.15 + self._phase[1] / 400
            gains *= np.exp(strength * np.cos(speed * t + self._phase[2] + np.arange(3) * 2 * np.pi / 3))
        if (gains != 1).any():
            picture = light.expose(picture, gains)
        brighter, darker = self._noise[index % _NOISE_PICTURES]
        return cv2.subtract(cv2.add(picture, brighter), darker)
