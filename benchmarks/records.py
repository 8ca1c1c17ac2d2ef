"""What the list and the standings cost as matches pile up: `python -m benchmarks.records`."""

from __future__ import annotations

import random
import tempfile
import timeit
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import numpy as np

from referee.judge import Judge
from referee.records.archive import Archive
from referee.records.database import transaction
from referee.records.record import MatchRecord, Origin
from referee.records.rows import write_record
from referee.sheet import Enter, MatchStart, Restart, Scoresheet, make_teams
from referee.sheet.lines import Line

SIZES = (1_000, 10_000)
PLAYERS, KINDS, RUNS = 30, 200, 15


def random_match(rng: random.Random) -> MatchRecord:
    names = [f"Player {number}" for number in rng.sample(range(PLAYERS), rng.choice([2, 2, 4]))]
    judge = Judge(MatchStart(first_to=2, teams=make_teams(names)))
    sheet = Scoresheet()
    lines: list[Line] = []
    while not sheet.match.winner:
        columns = [column for column, stack in enumerate(sheet.position.stacks, 1) if len(stack) < 6]
        for entry in judge.correct(Restart() if sheet.outcome else Enter(rng.choice(columns))):
            sheet = sheet.after(entry)
            lines.append(Line.of(entry, sheet, len(lines), datetime.now(UTC)))
    return MatchRecord.of("", Origin("Camera 0", "camera 0", live=True, run="0"), lines)


def filled(folder: Path, count: int) -> Archive:
    rng = random.Random(0)
    archive = Archive(folder)
    kinds = [random_match(rng) for _ in range(KINDS)]
    with transaction(archive.path, write=True) as db:
        for number in range(count):
            write_record(db, replace(kinds[number % KINDS], uid=f"{number:032x}"), closed=True)
    return archive


def costs_ms(archive: Archive, count: int) -> Iterator[float]:
    for work in (archive.page, lambda: archive.page(before=count // 2), archive.standings):
        yield 1000 * timeit.timeit(work, number=1)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        archives = [filled(Path(folder, str(count)), count) for count in SIZES]
        # Turn about, so that a busy moment slows both alike.
        runs = [[list(costs_ms(*each)) for each in zip(archives, SIZES, strict=True)] for _ in range(RUNS)]
    few, many = np.median(runs, axis=0)
    for name, few_ms, many_ms in zip(("the first page", "a middle page", "the standings"), few, many, strict=True):
        print(
            f"{name}: {few_ms:.1f} ms with {SIZES[0]}, {many_ms:.1f} ms with {SIZES[1]}: {many_ms / few_ms:.2f} times"
        )


if __name__ == "__main__":
    main()
