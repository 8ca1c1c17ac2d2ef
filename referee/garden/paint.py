"""Colours, textures and compositing that every part of the garden is painted with."""

from __future__ import annotations

import colorsys

import cv2
import numpy as np

from vision.arrays import Array

Rng = np.random.Generator
Bgr = tuple[float, float, float]  # each 0 to 255


def bgr(hex_rgb: str) -> Bgr:
    red, green, blue = bytes.fromhex(hex_rgb)
    return (blue, green, red)


def any_colour(rng: Rng, *, vivid: bool = False) -> Bgr:
    saturation = rng.uniform(0.55, 1) if vivid else rng.random() ** 1.8
    red, green, blue = colorsys.hsv_to_rgb(rng.random(), saturation, rng.uniform(0.4 if vivid else 0.04, 1))
    return (255 * blue, 255 * green, 255 * red)


def near(rng: Rng, colour: Bgr, spread: float = 12) -> Bgr:
    """Gives the colour as another maker would have mixed it."""
    return scaled(tuple(colour + rng.normal(0, spread, 3)), np.exp(rng.normal(0, spread / 120)))


def scaled(colour: Bgr, gain: float) -> Bgr:
    blue, green, red = (min(255.0, max(0.0, float(channel * gain))) for channel in colour)
    return (blue, green, red)


def colour_distance(first: Bgr, second: Bgr) -> float:
    """Gives the CIE76 distance between two colours: about 2 is just visible, and red is over 80 from yellow."""
    lab = cv2.cvtColor(np.array([[first, second]], np.float32) / 255, cv2.COLOR_BGR2Lab)[0]
    return float(np.linalg.norm(lab[0] - lab[1]))


def pick(rng: Rng, hex_colours: str) -> Bgr:
    """Picks one of several colours, written as `"ff0000 00ff00"`."""
    return bgr(str(rng.choice(hex_colours.split())))


def noise(rng: Rng, shape: tuple[int, ...], grain_px: float, stretch: float = 1) -> Array:
    """Makes smooth noise of about unit deviation, whose blobs are `stretch` times as wide as they are tall."""
    height, width = shape[:2]
    coarse = (int(height / grain_px) + 2, min(width, int(width / grain_px / stretch)) + 2)
    return cv2.resize(rng.standard_normal(coarse, np.float32), (width, height), interpolation=cv2.INTER_CUBIC)


def planes(colour: Bgr) -> Array:
    """Shapes a colour so that it broadcasts over a picture kept as three planes."""
    return np.array(colour, np.float32)[:, None, None]


def to_picture(colour_planes: Array) -> Array:
    return np.asarray(cv2.merge(list(np.clip(colour_planes, 0, 255).astype(np.uint8))))


def blend(below: Array, above: Array, alpha: Array) -> Array:
    return np.asarray(cv2.blendLinear(above, below, alpha, 1 - alpha))


def lit(picture: Array, gain: Array) -> Array:
    return np.asarray(cv2.multiply(picture, cv2.merge([gain] * 3), dtype=cv2.CV_8U))


def relief_shading(height_px: Array, sun: tuple[float, float], gloss: float) -> tuple[Array, Array]:
    """Gives the diffuse gain and the white highlights of a surface with this relief."""
    slope_x = cv2.Sobel(height_px, cv2.CV_32F, 1, 0, scale=1 / 8)
    slope_y = cv2.Sobel(height_px, cv2.CV_32F, 0, 1, scale=1 / 8)
    facing = np.clip(slope_x * sun[0] + slope_y * sun[1], -1, 1)
    glint = np.maximum(facing - 0.15, 0)
    return 1 + 0.55 * facing - 0.1 * np.minimum(np.abs(slope_x) + np.abs(slope_y), 2), 255 * gloss * glint**2


def bump(distance: Array, width: float) -> Array:
    """Gives a smooth ridge, of height 1 where `distance` is 0."""
    return np.asarray(np.maximum(1 - (distance / width) ** 2, 0) ** 2, np.float32)
