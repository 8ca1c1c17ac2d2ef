"""Fail if a figure has slipped. Raise these as the referee improves.

A few simulated games are always played. The scorer's photos and films are judged too, where it is there.
"""

from __future__ import annotations

import json
import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial

import numpy as np

from referee.garden.games import random_film
from referee.garden.marking import Marks, mark
from referee.sheet import MatchStart
from referee.watching import watch

SEEDS = range(5000, 5008)  # seven are perfect, but another processor's rounding may tip one
AT_LEAST = {
    "garden": {"perfect": 6, "recorded_right": 7},
    "afternoons": {"perfect": 12, "recorded_right": 14},  # with AVX2 all are perfect, and without it 12
    "habits": {"perfect": 11},
    "photos": {"found": 65, "perfect": 61, "refused": 12},
    "films": {"perfect": 25},
    "stories": {"perfect": 10},
    "replays": {"perfect": 26},
    "sequences": {"perfect": 5},
    "footage": {"perfect": 3},
}
PROMPT = {"delay_p50_s": 0.4, "delay_p95_s": 0.7, "doubted": 1}
AT_MOST = {
    "garden": {"delay_p50_s": 0.4},
    "afternoons": {"doubted": 2, "false_fouls": 1},  # with AVX2 there is none
    "habits": PROMPT,
    "photos": {"misread": 1},
    "films": PROMPT,
    "stories": PROMPT,
    "replays": PROMPT,
    "sequences": {"doubted": 1},
    "footage": {"doubted": 1},
}


def marks_of(seed: int) -> Marks:
    film = random_film(seed)
    reports = watch(film, MatchStart(film.script.round.variant))
    made = [(line.t, line.entry) for report in reports for line in report.lines]
    return mark(film.script.calls, made, film.script.free)


def garden_figures() -> dict[str, float]:
    with ProcessPoolExecutor() as pool:
        games = list(pool.map(marks_of, SEEDS))
    figures = {
        "perfect": sum(game.recorded_right and not game.faults for game in games),
        "recorded_right": sum(game.recorded_right for game in games),
        "delay_p50_s": float(np.median([delay for game in games for delay in game.ply_delays_s])),
    }
    print(f"{len(games)} simulated games: {figures}")
    return figures


def scored_figures(scorer: str, kind: str) -> dict[str, float]:
    report = subprocess.run([scorer, kind], stdout=subprocess.PIPE, text=True, check=True).stdout
    print(report, end="")
    return json.loads(report.splitlines()[-1])


def slips(kind: str, figures: dict[str, float]) -> list[str]:
    low = [f"{name} is under {floor}" for name, floor in AT_LEAST[kind].items() if figures[name] < floor]
    high = [f"{name} is over {ceiling}" for name, ceiling in AT_MOST[kind].items() if figures[name] > ceiling]
    return [f"{kind}: {slip}" for slip in low + high]


if __name__ == "__main__":
    scorer, figures = sys.argv[1], {"garden": garden_figures()}
    if os.access(scorer, os.X_OK):
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            kinds = [kind for kind in AT_LEAST if kind != "garden"]
            figures |= zip(kinds, pool.map(partial(scored_figures, scorer), kinds), strict=True)
    sys.exit("\n".join(slip for kind, measured in figures.items() for slip in slips(kind, measured)) or 0)
