"""What grows with a match: `python -m benchmarks.long_match`. Compares one of 2,000 rounds with one of 200."""

from __future__ import annotations

import itertools
import os
import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import psutil

from benchmarks import processes
from referee.records.archive import Archive
from referee.records.recorder import Recorder
from referee.rules import FIVE
from tests.support.long_match import match_of
from tests.support.served import Served
from vision.sources.no_camera import NoCamera

SIZES, REPEATS, RUNS = (200, 2000), 40, 5


def cpu_ms(work: Callable[[], object], clock: Callable[[], float] = time.process_time, repeats: int = 1) -> float:
    start = clock()
    for _ in range(repeats):
        work()
    return 1000 * (clock() - start) / repeats


def costs_ms(rounds: int, folder: Path) -> dict[str, float]:
    """Measures the CPU time of each job on a stored match. The referee is stopped so that the match is left open."""
    os.environ["REFEREE_HOME"] = str(folder)
    recorder = Recorder(Archive(folder), NoCamera())
    costs = {"taking the match up": cpu_ms(lambda: recorder.take_up(lambda _: True))}
    recorder.close(finished=False)
    with Served("dashboard") as served:
        referee = psutil.Process(served.process.pid)
        api = served.api
        corrections = itertools.cycle(({"kind": "enter", "column": 4}, {"kind": "undo"}))

        def own_s() -> float:
            return sum(referee.cpu_times()[:2])

        def with_children_s() -> float:
            return sum(referee.cpu_times()[:4])

        def get(path: str) -> object:
            return api.get(path).raise_for_status()

        assert served.state["round"] == rounds + 1
        costs["a restart, until the dashboard answers"] = 1000 * own_s()
        costs["a call"] = cpu_ms(
            lambda: api.post("corrections", json=next(corrections)).raise_for_status(), own_s, REPEATS
        )
        costs["the last round's page"] = cpu_ms(lambda: get(f"matches/1/rounds/{rounds}"), own_s, REPEATS)
        before_s = own_s()
        costs["the whole log"] = cpu_ms(lambda: get("matches/1"), with_children_s)
        costs["    of which in the referee's process"] = 1000 * (own_s() - before_s)
    return costs


def showing_ms(folder: Path, *flags: str) -> float:
    os.environ["REFEREE_HOME"] = str(folder)
    return 1000 * processes.command("matches", "show", "1", *flags).cpu_s


def compare(runs: list[list[dict[str, float]]]) -> None:
    for name in runs[0][0]:
        short_ms, long_ms = (statistics.median(costs[name] for costs in size) for size in zip(*runs, strict=True))
        print(f"{name}: {long_ms:.1f} ms of CPU against {short_ms:.1f} ms, a ratio of {long_ms / short_ms:.2f}")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folders = {rounds: Path(scratch, str(rounds)) for rounds in SIZES}
        for rounds, folder in folders.items():
            Archive(folder).save(match_of(rounds))
        compare([[costs_ms(rounds, folder) for rounds, folder in folders.items()] for _ in range(RUNS)])
        # Five in a Row, so that the solver's time, which is the same for each round, hides nothing.
        fives = {rounds: Path(scratch, f"five-{rounds}") for rounds in SIZES}
        for rounds, folder in fives.items():
            Archive(folder).save(match_of(rounds, FIVE), closed=True)
        lasts = [(folder, str(rounds)) for rounds, folder in fives.items()]
        compare([[{"`matches show --round`": showing_ms(at, "--round", n)} for at, n in lasts] for _ in range(RUNS)])
        compare([[{"`matches show`": showing_ms(folder)} for folder in fives.values()]])


if __name__ == "__main__":
    main()
