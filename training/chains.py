"""What the tracker's chances are fitted to: each cell's spells as they stood at some moments, with the truth."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from referee.garden.film import GardenFilm
from referee.judge import tuning
from referee.judge.board import PLACES
from referee.judge.tracking.colours import DiscColours
from referee.judge.tracking.places import EACH, FROM_CAMERA, ON_THE_FLOOR
from referee.judge.tracking.sightings import Sightings
from referee.judge.tracking.spells import Spells
from vision import Observation
from vision.arrays import Array
from vision.reading.palette import Palette

_AGES_S = np.array([0, 0.3, 1, 3, 10, 30])  # a cell is taken each time that its latest spell passes one of these
_CALLED_AFTER_S, _BOUNCE_S, _UPHEAVAL_S = 0.5, 0.7, 4.0


class Chains(NamedTuple):
    """Each array is by chain and spell, the latest first."""

    spells: Array
    contents: Array  # towards the spell's end
    priors: Array  # the tracker's surprise at each kind of change, with the rest of the board as it truly was


def true_contents(film: GardenFilm, times: Iterable[float]) -> Array:
    by_time = {take.t: take.contents().ravel()[FROM_CAMERA] for take in film.takes()}
    return np.array([by_time[t] for t in times])


def chains_of(observations: list[Observation], truth: Array) -> Chains:
    """The colours are learnt as the tracker learns them, from calls that are all right."""
    times, sightings = np.array([observation.t for observation in observations]), Sightings()
    colours = DiscColours(spells := Spells(sightings), Palette())
    priors = _priors(times, truth)
    taken, believed, passed = [], truth[0], np.zeros(len(PLACES))
    starter = next((int(contents.max()) - 1 for contents in truth if contents.any()), 0)
    for now, observation in zip(truth, observations, strict=True):
        sightings.note(observation)
        if observation.evidence is None:
            continue
        spells.note(observation.evidence)
        called = truth[np.searchsorted(times, observation.t - _CALLED_AFTER_S)]
        colours.note(observation.evidence.readings, called, np.where(called == now, now, 0), starter)
        if (believed != (believed := called)).any():
            colours.remember(believed)
        stage = spells.latest["before_t"] + 1e-4 * np.searchsorted(_AGES_S, spells.latest["seen_s"])
        if (due := (passed != (passed := stage)) & sightings.in_view & (spells.all["seen_s"][:, 1] > 0)).any():
            chains, cells = spells.all[due], EACH[due, None]
            late_t = np.maximum((chains["before_t"] + chains["seen_t"]) / 2, chains["seen_t"] - _BOUNCE_S)
            held, soon = (truth[np.searchsorted(times[:-1], t), cells] for t in (late_t, late_t + _BOUNCE_S))
            contents = np.where((held == 0) & (chains["look"] > 0), soon, held)
            taken.append((chains, contents, priors[np.searchsorted(times, chains["before_t"]), cells]))
    return Chains(*map(np.concatenate, zip(*taken, strict=True)))


def _priors(times: Array, truth: Array) -> Array:
    """For each picture and cell: of a disc's coming, going, and giving way to another."""
    earlier, later = (truth[np.searchsorted(times[:-1], times + seconds)] for seconds in (-_UPHEAVAL_S, _BOUNCE_S))
    supported = (np.roll(np.maximum(truth, later), 1, axis=1) > 0) | ON_THE_FLOOR
    moved = (earlier > 0) & (earlier != later)
    going = np.where(moved.sum(axis=1, keepdims=True) > moved, 0, tuning.LOSS)
    return np.stack([np.where(supported, tuning.PLY, tuning.JAM), going, going + tuning.PLY * (going > 0)], axis=-1)
