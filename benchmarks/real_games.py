"""Play whole games with the pixels of real photos: `python -m benchmarks.real_games FOLDER`.

A photo's own discs and empty holes are moved from cell to cell. The falls, the arms and the shake are drawn, and an
emptied hole repeats the backdrop of the nearest empty one.
"""

from __future__ import annotations

import argparse
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import cv2
import numpy as np

from benchmarks import corpus
from benchmarks.labels import Photo, labelled_photos
from benchmarks.real_pixels import FRAMES_PER_S, shrunk, view_of
from referee.garden.board import Disc
from referee.garden.games import PINE_SET
from referee.garden.incidents import GameStory
from referee.garden.marking import Marks, mark
from referee.garden.paint import Rng, blend
from referee.garden.props import Canvas, Outfit
from referee.garden.script import Script
from referee.garden.weather import Trouble, Weather
from referee.rules import ROWS, Side
from referee.sheet import MatchStart
from vision import Frame, Observation, read_photo
from vision.arrays import Array
from vision.following.glimpse import Look
from vision.patches import cell_axes

_LEAST_EMPTY_HOLES = 7
_PATCH_PX = 48
_FROM_PATCH = np.array([[1 / _PATCH_PX, 0, -0.5], [0, 1 / _PATCH_PX, -0.5], [0, 0, 1]])
_Y, _X = np.mgrid[:_PATCH_PX, :_PATCH_PX].astype(np.float32) / _PATCH_PX - 0.5


@dataclass(frozen=True)
class Game:
    photo: Photo
    seed: int

    def __str__(self) -> str:
        return f"{self.photo.path.parent.name}-{self.photo.path.stem}-{self.seed}"

    @cached_property
    def script(self) -> Script:
        script = Script()
        story = GameStory(np.random.default_rng(self.seed), script, PINE_SET)
        script.wait(1)
        story.play(42, gap_s=1.6)
        script.wait(3)
        return script

    def looks(self) -> list[Look]:
        return corpus.looks(f"real-{self}", film_of(self, self.script))

    def observations(self) -> list[Observation]:
        return corpus.observed(f"real-{self}", film_of(self, self.script))

    def marks(self) -> Marks:
        return mark(self.script.calls, corpus.judged(self.observations(), MatchStart()))


class Pieces:
    """Cuts a photo's cells out, and puts them back elsewhere."""

    def __init__(self, rng: Rng, photo_bgr: Array, holes_px: Array, grid: list[str]) -> None:
        self._photo = photo_bgr
        self._warps = cell_axes(holes_px) @ _FROM_PATCH
        labels = np.array([*map(list, grid)])
        discs = [np.argwhere(labels == side) for side in Side]
        self._discs = [[self._cut(*each[rng.integers(len(each))]) for _ in range(holes_px.shape[1])] for each in discs]
        self.emptied = photo_bgr.copy()
        empty = np.argwhere(labels == ".")
        for row, column in np.argwhere(labels != "."):
            nearest = empty[np.abs(empty - (row, column)).sum(axis=1).argmin()]
            self._paste(self.emptied, self._cut(*nearest), row, column, 0)

    def with_discs(self, discs: tuple[Disc, ...]) -> Array:
        picture = self.emptied.copy()
        for side, column, row, _ in discs:
            for hole in {int(np.floor(row)), int(np.ceil(row))} & set(range(len(ROWS))):
                self._paste(picture, self._discs[side][int(column)], hole, int(column), row - hole)
        return picture

    def _cut(self, row: int, column: int) -> Array:
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(self._photo, self._warps[row, column], (_PATCH_PX, _PATCH_PX), flags=flags)

    def _paste(self, picture: Array, patch: Array, row: int, column: int, down: float) -> None:
        """Pastes a patch over a hole, `down` rows lower. A disc on its way shows only where it overlaps the hole."""
        reach = np.maximum(np.hypot(_X, _Y), np.hypot(_X, _Y - down))
        alpha = np.clip(((0.4 if down else 0.5) - reach) / 0.05, 0, 1).astype(np.float32)
        moved = np.roll(patch, round(down * _PATCH_PX), axis=0)
        warp = self._warps[row, column].copy()
        corners_px = warp @ [[0, 0, _PATCH_PX, _PATCH_PX], [0, _PATCH_PX, 0, _PATCH_PX], [1, 1, 1, 1]]
        (left, top), (right, bottom) = (each.clip(0).astype(int) for each in (corners_px.min(1), corners_px.max(1)))
        box = picture[top : bottom + 1, left : right + 1]
        warp[:, 2] -= (left, top)
        box[:] = blend(box, *(cv2.warpAffine(each, warp, box.shape[1::-1]) for each in (moved, alpha)))


def film_of(game: Game, script: Script) -> Iterator[Frame]:
    """Yields the frames of a script that is played with a photo's pixels. Every second game is hand-held."""
    rng = np.random.default_rng(game.seed)
    photo_bgr = shrunk(game.photo.path)
    holes_px = read_photo(photo_bgr).holes_px
    if holes_px is None or game.photo.grid is None:
        return
    pieces = Pieces(rng, photo_bgr, holes_px, game.photo.grid)
    view = view_of(photo_bgr, holes_px)
    weather = Weather(rng, view, {Trouble.HAND_HELD, Trouble.CLOUDS} if game.seed % 2 else set())
    outfits = {side: Outfit.random(rng) for side in Side}
    shown = tuple[Disc, ...]()
    picture = pieces.emptied
    for index in range(int(script.t * FRAMES_PER_S)):
        t = index / FRAMES_PER_S
        if (discs := script.discs_at(t)) != shown:
            shown = discs
            picture = pieces.with_discs(discs)
        canvas = Canvas(picture.copy(), view)
        for actor in script.actors:
            if actor.shows(t):
                actor.draw(canvas, t, PINE_SET, outfits)
        yield Frame(t, weather.apply(canvas.picture, t, index))


def games_in(folder: Path, first: int = 0) -> list[Game]:
    return [Game(photo, seed) for seed, photo in enumerate(filter(is_playable, labelled_photos(folder)), first)]


def is_playable(photo: Photo) -> bool:
    cells = "".join(photo.grid or ())
    enough = all(side in cells for side in Side) and cells.count(".") >= _LEAST_EMPTY_HOLES
    return enough and read_photo(shrunk(photo.path)).holes_px is not None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    corpus.add_workers(parser)
    args = parser.parse_args()
    corpus.report(games_in(args.folder, args.first), Game.marks, args.workers)


if __name__ == "__main__":
    main()
