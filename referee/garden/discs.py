"""Pictures of single discs."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from referee.garden.paint import Rng, bump, noise, planes, relief_shading
from referee.garden.sets import DiscStyle
from vision.arrays import Array


@dataclass(frozen=True)
class Sprite:
    colour: Array  # three planes
    alpha: Array

    def stamp(self, colour: Array, alpha: Array, centre_px: tuple[float, float], opacity: float = 1) -> None:
        """Paint it on a premultiplied layer, clipped to the layer's edges."""
        side = len(self.alpha)
        left, top = (round(value - (side - 1) / 2) for value in centre_px)
        there = np.s_[max(top, 0) : max(top + side, 0), max(left, 0) : max(left + side, 0)]
        height, width = alpha[there].shape
        here = np.s_[max(-top, 0) : max(-top, 0) + height, max(-left, 0) : max(-left, 0) + width]
        cover = opacity * self.alpha[here]
        colour[:, *there] += (self.colour[:, *here] - colour[:, *there]) * cover
        alpha[there] += (1 - alpha[there]) * cover


def disc_sprite(
    rng: Rng, style: DiscStyle, radius: float, px: float, sun: tuple[float, float], light: float = 1
) -> Sprite:
    """Paints one disc at `px` pixels to the pitch. No two come out quite alike."""
    half = int(radius * px) + 1
    y, x = (np.mgrid[-half : half + 1, -half : half + 1] / px).astype(np.float32)
    out = np.hypot(x, y)
    height = style.dome * (1 - (out / radius) ** 2)
    for ridge in style.ridges:
        height += style.relief * bump(out - ridge * radius, 0.06)
    if style.emboss:
        height += style.emboss * np.tanh(3 * noise(rng, out.shape, 0.1 * px + 1)) * (out < 0.6 * radius)
    if style.bore:
        height -= 0.04 * bump(out - style.bore, 0.07)
        height += style.tube * bump(out - (radius + style.bore) / 2, 0.7 * (radius - style.bore))
    colour = planes(style.colour) * (1 + style.grain * noise(rng, out.shape, 2, rng.choice([0.2, 5])))
    if style.ink:
        mark = (noise(rng, out.shape, 0.08 * px + 1) > 0.3) * (out < 0.5 * radius)
        colour += (255 * (style.ink > 0) - colour) * mark * abs(style.ink)
    if style.sticker:
        off_x, off_y = rng.normal(0, 0.025, 2).tolist()
        stuck = np.clip((0.58 * radius - np.hypot(x - off_x, y - off_y)) * px + 0.5, 0, 1)
        colour += (planes(style.sticker) - colour) * stuck
        height *= 1 - stuck
    diffuse, highlight = relief_shading((height * px).astype(np.float32), sun, style.gloss)
    spot = bump(np.hypot(x + 0.15 * sun[0], y + 0.15 * sun[1]), 0.6 * radius)
    sheen = style.gloss * (25 * rng.random() ** 3 + 400 * max(style.dome, 0) * spot)
    diffuse *= 1 - style.falloff * (out / radius) ** 3
    alpha = np.clip((radius - out) * px + 0.5, 0, 1)
    if style.bore:
        alpha *= np.clip((out - style.bore) * px + 0.5, 0, 1)
    shaded = colour * diffuse * rng.uniform(0.95, 1.05) + highlight + sheen
    return Sprite((light * shaded).astype(np.float32), alpha.astype(np.float32))
