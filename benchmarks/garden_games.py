"""Referee random games in the simulated garden, and count the missed and false calls.

python -m benchmarks.garden_games [--games 500] [--first 0] [--habits] [--perfect]
"""

from __future__ import annotations

import argparse
from dataclasses import dataclass, replace
from functools import cached_property

from benchmarks import corpus
from referee.garden.film import GardenFilm
from referee.garden.games import habit_film, random_film
from referee.garden.marking import Marks, mark
from referee.sheet import MatchStart
from tests.support.perfect_eye import perfectly_observed
from vision import Observation
from vision.following.glimpse import Look

FIRST_FRESH_SEED = 10_000  # nothing is fitted on the games from this one on


@dataclass(frozen=True)
class Game:
    seed: int
    habits: bool = False
    perfect: bool = False

    def __str__(self) -> str:
        name = f"{'habits' if self.habits else 'garden'}-{self.seed}"
        return f"perfect-{name}" if self.perfect else name

    @cached_property
    def film(self) -> GardenFilm:
        return habit_film(self.seed) if self.habits else random_film(self.seed)

    def looks(self) -> list[Look]:
        return corpus.looks(str(self), self.film)

    def observations(self) -> list[Observation]:
        return list(perfectly_observed(self.film)) if self.perfect else corpus.observed(str(self), self.film)

    def marks(self) -> Marks:
        script = self.film.script
        return mark(script.calls, corpus.judged(self.observations(), MatchStart(script.round.variant)), script.free)


def parser_for_games(description: str | None, games: int, first: int = FIRST_FRESH_SEED) -> argparse.ArgumentParser:
    """Make a parser with the flags that choose some games, for `chosen_games`."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--games", type=int, default=games)
    parser.add_argument("--first", type=int, default=first, help="the first seed; `referee demo --seed N` shows a game")
    parser.add_argument("--habits", action="store_true", help="fair play, with a player on each side of the frame")
    corpus.add_workers(parser)
    return parser


def chosen_games(args: argparse.Namespace) -> list[Game]:
    return [Game(args.first + n, args.habits) for n in range(args.games)]


def main() -> None:
    parser = parser_for_games(__doc__, games=500, first=0)
    parser.add_argument("--perfect", action="store_true", help="judge from the truth, in place of the nets")
    args = parser.parse_args()
    games = [replace(game, perfect=args.perfect) for game in chosen_games(args)]
    corpus.report(games, Game.marks, args.workers)


if __name__ == "__main__":
    main()
