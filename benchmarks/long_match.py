"""What grows with a match: `python -m benchmarks.long_match`. Compares one of 2,000 rounds with one of 200."""

from __future__ import annotations

import random
import tempfile
import time
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path

from referee.judge.rulings import Ruling
from referee.records.archive import Archive
from referee.records.record import MatchRecord, Origin
from referee.records.recorder import Recorder
from referee.rules import Side
from referee.sheet import Enter, Entry, MatchStart, Move, RoundStart, Scoresheet, Undo, make_teams
from referee.sheet.lines import Line
from referee.watching import Referee
from vision.sources.no_camera import NoCamera

SIZES, CALLS = (200, 2000), 200


def match_of(rounds: int) -> MatchRecord:
    """Random play, cut off at the start of the next round."""
    rng, sheet, lines = random.Random(0), Scoresheet(), list[Line]()

    def write(entry: Entry) -> None:
        nonlocal sheet
        for call in Ruling(sheet).write(entry).calls:
            lines.append(Line.of(call, sheet := sheet.after(call), len(lines), datetime.now(UTC)))

    write(MatchStart(teams=make_teams(["Ann", "Ben"])))
    for _ in range(rounds):
        write(RoundStart())
        while sheet.round and not sheet.outcome:
            ply = rng.choice([ply for ply in sheet.round.legal_plies() if ply.side is (sheet.position.turn or Side.A)])
            write(Move(ply.side, ply.column))
    write(RoundStart())
    return MatchRecord("0" * 32, Origin("", NoCamera.identity, True, ""), tuple(lines), sheet)


def cpu_ms(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return 1000 * (time.process_time() - start)


def costs_ms(rounds: int, folder: Path) -> dict[str, float]:
    archive = Archive(folder)
    match_id, recorder = archive.save(match_of(rounds)), Recorder(archive, NoCamera())
    restart_ms = cpu_ms(lambda: recorder.take_up(lambda _: True))
    referee = Referee(recorder.record.sheet if recorder.record else None)
    referee.outputs.append(recorder)
    calls_ms = cpu_ms(lambda: [referee.correct(Undo() if number % 2 else Enter(4)) for number in range(CALLS)])
    listing_ms = cpu_ms(lambda: list(archive.load(match_id).steps()))
    return {"a call": calls_ms / CALLS, "taking it up": restart_ms, "going through it": listing_ms}


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        short, long = (costs_ms(rounds, Path(scratch, str(rounds))) for rounds in SIZES)
    for name, cost_ms in long.items():
        print(f"{name}: {cost_ms:.1f} ms of CPU against {short[name]:.1f} ms, a ratio of {cost_ms / short[name]:.2f}")


if __name__ == "__main__":
    main()
