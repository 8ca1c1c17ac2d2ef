"""Referee random games in the simulated garden, and count the missed and false calls.

python -m benchmarks.garden_games [--games 500] [--first 0]
"""

from __future__ import annotations

import argparse

from benchmarks import corpus
from referee.garden.games import random_film
from referee.garden.marking import Marks, mark
from referee.sheet import MatchStart


def referee_game(seed: int) -> Marks:
    film = random_film(seed)
    made = corpus.judged(f"garden-{seed}", film, MatchStart(film.script.round.variant))
    return mark(film.script.calls, made, film.script.free)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--first", type=int, default=0, help="the first seed; `referee demo --seed N` shows a game")
    corpus.add_workers(parser)
    args = parser.parse_args()
    corpus.report(range(args.first, args.first + args.games), referee_game, args.workers)


if __name__ == "__main__":
    main()
