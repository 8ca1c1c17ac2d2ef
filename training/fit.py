"""Fit the judge to the nets, from traces of simulated games, and write `referee/judge/fitted.py`.

python -m training.fit [--games 100]
"""

from __future__ import annotations

import argparse
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks import corpus
from benchmarks.garden_games import Game
from benchmarks.holes import Sample, of_a_render
from referee.garden.games import rehearsal_film
from referee.judge import fitted
from referee.judge.tracking.risks import Risks, level_of
from vision import Observation
from vision.arrays import Array

FIRST_GAME, FIRST_HABIT_GAME, HABIT_SHARE = 5200, 8500, 0.4
RISKY_SHARE = 0.1  # of the garden's rehearsals, by their risk alone. Lookalikes and other troubles add to them.
POOR_SHARE = 0.1  # of its games, at some time. About as many have a wrong call.
_TRUSTS = [n / 20 for n in range(6, 31)]


def fitted_trust(log_odds: Array, true: Array) -> float:
    """Finds what the log odds must be multiplied by to make the truth likeliest."""
    for_the_truth = np.where(true, log_odds, -log_odds)
    return min(_TRUSTS, key=lambda trust: np.logaddexp(0, -trust * for_the_truth).sum())


def as_source(trust: float, risky: float, poor: float) -> str:
    return (
        '"""The numbers that suit the shipped nets. `python -m training.fit` writes this file."""\n\n'
        f"TRUST = {trust}  # the film net's log odds of a disc, times this, come true as often as they say\n"
        f"RISKY = {risky:.2g}  # the chance of being misread past which a hole can't be relied on\n"
        f"POOR = {poor:.2g}  # that of the worst holes, past which the status warns of the view\n"
    )


def _highest_risks(game: Game, trust: float) -> list[float]:
    """Gives the highest level of risk in a rehearsal on the game's set-up, and then in the game."""
    rehearsal = corpus.observed(f"rehearsal-{game}", rehearsal_film(game.film))
    return [max(_levels(each, Risks(trust)), default=0) for each in (rehearsal, game.observations())]


def _levels(observations: list[Observation], risks: Risks) -> Iterator[float]:
    for observation in observations:
        if observation.evidence:
            risks.note(observation.t, observation.evidence)
            yield level_of(risks.holes)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m training.fit", description=__doc__)
    parser.add_argument("--games", type=int, default=100, help="with some more in which people have habits")
    parser.add_argument("--output", type=Path, default=Path(fitted.__file__))
    corpus.add_workers(parser)
    args = parser.parse_args(arguments)
    games = [Game(FIRST_GAME + n) for n in range(args.games)]
    habit_games = [Game(FIRST_HABIT_GAME + n, habits=True) for n in range(int(HABIT_SHARE * args.games))]
    with corpus.pool(args.workers) as pool:
        sample = Sample.joined(pool.map(of_a_render, games + habit_games))
        trust = fitted_trust(sample.film, sample.true)
        rehearsed, played = zip(*pool.map(partial(_highest_risks, trust=trust), games), strict=True)
    source = as_source(trust, np.quantile(rehearsed, 1 - RISKY_SHARE), np.quantile(played, 1 - POOR_SHARE))
    args.output.write_text(source)
    print(source)


if __name__ == "__main__":
    main()
