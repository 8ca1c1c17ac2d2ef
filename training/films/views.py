"""A view is one way of showing a stored film: cut, sped up, mirrored, recoloured, and with its readings spoilt."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import NamedTuple

import cv2
import numpy as np

from referee.garden.paint import Rng
from training.films.stored import StoredFilm
from vision.arrays import COLUMNS, Array
from vision.following.glimpse import COLOUR, DISC, Glimpse
from vision.following.memory import CELL_VALUES, levels_of, notes_of
from vision.reading.cells import CELLS_WITH_RIM
from vision.tuning import SIGNATURE_CHANGED

WINDOW = 40  # pictures. The state is carried further, but errors are traced back no further.
_CELLS, _BGR = np.arange(CELLS_WITH_RIM), (0, 1, 2)
_NOISE = np.random.default_rng(0).standard_normal((WINDOW * CELLS_WITH_RIM, CELL_VALUES), np.float32)


class Truth(NamedTuple):
    """The right answers for a window. Each array is by picture, then by cell."""

    contents: Array
    moving: Array
    covered: Array
    colours: Array  # of the cell's disc
    stale: Array  # the cell has changed since the still nets read it
    counts: Array  # False in what pads a film out to a whole window


@dataclass(frozen=True)
class View:
    film: StoredFilm
    pictures: Array  # those that are still to be shown, in order
    gaps_s: Array  # before each
    mirrored: bool = False
    channels: tuple[int, ...] = _BGR
    tone: Array | None = None  # a matrix for log levels, which changes contrast and saturation
    noise: float = 0
    trust: float = 1  # the still nets' log odds of a disc are multiplied by this
    # They are then moved by this much for each cell, while it is empty and while it holds a disc of each side.
    bias: Array = field(default_factory=lambda: np.zeros((CELLS_WITH_RIM, 3)))

    @property
    def has_own_colours(self) -> bool:
        """Whether the still nets' embeddings go with its pixels."""
        return self.channels == _BGR

    def rest(self) -> View | None:
        """Gives what is left after the first window, unless that is too little."""
        if len(self.pictures) < 1.3 * WINDOW:
            return None
        return replace(self, pictures=self.pictures[WINDOW:], gaps_s=self.gaps_s[WINDOW:])

    def first_window(self, rng: Rng) -> tuple[list[Array], list[Array], Truth]:
        """Gives the levels and the notes of each picture in the first window, and the truth about them."""
        film = self.film
        shown = np.arange(WINDOW).clip(max=len(self.pictures) - 1)
        pictures = self.pictures[shown]
        cells = _CELLS.reshape(-1, COLUMNS)[:, :: -1 if self.mirrored else 1].ravel()
        readings, amounts, contents, moving, covered = (
            each[pictures][:, cells] for each in (film.readings, film.amounts, film.contents, film.moving, film.covered)
        )
        readings[..., DISC] = self.trust * readings[..., DISC] + self.bias[_CELLS, contents]
        readings[..., COLOUR] = readings[..., COLOUR][..., self.channels]
        inputs = [
            self._input(rng, Glimpse(film.thumbnails[picture], reading, amount), gap_s, damaged=film.damaged[picture])
            for picture, reading, amount, gap_s in zip(pictures, readings, amounts, self.gaps_s[shown], strict=True)
        ]
        levels, notes = map(list, zip(*inputs, strict=True))
        colours = film.colours[pictures[:, None], contents.clip(1) - 1][..., self.channels]
        counts = np.broadcast_to((shown == np.arange(WINDOW))[:, None], contents.shape)
        return levels, notes, Truth(contents, moving, covered, colours, amounts > SIGNATURE_CHANGED, counts)

    def _input(self, rng: Rng, glimpse: Glimpse, gap_s: float, *, damaged: bool) -> tuple[Array, Array]:
        levels, light = levels_of(cv2.flip(glimpse.thumbnails, 1) if self.mirrored else glimpse.thumbnails)
        if self.tone is not None:
            levels = cv2.transform(levels.reshape(CELLS_WITH_RIM, -1, 3), self.tone[self.channels, :]).reshape(
                levels.shape
            )
        if self.noise:
            first = rng.integers(len(_NOISE) - CELLS_WITH_RIM)
            levels = cv2.scaleAdd(_NOISE[first : first + CELLS_WITH_RIM], self.noise, levels)
        return levels, notes_of(glimpse, light[list(self.channels)], gap_s, damaged=damaged)


def plain_view(film: StoredFilm) -> View:
    return View(film, np.arange(len(film.t)), np.diff(film.t, prepend=-np.inf))


def random_view(rng: Rng, film: StoredFilm) -> View:
    if not film.moving.any():  # in hard cuts the still nets' word is most of what there is, so it is left as it is
        return replace(plain_view(film), mirrored=rng.random() < 0.5)
    pictures = _random_pictures(rng, film)
    # Discs fall twice as fast in a table-top set.
    gaps_s = np.abs(np.diff(film.t[pictures], prepend=-np.inf)) * rng.choice([1, rng.uniform(0.5, 1.3)], p=[0.7, 0.3])
    saturation, contrast = np.exp(rng.normal(0, (0.2, 0.15)))
    return View(
        film,
        pictures,
        gaps_s,
        mirrored=rng.random() < 0.5,
        channels=tuple(rng.permutation(3).tolist()) if rng.random() < 0.45 else _BGR,
        tone=contrast * (1 / 3 + saturation * (np.eye(3) - 1 / 3)),
        noise=rng.uniform(0, 0.025) if rng.random() < 0.3 else 0,
        trust=rng.choice([1, rng.uniform(0.3, 1), 0], p=[0.7, 0.25, 0.05]),
        bias=_random_bias(rng),
    )


def _random_bias(rng: Rng) -> Array:
    """Makes errors for the still nets' readings: in a hole here and there, or in a heap of low ones.

    Real pictures fool those nets more than renders do.
    """
    bias = rng.uniform(2, 16, (CELLS_WITH_RIM, 3)) * (1, -1, -1)
    bias *= rng.random(bias.shape) < rng.choice([0, 0.03, 0.12], p=[0.7, 0.22, 0.08])
    if rng.random() < 0.05:
        left, right = sorted(rng.choice(COLUMNS + 1, 2, replace=False))
        bias.reshape(-1, COLUMNS, 3)[-rng.integers(1, 4) :, left:right, 0] = rng.uniform(9, 16)
    return bias


def _random_pictures(rng: Rng, film: StoredFilm) -> Array:
    """Picks pictures as from a slower camera, one that starts late or is lost for a while, or one with a long wait."""
    pictures = np.arange(len(film.t))
    if rng.random() < 0.25:
        pictures = pictures[rng.integers(len(pictures) // 2) :]
    if rng.random() < 0.2 and len(pictures) > 2 * WINDOW:
        pictures = pictures[:: rng.choice([2, 2, 3, 5])]
    if rng.random() < 0.2 and len(pictures) > WINDOW:
        first = rng.integers(1, len(pictures))
        pictures = np.delete(pictures, np.s_[first : first + rng.integers(5, 60)])
    return _with_a_wait(rng, film, pictures) if rng.random() < 0.12 else pictures


def _with_a_wait(rng: Rng, film: StoredFilm, pictures: Array) -> Array:
    """Adds a long wait, by showing a stretch in which no disc stirs backwards and forwards many times."""
    contents = film.contents[pictures]
    stirs = film.moving[pictures].any(axis=1) | (contents != np.roll(contents, 1, axis=0)).any(axis=1)
    if not (calm := np.flatnonzero(~stirs[1:] & ~stirs[:-1])).size:
        return pictures
    last = first = rng.choice(calm) + 1
    while first and not stirs[first - 1]:
        first -= 1
    there_and_back = np.concatenate([pictures[first:last][::-1], pictures[first + 1 : last + 1]])
    times = 1 + rng.integers(6 * WINDOW) // len(there_and_back)
    return np.insert(pictures, last + 1, np.tile(there_and_back, times))
