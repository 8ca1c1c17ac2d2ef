"""Real pictures, which give the renders backdrops and textures that no painter here makes."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from referee.garden.paint import Array, Rng
from vision.finding.search import resized
from vision.sources.capture import open_capture

_LONGEST_PX = 1400
_FILM_STRIDE, _MOST_OF_A_FILM = 60, 5


class Photos:
    def __init__(self, folder: Path) -> None:
        """Every picture in the folder, and a few from each film."""
        pictures = (picture for path in sorted(folder.iterdir()) for picture in _pictures_in(path))
        self._pictures = [resized(picture, min(1, _LONGEST_PX / max(picture.shape))) for picture in pictures]

    def __len__(self) -> int:
        return len(self._pictures)

    def crop(self, rng: Rng, size_px: tuple[int, int]) -> Array:
        """Some part of one, at any scale. Most are given other colours, so that a few pictures go a long way."""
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

    def shading(self, rng: Rng, size_px: tuple[int, int], contrast: float) -> Array:
        """A gain for each pixel, round 1."""
        grey = cv2.cvtColor(self.crop(rng, size_px), cv2.COLOR_BGR2GRAY).astype(np.float32)
        return np.asarray(1 + contrast * (grey - grey.mean()) / (grey.std() + 4), np.float32)


def _pictures_in(path: Path) -> Iterator[Array]:
    capture = open_capture(str(path))  # to which a photo is a film of one picture
    if capture is None:
        return
    for index in range(_FILM_STRIDE * _MOST_OF_A_FILM):
        found, picture = capture.read()
        if not found:
            return
        if index % _FILM_STRIDE == 0:
            yield picture
