"""Referee random games in the simulated garden, and count the missed and false calls.

python -m benchmarks.garden_games [--games 200] [--first 0]
"""

from __future__ import annotations

import argparse
from concurrent.futures import ProcessPoolExecutor

import cv2
import numpy as np

from referee.garden.games import random_film
from referee.garden.marking import Marks, mark
from referee.sheet import MatchStart
from referee.watching import watch


def referee_game(seed: int) -> tuple[int, Marks]:
    cv2.setNumThreads(1)
    film = random_film(seed)
    reports = watch(film, MatchStart(film.script.round.variant))
    made = [(line.t, line.entry) for report in reports for line in report.lines]
    return len(film.script.calls), mark(film.script.calls, made)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--first", type=int, default=0, help="the first seed; `referee demo --seed N` shows a game")
    parser.add_argument("--workers", type=int)
    args = parser.parse_args()
    seeds, games = range(args.first, args.first + args.games), []
    with ProcessPoolExecutor(args.workers) as pool:
        for seed, (calls, marks) in zip(seeds, pool.map(referee_game, seeds), strict=True):
            games.append((calls, marks))
            if marks.faults:
                first = [f"missed at {true.t:.1f} s {true.call}" for true in marks.missed[:1]]
                first += [f"false at {t:.1f} s {call}" for t, call in marks.false[:1]]
                print(
                    f"seed {seed}: {len(marks.missed)} missed, {len(marks.false)} false",
                    *first,
                    sep="\n    ",
                    flush=True,
                )
    calls = sum(count for count, _ in games)
    missed, false = sum(len(marks.missed) for _, marks in games), sum(len(marks.false) for _, marks in games)
    median_s, late_s = np.percentile([delay for _, marks in games for delay in marks.ply_delays_s], [50, 95])
    print(f"{len(games)} games, {sum(not marks.faults for _, marks in games)} perfect; {calls} calls")
    print(f"{missed} missed and {false} false: {1000 * (missed + false) / calls:.1f} in 1,000")
    print(f"delay of a ply: median {median_s:.2f} s, 95th percentile {late_s:.2f} s")


if __name__ == "__main__":
    main()
