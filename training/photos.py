"""Real pictures, which give the renders backdrops and textures that no painter here makes."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from referee.garden.paint import Rng
from vision.arrays import Array
from vision.finding.search import resized
from vision.sources.capture import open_capture

_LONGEST_PX, _FILM_PX = 1400, 400
_FILM_STRIDE, _MOST_OF_A_FILM = 60, 300


class Photos:
    def __init__(self, folder: Path) -> None:
        """Loads every picture in the folder, and the start of each film.

        A few of a film's pictures serve as photos too.
        """
        files = [list(_pictures_in(path)) for path in sorted(folder.iterdir())]
        self._pictures = [_at_most(_LONGEST_PX, picture) for pictures in files for picture in pictures[::_FILM_STRIDE]]
        self._films = [[_at_most(_FILM_PX, picture) for picture in film] for film in files if len(film) > 1]

    def __len__(self) -> int:
        return len(self._pictures)

    def crop(self, rng: Rng, size_px: tuple[int, int]) -> Array:
        """Cuts some part out of a picture, at any scale.

        Most get other colours, so that a few pictures go a long way.
        """
        picture = self._pictures[rng.integers(len(self))]
        side = int(min(picture.shape[:2]) * rng.uniform(0.15, 1))
        top, left = (rng.integers(length - side + 1) for length in picture.shape[:2])
        part = resized(picture[top : top + side, left : left + side], min(1, max(size_px) / side))
        part = np.rot90(cv2.resize(part, size_px)[:, :: rng.choice([-1, 1])], rng.choice([0, 0, 2]))
        if rng.random() < 0.4:
            return part.copy()
        mixing = np.eye(3)[rng.permutation(3)] - 1 / 3
        tint = np.exp(rng.normal(0, 0.2, (3, 1)) + rng.normal(0.1, 0.25))
        return cv2.transform(part, tint * (1 / 3 + mixing * rng.uniform(0.3, 2.5)))

    def film(self, rng: Rng) -> list[Array]:
        """Cuts some part out of a film, picture by picture.

        With no film in the folder, it is a photo that stands still.
        """
        pictures = self._films[rng.integers(len(self._films))] if self._films else [self.crop(rng, (_FILM_PX,) * 2)]
        side = int(min(pictures[0].shape[:2]) * rng.uniform(0.25, 0.8))
        top, left = (rng.integers(length - side + 1) for length in pictures[0].shape[:2])
        return [picture[top : top + side, left : left + side] for picture in pictures]

    def shading(self, rng: Rng, size_px: tuple[int, int], contrast: float) -> Array:
        """Makes a gain for each pixel, round 1, from a real picture's light and shade."""
        grey = cv2.cvtColor(self.crop(rng, size_px), cv2.COLOR_BGR2GRAY).astype(np.float32)
        return np.asarray(1 + contrast * (grey - grey.mean()) / (grey.std() + 4), np.float32)


def _at_most(longest_px: int, picture: Array) -> Array:
    return resized(picture, min(1, longest_px / max(picture.shape)))


def _pictures_in(path: Path) -> Iterator[Array]:
    capture = open_capture(str(path))  # to which a photo is a film of one picture
    if capture is None:
        return
    for _ in range(_MOST_OF_A_FILM):
        found, picture = capture.read()
        if not found:
            return
        yield picture
