"""What stands behind the board: a garden, a cluttered room or a plain wall."""

from __future__ import annotations

import cv2
import numpy as np

from referee.garden.paint import Bgr, Rng, any_colour, lit, near, noise, pick, planes, scaled, to_picture
from vision.arrays import Array


def garden(rng: Rng, size_px: tuple[int, int], pitch_px: float) -> Array:
    """Paints sky, trees, perhaps a fence, a flower bed and a lawn."""
    width, height = size_px
    shape = (height, width)
    y = np.arange(height, dtype=np.float32)[:, None]
    horizon = height * rng.uniform(0.25, 0.7)

    def texture(colours: str, contrast: float, grain_px: float, stretch: float = 1) -> Array:
        rough = noise(rng, shape, max(1.2, grain_px), stretch) + 0.8 * noise(rng, shape, 2 + 4 * grain_px, stretch)
        return to_picture(planes(near(rng, pick(rng, colours), 7)) * (1 + contrast * rough))

    picture = texture("a8c8f0 78b4f0 d0d8e8 f4f6fa", 0.03, 2 * pitch_px, 3)
    ragged = noise(rng, shape, 1 + pitch_px * 0.22) + noise(rng, shape, pitch_px * 2.5)
    trees = y + ragged * pitch_px > horizon * rng.uniform(0, 0.6)
    leaves = texture("2c5426 3c6830 24401c 50742c", rng.uniform(0.12, 0.3), pitch_px * rng.uniform(0.08, 0.25))
    cv2.copyTo(leaves, trees.view(np.uint8), picture)
    if rng.random() < 0.55:
        fence = texture("8c5c3c 98948c 944838 b89870 504030 e0e0d8", 0.05, pitch_px * 3, 0.03)
        for x in np.arange(0, width, pitch_px * rng.uniform(0.5, 1.4)):
            fence[:, int(x)] //= 2
        top = max(0, int(horizon - pitch_px * rng.uniform(2.5, 6)))
        picture[top:] = fence[top:]
    bed = y + ragged * pitch_px * 0.35 > horizon - pitch_px * rng.uniform(0, 1.5)
    cv2.copyTo(leaves[::-1].copy(), bed.view(np.uint8), picture)
    for _ in range(rng.integers(25)):
        colour = any_colour(rng, vivid=rng.random() < 0.8)
        clump = (rng.uniform(0, width), horizon - pitch_px / 2)
        for x, flower_y in rng.normal(clump, (pitch_px * 0.7, pitch_px * 0.35), (9, 2)).astype(int).tolist():
            cv2.circle(picture, (x, flower_y), round(pitch_px * rng.uniform(0.04, 0.14)), colour, -1, cv2.LINE_AA)
    lawn = texture("588030 487028 6c8c38 b0a050 8c8880", rng.uniform(0.04, 0.15), pitch_px * rng.uniform(0.04, 0.2), 2)
    picture[int(horizon) :] = lawn[int(horizon) :]
    return cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.4, 0.6 + pitch_px / 25))


def wall(rng: Rng, size_px: tuple[int, int], colour: Bgr) -> Array:
    """Paints one colour, unevenly lit. It is a carpet when it comes out rough."""
    shape = size_px[::-1]
    uneven = rng.choice([0.0, 0.03, 0.1]) * noise(rng, shape, rng.uniform(40, 250))
    rough = rng.choice([0.0, 0.0, 0.02, 0.06, 0.2]) * noise(rng, shape, rng.uniform(1, 4), np.exp(rng.normal(0, 1)))
    return to_picture(planes(colour) * (1 + uneven + rough))


def room(rng: Rng, size_px: tuple[int, int], pitch_px: float) -> Array:
    """Paints shapes of every size that overlap, which is what clutter looks like to a camera."""
    picture = wall(rng, size_px, any_colour(rng))
    gaudy = rng.random() ** 3
    colours = [any_colour(rng, vivid=rng.random() < gaudy) for _ in range(rng.integers(3, 9))]
    colours += [near(rng, pick(rng, "f4f4f0 c8c4bc 101012 282420 a08060"), 3) for _ in range(3)]
    sizes = np.sort(pitch_px * np.exp(rng.uniform(-1.5, 2.2, int(np.exp(rng.uniform(1.5, 5.3))))))[::-1]
    for size in sizes:
        colour = scaled(colours[rng.integers(len(colours))], rng.uniform(0.7, 1.2))
        scribble(rng, picture, rng.uniform(0, size_px), size, colour)
    shading = rng.uniform(0, 0.2) * noise(rng, picture.shape, pitch_px * rng.uniform(0.4, 3), np.exp(rng.normal()))
    return cv2.GaussianBlur(lit(picture, 1 + shading), (0, 0), np.exp(rng.uniform(-1.2, 0.9)))


def scribble(rng: Rng, picture: Array, centre_px: Array, size_px: float, colour: Bgr) -> None:
    """Draws one thing of no particular kind: a box, a blob, a cable, some slats or some lettering."""
    x, y = centre_px.astype(int).tolist()
    angle = rng.normal(0, 6) if rng.random() < 0.6 else rng.uniform(0, 180)
    width, height = (size_px * np.exp(rng.normal(0, 0.6, 2))).tolist()
    kind = rng.random()
    if kind < 0.42:
        corners = cv2.boxPoints(((x, y), (width, height), angle)).astype(np.int32)
        cv2.fillConvexPoly(picture, corners, colour, cv2.LINE_AA)
    elif kind < 0.62:
        cv2.ellipse(picture, ((x, y), (width, height), angle), colour, -1, cv2.LINE_AA)
    elif kind < 0.72:
        cv2.fillPoly(picture, [rng.normal((x, y), size_px, (4, 2)).astype(np.int32)], colour, cv2.LINE_AA)
    elif kind < 0.85:
        axes = (int(3 * width), int(3 * height))
        cv2.ellipse(picture, (x, y), axes, angle, 0, 120, colour, int(rng.integers(1, 4)), cv2.LINE_AA)
    elif kind < 0.93:
        step = rng.uniform(3, 12)
        for slat in range(int(width / step) + 2):
            left = int(x + slat * step)
            cv2.line(picture, (left, y), (left + int(angle), y + int(height)), colour, int(step / 4) + 1, cv2.LINE_AA)
    else:
        text = "".join(rng.choice(list("ABOSKe4o8 "), 5))
        cv2.putText(picture, text, (x, y), cv2.FONT_HERSHEY_SIMPLEX, min(size_px / 30, 2), colour, 2, cv2.LINE_AA)
