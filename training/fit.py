"""Fit the tracker's chances to the shipped nets. Run it again to resume."""

from __future__ import annotations

import argparse
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import cv2
import numpy as np

from benchmarks.corpus import observed
from referee.garden.film import GardenFilm
from referee.garden.games import habit_film, random_film
from referee.rules import COLUMNS, ROWS
from training.chains import Chains, chains_of, true_contents
from training.photos import Photos
from training.sets import training_set
from vision.tuning import STILL


def wild_film(seed: int, photos: Photos) -> GardenFilm:
    """A set such as real photos show, before a real picture."""
    game_set = training_set(np.random.default_rng(seed), wild=False)
    game_set = replace(game_set, board=replace(game_set.board, columns=len(COLUMNS), rows=len(ROWS)))
    film = habit_film(seed)
    return replace(film, game_set=game_set, frames_per_s=10, backdrop=lambda rng, size, _: photos.crop(rng, size))
