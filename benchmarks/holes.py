"""Measure the film net picture by picture: `python -m benchmarks.holes [--games 100] [--habits] [--photos FOLDER]`.

A few games give most wrong calls, so those are too noisy to compare two nets by. This counts the holes that are read
wrongly, the falls that are seen, and whether the judge's chances come true that often.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks import corpus, garden_games, real_games
from referee.garden.film import GardenFilm
from referee.garden.games import LAWN_VIEW, PINE_SET
from referee.judge import fitted
from vision import Observation
from vision.arrays import Array
from vision.following.glimpse import DISC, Look
from vision.nets import sigmoid
from vision.reading.cells import HOLES

_EVERY_S = 0.3  # between the pictures whose holes are counted
_SETTLED_S = 0.5  # since a disc last stirred in the hole
_PLAINLY_MOVING = 0.5  # of the hole
_BANDS = (0, 0.001, 0.01, 0.1, 0.5, 0.9, 0.99, 0.999, 1)


class Sample(NamedTuple):
    """Readings beside the truth. The first three are of settled holes in view, the rest log odds of a moving disc."""

    true: Array  # it holds a disc
    film: Array  # the film net's log odds of that
    still: Array  # the still nets'
    moving: Array  # in holes that a disc is passing
    calm: Array  # in the settled ones

    @classmethod
    def joined(cls, samples: Iterable[Sample]) -> Sample:
        return cls(*map(np.concatenate, zip(*samples, strict=True)))


def of_a_render(game: garden_games.Game) -> Sample:
    return Sample.joined(_samples(game.film, game.looks(), game.observations()))


def of_real_pixels(game: real_games.Game) -> Sample:
    return Sample.joined(_samples(GardenFilm(game.script, PINE_SET, LAWN_VIEW), game.looks(), game.observations()))


def _samples(film: GardenFilm, looks: list[Look], observations: list[Observation]) -> Iterator[Sample]:
    seen = {look.t: (look.glimpse, each.evidence) for look, each in zip(looks, observations, strict=True)}
    stirred_t = np.zeros(len(HOLES))
    were = np.zeros(len(HOLES))
    still = np.zeros(len(HOLES))
    due_t = 0.0
    for take in film.takes():
        contents, passing = take.contents().ravel(), take.moving().ravel()
        stirred_t[(passing > 0) | (contents != were)] = take.t
        were = contents
        glimpse, evidence = seen.get(take.t, (None, None))
        still = glimpse.readings[:, DISC] if glimpse else still
        if evidence and take.mask:
            settled = HOLES & (take.t - stirred_t > _SETTLED_S) & (take.t >= due_t)
            shown = settled & evidence.in_view
            passed = HOLES & (passing > _PLAINLY_MOVING)
            due_t = take.t + _EVERY_S if take.t >= due_t else due_t
            holes = (contents[shown] > 0, evidence.readings.disc[shown], still[shown])
            yield Sample(*holes, evidence.moving[passed], evidence.moving[settled])


def print_figures(sample: Sample) -> None:
    for name, log_odds in (("the film net", sample.film), ("the still nets", sample.still)):
        wrong = 10_000 * np.mean((log_odds > 0) != sample.true)
        print(f"{name}: {wrong:.1f} in 10,000 of {len(log_odds):,} settled holes wrong")
    seen = np.mean(sample.moving > 0)
    false = 10_000 * np.mean(sample.calm > 0)
    print(f"{seen:.1%} of moving discs seen; {false:.1f} in 10,000 settled holes seem to have one")
    chances = sigmoid(fitted.TRUST * sample.film)
    for low, high in pairwise(_BANDS):
        if (band := (low < chances) & (chances <= high)).any():
            said = chances[band].mean()
            true = sample.true[band].mean()
            print(f"a disc, {low} to {high}: {np.count_nonzero(band):,} holes, {said:.3%} said, {true:.3%} true")


def main() -> None:
    parser = garden_games.parser_for_games(__doc__, games=100)
    parser.add_argument("--photos", type=Path, metavar="FOLDER", help="on games made from the pixels of these")
    args = parser.parse_args()
    with corpus.pool(args.workers) as pool:
        if args.photos:
            samples = pool.map(of_real_pixels, real_games.games_in(args.photos))
        else:
            samples = pool.map(of_a_render, garden_games.chosen_games(args))
        print_figures(Sample.joined(samples))


if __name__ == "__main__":
    main()
