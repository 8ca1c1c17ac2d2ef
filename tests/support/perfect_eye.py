"""The evidence that faultless nets would give. With it, a wrong call is the judge's own, or can't be avoided."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from referee.garden.film import GardenFilm
from vision import Observation, Sight
from vision.evidence import STILL, Evidence, Readings
from vision.reading.cells import CELLS_WITH_RIM
from vision.reading.palette import EMBEDDING_LENGTH
from vision.sources.source import LOOK_EVERY_S
from vision.tuning import PLAIN

_SHARE = 0.3  # of a hole


def perfectly_observed(film: GardenFilm) -> Iterator[Observation]:
    sets = [(0.0, film.game_set), *film.script.new_sets]
    colours = list(dict.fromkeys(disc.colour for _, game_set in sets for disc in game_set.discs))
    looks = np.column_stack([3 * np.eye(len(colours) + 1, EMBEDDING_LENGTH - 3), [(0, 0, 0), *colours]])
    held, told, wanted_t = np.full(CELLS_WITH_RIM, -1), b"", 0.0
    for take in film.takes():
        if take.t < wanted_t:
            continue
        wanted_t = take.t + LOOK_EVERY_S
        if take.mask is None:
            yield Observation(take.t, Sight.NO_FRAME)
            continue
        contents, moving, covered = (part.ravel() for part in take.truth())
        discs = [game_set for since_t, game_set in sets if since_t <= take.t][-1].discs
        in_view = (covered < _SHARE) & (moving < _SHARE)
        held[in_view] = np.array([0, *(1 + colours.index(disc.colour) for disc in discs)])[contents[in_view]]
        if told != (told := held.tobytes()):
            readings = Readings(PLAIN * (held >= 0) * (2 * (held > 0) - 1), looks[held.clip(0)])
        passing = np.where((moving >= _SHARE) & (covered < _SHARE), -STILL, STILL)
        yield Observation(take.t, Sight.FRAME, evidence=Evidence(readings, in_view, passing))
