"""Finds boards of exactly 7 columns and 6 rows in a picture."""

from __future__ import annotations

from collections.abc import Iterator

import cv2
import numpy as np

from vision.arrays import COLUMNS, ROWS, Array
from vision.finding.extent import are_inside, is_in_picture, is_right_size, support, takes_in_its_holes
from vision.finding.holes import chains, distances, find_holes
from vision.finding.lattice import Lattice, places

# At these widths the hole net meets every board from one that fills the picture down to an eighth of it.
SEARCH_WIDTHS_PX = (160, 288, 512, 800)
_TALLEST = 1.8  # a picture taller than this many widths is searched as if it were wider
_LEAST_CHAIN = 8
_LEAST_PITCH_PX = 6.5  # in the picture itself: any finer, and a disc is a few pixels that can't be read

# A candidate is checked on a square-on view with this margin of cells, where a wrong size shows.
_MARGIN = 2
_VIEW_PX_PER_PITCH = 16
_VIEW_PLACES = places(range(-_MARGIN, COLUMNS + _MARGIN), range(-_MARGIN, ROWS + _MARGIN))
_SHIFTS = sorted(_VIEW_PLACES[: 2 * _MARGIN + 1, : 2 * _MARGIN + 1].reshape(-1, 2).astype(int), key=np.linalg.norm)
_SNAP_PITCHES = 0.25
_STEADY_PITCHES = 0.2
_MOST_ROUNDS = 4
# Gravel and leaves now and then pass for a tiny board. That is likelier than a tiny board before a camera on its side.
_LEAST_SIDEWAYS_PITCH_PX = 10


def find_lattices(image_bgr: Array, widths_px: tuple[int, ...] = SEARCH_WIDTHS_PX) -> Iterator[Lattice]:
    """Yields every board in the picture, the large ones first. Stopping early saves most of the work."""
    found: list[Lattice] = []
    height, width = image_bgr.shape[:2]
    for width_px in widths_px:
        scale = width_px / max(width, height / _TALLEST)
        if min(width, height) * scale < 1:
            continue
        for at, centres_px in sorted(chains(find_holes(resized(image_bgr, scale))), key=lambda chain: -len(chain[0])):
            if len(at) < _LEAST_CHAIN:
                break
            if any(_covers(lattice, centres_px.mean(axis=0) / scale) for lattice in found):
                continue
            guess = Lattice.fit(at - np.round(at.mean(axis=0) - (3, 2.5)), centres_px)
            if guess and (lattice := confirm(image_bgr, guess.scaled(1 / scale))):
                found.append(lattice)
                yield lattice


def find_sideways(image_bgr: Array, widths_px: tuple[int, ...] = SEARCH_WIDTHS_PX) -> Iterator[Lattice]:
    """Yields every board that lies on its side in the picture. Its rows may be numbered from either end."""
    back = np.array([[0, 1, 0], [-1, 0, len(image_bgr) - 1]])
    turned_bgr = cv2.rotate(image_bgr, cv2.ROTATE_90_CLOCKWISE)
    found = (lattice.in_picture(back) for lattice in find_lattices(turned_bgr, widths_px))
    return (each for each in found if np.linalg.norm(each.cell_axes[..., :2], axis=1).min() > _LEAST_SIDEWAYS_PITCH_PX)


def confirm(image_bgr: Array, guess: Lattice) -> Lattice | None:
    """Fits the board at or near `guess` closely, if it has 7 columns and 6 rows. Some of them may be hidden."""
    if not _LEAST_PITCH_PX < guess.pitch_px < max(image_bgr.shape) / 3:
        return None
    for _ in range(_MOST_ROUNDS):
        at, centres_px, ends, strays_px = _holes_round(image_bgr, guess)
        at = at - max(_SHIFTS, key=lambda shift: support(at - shift, ends))
        inside = are_inside(at)
        lattice = Lattice.fit(at[inside], centres_px[inside])
        if lattice is None:
            return None
        if lattice.gap(guess) < _STEADY_PITCHES:
            fits = is_right_size(at, ends) and takes_in_its_holes(lattice, strays_px)
            return lattice if fits and is_in_picture(lattice, image_bgr) else None
        guess = lattice
    return None


def resized(image_bgr: Array, scale: float) -> Array:
    """Resizes a picture. It halves first, because area averaging is only fast at whole ratios."""
    while scale <= 0.5:
        height, width = image_bgr.shape[:2]
        even = image_bgr[: max(2, height - height % 2), : max(2, width - width % 2)]
        image_bgr = cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        scale = scale * 2
    return image_bgr if scale == 1 else cv2.resize(image_bgr, None, fx=scale, fy=scale)


def _covers(lattice: Lattice, point_px: Array) -> bool:
    return bool(np.linalg.norm(lattice.holes_px - point_px, axis=2).min() < lattice.pitch_px)


def _square_on(image_bgr: Array, lattice: Lattice) -> Array:
    """Warps the board and a margin round it into a square-on view."""
    rows, columns = _VIEW_PLACES.shape[:2]
    oversample = 1 if lattice.pitch_px < 1.5 * _VIEW_PX_PER_PITCH else 2
    px = _VIEW_PX_PER_PITCH * oversample
    # The map is worked out at two points a cell, and one cell further out, and stretched from there.
    coarse = places(*(np.arange(-_MARGIN - 1.25, count - _MARGIN + 0.5, 0.5) for count in (columns, rows)))
    map_x, map_y = (
        cv2.resize(axis, ((columns + 2) * px, (rows + 2) * px))[px:-px, px:-px].copy()
        for axis in cv2.split(lattice.project(coarse).astype(np.float32))
    )
    return resized(cv2.remap(image_bgr, map_x, map_y, cv2.INTER_LINEAR), 1 / oversample)


def _holes_round(image_bgr: Array, guess: Lattice) -> tuple[Array, Array, Array, Array]:
    """Finds the holes that share a lattice with those near `guess`.

    It gives their places, centres and `ends`, and then the centres of the other holes.
    """
    holes = find_holes(_square_on(image_bgr, guess))
    square = np.abs(holes.steps_px / _VIEW_PX_PER_PITCH - np.eye(2)).max(axis=(1, 2), initial=0) < 0.35
    exact = (holes.centres_px[square] + 0.5) / _VIEW_PX_PER_PITCH - 0.5 - _MARGIN
    nodes = _VIEW_PLACES.reshape(-1, 2)
    # The guess may be off by any part of a pitch: the holes' mean phase says how much.
    expected = nodes + np.angle(np.exp(2j * np.pi * exact).sum(axis=0)) / (2 * np.pi)
    for _ in range(3):
        misses = distances(exact, expected)
        snapped = misses.min(axis=1) < _SNAP_PITCHES
        at = nodes[misses.argmin(axis=1)[snapped]]
        correction = Lattice.fit(at, exact[snapped])
        if correction is None:
            break
        expected = correction.project(nodes)
    return at.astype(int), guess.project(exact[snapped]), holes.ends[square][snapped], guess.project(exact[~snapped])
