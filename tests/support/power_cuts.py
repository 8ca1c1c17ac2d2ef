"""Kills a referee again and again during a match, and counts what was lost."""

from __future__ import annotations

import json
import os
import random
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from referee.records.archive import Archive
from referee.records.database import transaction
from referee.rules import Ply, Round, Side, write_plies
from referee.sheet.lines import Json
from tests.support.stream import StreamCamera

_PATIENCE_S = 20


class Losses(NamedTuple):
    in_a_write: int
    announced: int
    lost: int
    damaged: int
    matches: int
    as_played: bool  # the record has every round, move for move, and the names


def endless_play(rng: random.Random, rounds: list[Round]) -> Iterator[Round]:
    """Each step, kept as the last of `rounds` too. A round after a won one begins with its empty board."""
    while True:
        rounds.append(Round())
        yield rounds[-1]
        while not rounds[-1].outcome:
            side = rounds[-1].position.turn or Side.A
            plies: list[Ply] = [ply for ply in rounds[-1].legal_plies() if ply.side is side]
            rounds[-1] = rounds[-1].play(rng.choice(plies))
            yield rounds[-1]


def cut_power(folder: Path, kills: int, seed: int = 0) -> Losses:
    rng, archive = random.Random(seed), Archive(folder)
    rounds: list[Round] = []
    announced: list[Json] = []
    steps, journal, in_a_write, damaged = endless_play(rng, rounds), folder / "matches.sqlite-journal", 0, 0

    def caught_up() -> bool:
        sheets = [record.sheet for record in map(archive.load_last_rounds, (each.id for each in archive.page()))]
        return sheets[0].position.stacks == rounds[-1].position.stacks if sheets else not rounds[-1].plies

    with StreamCamera() as camera:
        next(steps)
        for kill in range(kills + 1):
            names = ["--players", "Ann", "Ben"] if kill == 0 else []
            command = [sys.executable, "-m", "referee", "watch", camera.url, "--json", "--no-dashboard", *names]
            environment = os.environ | {"REFEREE_HOME": str(folder)}
            with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=environment) as run:
                assert run.stdout
                output = run.stdout.readline()
                time.sleep(1 if kill == 0 else 0)
                deadline = time.monotonic() + _PATIENCE_S
                while not caught_up() and time.monotonic() < deadline:
                    time.sleep(0.05)
                if kill < kills:
                    camera.show(next(steps).position)
                    deadline = time.monotonic() + (2 if kill % 2 else rng.uniform(0, 0.8))
                    while time.monotonic() < deadline and not (kill % 2 and journal.exists()):
                        time.sleep(0.0002)
                run.kill()
                output += run.stdout.read()
            in_a_write += journal.exists()
            announced += [line for line in map(json.loads, output.splitlines()) if line["type"] != "status"]
            with transaction(archive.path) as db:
                damaged += db.execute("PRAGMA integrity_check").fetchone()[0] != "ok"
            if kill < kills and rng.random() < 0.3 and caught_up():
                camera.show(next(steps).position)
    matches = archive.page()
    stored = iter(json.loads(json.dumps([line.to_json() for line in archive.load(matches[0].id).lines])))
    played = [write_plies(each.plies) for each in rounds if each.plies]
    as_played = [each.moves for each in matches[0].rounds] == played and ("Ann",) in matches[0].players.values()
    return Losses(
        in_a_write, len(announced), sum(line not in stored for line in announced), damaged, len(matches), as_played
    )
