"""A film as the film net is shown it, beside the truth about each cell in each picture."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import cv2
import numpy as np

from referee.garden import light
from referee.garden.film import GardenFilm, Take
from referee.garden.paint import Rng
from training.films.lens import Lens
from training.films.scenes import random_scene
from training.photos import Photos
from vision import Frame
from vision.arrays import Array
from vision.following.follower import Follower
from vision.following.glimpse import Look

_MOST_PICTURES, _LEAST_PICTURES = 900, 8
_STILLS_SHARE = 0.07
_MISHAP_SHARE, _LOST_S = 0.08, 0.6
_ASTRAY_PITCHES = 0.4  # a lattice that is further off is on other holes, or on none


class StoredFilm(NamedTuple):
    """One film, by picture. The first five arrays are the net's input, and the rest are by cell, as in `CellTruth`."""

    t: Array
    damaged: Array
    thumbnails: Array
    readings: Array
    amounts: Array
    contents: Array
    moving: Array
    covered: Array
    colours: Array  # of the two sides, from 0 to 1


def training_film(rng: Rng, photos: Photos) -> StoredFilm:
    """Film a random scene, and follow its board as the referee would. One whose board is hardly found is left out."""
    while True:
        film = random_scene(rng, photos)
        filming = _stills if rng.random() < _STILLS_SHARE else _shots
        lens = Lens(rng, film)
        shots = filming(rng, film, lens)
        rows = list(islice(_rows(film, shots, lens), _MOST_PICTURES))
        if len(rows) >= _LEAST_PICTURES:
            return StoredFilm(*map(np.stack, zip(*rows, strict=True)))


def _shots(rng: Rng, film: GardenFilm, lens: Lens) -> Iterator[tuple[Take, Look]]:
    """Yields each take with the follower's look at it.

    Searching is dear and teaches nothing, so most pictures in which the board would be lost are passed over.
    """
    follower = Follower()
    wanted_t = 0.0
    for take in film.takes():
        if take.t >= wanted_t and (take.mask or rng.random() < _MISHAP_SHARE):
            look = follower.follow(lens.frame_of(take))
            yield take, look
            wanted_t = take.t + _LOST_S if look.holes_px is None else look.next_look_t


def _stills(rng: Rng, film: GardenFilm, lens: Lens) -> Iterator[tuple[Take, Look]]:
    """Yields hard cuts between photos, each taken a little otherwise and held for a while. No disc is seen to fall."""
    follower = Follower()
    t = 0.0
    wanted_t = 0.0
    shake = rng.choice([0, 0.1, 0.5])
    for take in film.takes():
        if take.t < wanted_t or take.mask is None or take.moving().any():
            continue
        wanted_t = take.t + rng.uniform(0.5, 2)
        image_bgr = lens.frame_of(take).image_bgr
        assert image_bgr is not None
        warp: Array = cv2.getRotationMatrix2D(
            take.view.centre_px, rng.normal(0, 4 * shake), 1 + rng.normal(0, 0.06 * shake)
        )
        warp[:, 2] += rng.normal(0, shake * take.view.pitch_px / 2, 2)
        image_bgr = cv2.warpAffine(image_bgr, warp, take.view.size_px, borderMode=cv2.BORDER_REPLICATE)
        image_bgr = light.expose(image_bgr, np.exp(rng.normal(0, 0.12) + rng.normal(0, 0.04, 3)))
        moved = replace(take, motion=warp @ np.vstack([take.motion, (0, 0, 1)]))
        for _ in range(rng.integers(8, 30)):
            t += 0.1
            yield moved, follower.follow(Frame(t, image_bgr))


def _rows(film: GardenFilm, shots: Iterable[tuple[Take, Look]], lens: Lens) -> Iterator[tuple[Array, ...]]:
    sets = [(0.0, film.game_set), *film.script.new_sets]
    for take, look in shots:
        if look.glimpse is None or look.holes_px is None:
            continue
        contents, moving, covered = take.truth()
        astray = np.linalg.norm(look.holes_px - take.holes_px()[1:], axis=2).mean() / take.view.pitch_px
        covered = np.maximum(covered, lens.hides(take)) if astray < _ASTRAY_PITCHES else np.ones_like(covered)
        discs = [game_set.discs for since_t, game_set in sets if since_t <= take.t][-1]
        colours = np.array([disc.colour for disc in discs], np.float16) / 255
        truth = (contents.ravel(), moving.ravel(), covered.ravel().astype(np.float16), colours)
        yield np.array(look.t), np.array(look.damaged), *look.glimpse, *truth
