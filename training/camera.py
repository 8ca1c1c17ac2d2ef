"""Where a training picture is taken from, in what light, and what the camera does to it."""

from __future__ import annotations

import cv2
import numpy as np

from referee.garden import light
from referee.garden.board import Sunlight
from referee.garden.paint import Rng, any_colour, lit, noise, scaled
from referee.garden.sets import BoardStyle
from referee.garden.viewpoint import Viewpoint
from vision.arrays import Array


def random_view(rng: Rng, board: BoardStyle) -> Viewpoint:
    """Picks a viewpoint up to 62 degrees to the side, but no further off square than lets a disc be seen."""
    pitch_px = rng.triangular(11, 30, 36)
    side = int(max(176, pitch_px * rng.uniform(8.5, 10.5)))
    steepest = np.degrees(np.arctan(1.15 * board.hole_radius / (board.wall + board.slot / 5)))
    reach = min(1, steepest / 62) * rng.choice([0.25, 1, 1])
    steep = rng.random() < 0.2
    distance = np.exp(rng.uniform(np.log(8.5 if steep else 6), np.log(45)))
    if rng.random() < board.slot - 0.25:  # a wide lens close up, to which the outer holes are tunnels
        distance = rng.uniform(4.5, 7)
        reach = 0.25
    return Viewpoint(
        size_px=(side, side),
        centre_px=tuple(side / 2 + rng.normal((0, 0.2 * pitch_px), 0.4 * pitch_px)),
        pitch_px=pitch_px,
        distance=distance,
        yaw_deg=reach * (rng.uniform(42, 62) * rng.choice([-1, 1]) if steep else rng.triangular(-55, 0, 55)),
        down_deg=reach * rng.triangular(-22, 8, 42 if steep else 56),
        roll_deg=reach * rng.triangular(-20, 0, 20),
    )


def random_sun(rng: Rng, board: BoardStyle) -> Sunlight:
    harsh = rng.random() < 0.3
    return Sunlight(
        direction=tuple((rng.normal((0, 0.5), 0.6) * (1.5 if harsh else 1)).tolist()),
        shadow=rng.uniform(0.3, 0.7) if harsh else max(0, rng.uniform(-0.25, 0.45)),
        outline=rng.uniform(0.2, 0.9) if rng.random() < 0.2 else 0,
        softness=rng.uniform(0.02, 0.06 if harsh else 0.25),
        inside=rng.uniform(0.25, 1.05),
        backdrop_gap=rng.uniform(0, 0.8) if rng.random() < 0.15 else None,
        gloom=rng.uniform(0.1, 0.8) if rng.random() < 1.8 * (board.wall + board.slot - 0.4) else 0,
    )


def weather(rng: Rng, picture: Array, view: Viewpoint, shade_chance: float) -> Array:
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


def bend(rng: Rng, picture: Array, centres_px: Array) -> tuple[Array, Array]:
    """Adds barrel distortion, as from a wide-angle lens, and moves the centres with it."""
    side = len(picture)
    lens = np.array([[side, 0, side * rng.uniform(0.3, 0.7)], [0, side, side * rng.uniform(0.3, 0.7)], [0, 0, 1]])
    barrel = np.array([rng.uniform(0.1, 0.8), 0, 0, 0])
    maps = cv2.initUndistortRectifyMap(lens, barrel, np.eye(3), lens, (side, side), cv2.CV_32FC1)
    moved = cv2.undistortPoints(centres_px.reshape(-1, 1, 2), lens, barrel, P=lens).reshape(centres_px.shape)
    return cv2.remap(picture, *maps, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE), moved


def photograph(rng: Rng, picture: Array, view: Viewpoint) -> bytes:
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
