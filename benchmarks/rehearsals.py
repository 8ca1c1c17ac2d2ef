"""Rehearse on random set-ups, then play on them, and sum the games by the verdict.

python -m benchmarks.rehearsals [--games 200] [--first 10000] [--habits]
"""

from __future__ import annotations

from collections import Counter

from benchmarks import corpus
from benchmarks.garden_games import Game, chosen_games, parser_for_games
from referee.garden.games import rehearsal_film
from referee.garden.marking import Marks
from referee.rehearsal import Assessment, Readiness
from tests.support.looking import rehearsed


def _rehearse_and_play(game: Game) -> tuple[Assessment, Marks]:
    return rehearsed(rehearsal_film(game.film)).assess(), game.marks()


def main() -> None:
    args = parser_for_games(__doc__, games=200).parse_args()
    with corpus.pool(args.workers) as pool:
        results = list(pool.map(_rehearse_and_play, chosen_games(args)))
    for verdict in Readiness:
        if these := [(assessment, marks) for assessment, marks in results if assessment.verdict is verdict]:
            advice = Counter(name for assessment, _ in these for name in assessment.advice)
            print(f"\n{verdict}: {len(these) / len(results):.0%}, with the advice {dict(advice.most_common())}")
            corpus.print_sums([marks for _, marks in these])


if __name__ == "__main__":
    main()
