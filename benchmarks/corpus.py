"""Judges films from what is stored of them, and renders only those of which nothing is.

The corpus is `.corpus/`, outside git. It has the glimpses of each film, about 8 MB a game, and a trace for each film
net that has seen them. Delete it after any other change to `vision`, or to the films. A stored film is never turned
upside down by what the film net sees moving, as a live one may be.
"""

from __future__ import annotations

import argparse
import hashlib
import pickle
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from importlib import resources
from multiprocessing import get_context
from pathlib import Path
from typing import TypeVar

import cv2
import numpy as np

from referee.garden.marking import Marks
from referee.judge import Judge
from referee.sheet import Entry, Leave, MatchStart
from tests.support.looking import Film, as_wanted
from vision import Observation
from vision.following.follower import Follower
from vision.following.glimpse import Look
from vision.following.observer import Observer
from vision.traces import read_trace, trace_of

CORPUS = Path(__file__).parents[1] / ".corpus"
_Name = TypeVar("_Name")


def looks(name: str, film: Film) -> list[Look]:
    """Gives all that the film net is shown of a film. The film is gone through only if none of that name is stored."""
    if not (path := CORPUS / f"{name}.pickle").exists():
        _write(path, pickle.dumps([look for _, look in as_wanted(film, Follower().follow)]))
    stored: list[Look] = pickle.loads(path.read_bytes())
    return stored


def observed(name: str, film: Film) -> list[Observation]:
    """Gives what the shipped film net makes of a film's looks, from a stored trace if there is one."""
    weights = resources.files("vision").joinpath("models", "film.onnx").read_bytes()
    if not (path := CORPUS / hashlib.sha256(weights).hexdigest()[:8] / f"{name}.npz").exists():
        _write(path, trace_of(map(Observer().observe, looks(name, film))))
    return read_trace(path)


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.with_suffix(".part").write_bytes(content)
    path.with_suffix(".part").replace(path)


def judged(observations: list[Observation], start: MatchStart) -> list[tuple[float, Entry]]:
    """Judges the observations, and gives each call with its time."""
    judge = Judge(start)
    made = [(observation.t, entry) for observation in observations for entry in judge.consider(observation)]
    return made + [(observations[-1].t, entry) for entry in judge.correct(Leave())]


def pool(workers: int | None) -> ProcessPoolExecutor:
    # A fork would hang once OpenCV has started its threads.
    return ProcessPoolExecutor(workers, get_context("spawn"), initializer=cv2.setNumThreads, initargs=(1,))


def add_workers(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--workers", type=int, help="one for each core, unless this says otherwise")


def report(games: Sequence[_Name], marks_of: Callable[[_Name], Marks], workers: int | None) -> None:
    """Print the first faults of each game, and the sums."""
    every: list[Marks] = []
    with pool(workers) as processes:
        for game, marks in zip(games, processes.map(marks_of, games), strict=True):
            every.append(marks)
            if marks.faults or not marks.recorded_right:
                first = [f"missed at {true.t:.1f} s {true.call}" for true in marks.missed[:1]]
                first += [f"false at {t:.1f} s {call}" for t, call in marks.false[:1]]
                summary = f"{game}: {len(marks.missed)} missed, {len(marks.false)} false"
                if not marks.recorded_right:
                    summary += ", a false win on record" if marks.false_wins else ", recorded wrongly"
                print(summary, *first, sep="\n    ", flush=True)
    print_sums(every)


def print_sums(every: Sequence[Marks]) -> None:
    calls = sum(marks.calls for marks in every)
    missed = sum(len(marks.missed) for marks in every)
    false = sum(len(marks.false) for marks in every)
    median_s, late_s = np.percentile([delay for marks in every for delay in marks.ply_delays_s], [50, 95])
    print(f"{len(every)} games, {sum(m.recorded_right and not m.faults for m in every)} perfect; {calls} calls")
    print(f"{missed} missed and {false} false: {1000 * (missed + false) / calls:.1f} in 1,000")
    right, wrong = ([marks for marks in every if marks.recorded_right is each] for each in (True, False))
    print(f"{len(wrong)} recorded wrongly, {sum(not marks.doubted for marks in wrong)} of them in silence")
    print(f"in the rest, {sum(m.doubted for m in right)} rounds doubted, for {sum(m.results for m in right)} results")
    print(f"{sum(m.false_wins for m in every)} false wins stand")
    print(f"delay of a ply: median {median_s:.2f} s, 95th percentile {late_s:.2f} s")
