"""Draws what was seen over the picture that it was seen in."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Sequence

import cv2
import numpy as np

from vision.arrays import COLUMNS, ROWS, Array
from vision.observation import Observation
from vision.patches import cell_axes

_LEAST_SIDE_PX = 900  # a small picture is enlarged, so that the lettering can be read
_CAPTION_LETTERS = 55
_WHITE = (255, 255, 255)
_BLACK = (0, 0, 0)
_AMBER = (0, 190, 255)
_GREEN = (90, 255, 60)
_TURN = np.linspace(0, 2 * np.pi, 40)
_RING = np.stack([0.42 * np.cos(_TURN), 0.42 * np.sin(_TURN), np.ones_like(_TURN)])


def draw_overlay(
    image_bgr: Array, observation: Observation, verdict: str = "", lines: Iterable[Sequence[tuple[int, int]]] = ()
) -> Array:
    """Draw the marks of `mark_holes`, and captions in English below them."""
    names = [colour.name if colour else "" for colour in observation.colours]
    picture = mark_holes(image_bgr, observation, names, lines)
    caption = "No frame of 7 columns and 6 rows found"
    if observation.holes_px is not None:
        sides = [f"{letter}: {name}" for letter, name in zip(_letters(*names), names, strict=True) if name]
        caption = "    ".join([*sides, f"least confidence: {observation.confidence.min():.0%}"])
    captions = [*textwrap.wrap(verdict, _CAPTION_LETTERS), caption]
    return np.vstack([picture, *(_strip(text, picture.shape[1]) for text in captions)])


def mark_holes(
    image_bgr: Array, observation: Observation, names: Sequence[str], lines: Iterable[Sequence[tuple[int, int]]] = ()
) -> Array:
    """Draw a ring round each hole, the initial of its colour's name on each disc, and a question mark where unsure.

    `lines` are traced. Their cells are columns and rows, from 1 at the bottom left.
    """
    scale = max(1, _LEAST_SIDE_PX / max(image_bgr.shape))
    picture = cv2.resize(image_bgr, None, fx=scale, fy=scale)
    if observation.holes_px is not None:
        cells = cell_axes((observation.holes_px + 0.5) * scale - 0.5).reshape(-1, 2, 3)
        for line in lines:
            _trace(picture, cells[[(ROWS - row) * COLUMNS + column - 1 for column, row in line]])
        symbols = "".join(observation.grid).translate(str.maketrans("AB", _letters(*names)))
        for axes, symbol in zip(cells, symbols, strict=True):
            _mark(picture, axes, symbol)
    return picture


def _strip(text: str, width_px: int) -> Array:
    strip = np.zeros((width_px // 18 + 1, width_px, 3), np.uint8)
    _write(strip, text, (width_px / 2, len(strip) / 2), width_px / 45, _WHITE)
    return strip


def _letters(first: str, second: str) -> str:
    """Give a letter for each side: the colours' initials, unless they are alike, as for blue and black."""
    initials = (first[:1] or "?").upper() + (second[:1] or "?").upper()
    return "XO" if initials[0] == initials[1] else initials


def _trace(picture: Array, cells: Array) -> None:
    pitch_px = np.linalg.norm(cells[..., :2], axis=1).min()
    path = [cells[..., 2].round().astype(np.int32)]
    for ink, share in ((_BLACK, 0.34), (_GREEN, 0.26)):
        cv2.polylines(picture, path, isClosed=False, color=ink, thickness=round(share * pitch_px), lineType=cv2.LINE_AA)


def _mark(picture: Array, axes: Array, symbol: str) -> None:
    pitch_px = float(np.linalg.norm(axes[:, :2], axis=0).min())
    colour = _AMBER if symbol == "?" else _WHITE
    weight = max(1, round(pitch_px / (60 if symbol == "." else 22)))
    ring = [(16 * axes @ _RING).T.astype(np.int32)]
    for ink, thickness in ((_BLACK, weight + 2), (colour, weight)):
        cv2.polylines(picture, ring, isClosed=True, color=ink, thickness=thickness, lineType=cv2.LINE_AA, shift=4)
    if symbol != ".":
        cv2.circle(picture, axes[:, 2].round().astype(int).tolist(), round(0.22 * pitch_px), _BLACK, -1, cv2.LINE_AA)
        _write(picture, symbol, (axes[0, 2], axes[1, 2]), 0.27 * pitch_px, colour)


def _write(
    picture: Array, text: str, centre_px: tuple[float, float], height_px: float, colour: tuple[int, ...]
) -> None:
    font = cv2.FONT_HERSHEY_SIMPLEX
    size = height_px / 22
    weight = max(1, round(height_px / 12))
    (width, _), _ = cv2.getTextSize(text, font, size, weight)
    origin = (round(centre_px[0] - width / 2), round(centre_px[1] + height_px / 2))
    cv2.putText(picture, text, origin, font, size, colour, weight, cv2.LINE_AA)
