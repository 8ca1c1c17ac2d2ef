"""A still picture of a position in the garden."""

from __future__ import annotations

from referee.garden.film import GardenFilm
from referee.garden.script import Script
from referee.garden.sets import GameSet
from referee.garden.viewpoint import Viewpoint
from referee.rules import Position
from vision.arrays import Array


def photograph(position: Position, game_set: GameSet, view: Viewpoint, seed: int = 0) -> Array:
    script = Script(start=position)
    script.wait(1)
    return next(frame.image_bgr for frame in GardenFilm(script, game_set, view, seed) if frame.image_bgr is not None)
