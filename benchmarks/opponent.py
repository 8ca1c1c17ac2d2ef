"""How well each level plays, and what a move costs: `python -m benchmarks.opponent [POSITIONS...]`.

The sides take turns to start. `careful` only takes wins and blocks, and else drops at random. `perfect` is `hard` with
the solver. Each line of a file of POSITIONS begins with a classic game's moves.
"""

from __future__ import annotations

import argparse
import random
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from referee.analysis.solver import solver_is_installed
from referee.rules import CLASSIC, VARIANTS, Round, Side, read_plies
from tests.support.duels import play, solver, timed_ply

PAIRINGS = (("careful", "easy"), ("medium", "easy"), ("hard", "medium"))


def keeps_the_result(players: list[str], moves: str) -> list[bool]:
    round_ = Round().play(*read_plies(moves))
    results = [score and score // abs(score) for score in solver().scores(round_.plies)]
    best = max(each for each in results if each is not None)
    side = round_.position.turn or Side.A
    return [results[timed_ply(round_, side, each, random.Random(moves))[0].column - 1] == best for each in players]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("positions", nargs="*", type=Path)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--variant", choices=VARIANTS, default="classic")
    args = parser.parse_args()
    variant = VARIANTS[args.variant]
    with_solver = [("perfect", "medium")] if variant == CLASSIC and solver_is_installed() else []
    with ProcessPoolExecutor() as pool:
        for pairing in (*PAIRINGS, *with_solver) if args.games else ():
            winners, times_s = zip(*pool.map(partial(play, pairing, variant), range(args.games)), strict=True)
            count = Counter(winners)
            tally = f"{count[Side.A]} won, {count[None]} drawn, {count[Side.B]} lost"
            print(f"{' against '.join(pairing)}: {tally}; the slowest move took {max(times_s):.2f} s", flush=True)
        games = [line.split()[0] for path in args.positions for line in path.read_text().splitlines()]
        players = ["careful", "easy", "medium", "hard", "perfect"]
        for player, kept in zip(
            players, zip(*pool.map(partial(keeps_the_result, players), games), strict=True), strict=False
        ):
            print(f"{player} keeps the best result in {sum(kept)} of {len(kept)} positions")


if __name__ == "__main__":
    main()
