"""Referee random games in the simulated garden, and count the missed and false calls.

python -m benchmarks.garden_games [--games 500] [--first 0] [--habits] [--perfect]
"""

from __future__ import annotations

import argparse
from functools import partial

from benchmarks import corpus
from benchmarks.perfect_eye import perfectly_observed
from referee.garden.games import habit_film, random_film
from referee.garden.marking import Marks, mark
from referee.sheet import MatchStart


def referee_game(seed: int, *, habits: bool = False, perfect: bool = False) -> Marks:
    film, name = (habit_film(seed), f"habits-{seed}") if habits else (random_film(seed), f"garden-{seed}")
    seen = perfectly_observed(film) if perfect else corpus.observed(film)
    made = corpus.judged("perfect-" * perfect + name, seen, MatchStart(film.script.round.variant))
    return mark(film.script.calls, made, film.script.free)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--first", type=int, default=0, help="the first seed; `referee demo --seed N` shows a game")
    parser.add_argument("--habits", action="store_true", help="fair play, with a player on each side of the frame")
    parser.add_argument("--perfect", action="store_true", help="judge from the truth, in place of the nets")
    corpus.add_workers(parser)
    args = parser.parse_args()
    marks_of = partial(referee_game, habits=args.habits, perfect=args.perfect)
    corpus.report(range(args.first, args.first + args.games), marks_of, args.workers)


if __name__ == "__main__":
    main()
