"""The CPU that judging takes, beside its baselines: `python -m benchmarks.speed FILM...`."""

from __future__ import annotations

import argparse
import statistics
import time
from collections.abc import Callable
from pathlib import Path

import cv2

from benchmarks import processes
from referee.judge import Judge
from vision import Reader, open_source
from vision.arrays import Array

RUNS = 5
HOBBY_EVERY = 10  # frames: it is slow, and costs the same each time


def hobby_method(image_bgr: Array) -> object:
    """Does what most camera readers of this game do with every picture."""
    blurred = cv2.GaussianBlur(image_bgr, (9, 9), 2)
    hsv = cv2.cvtColor(blurred, cv2.COLOR_BGR2HSV)
    masks = [cv2.inRange(hsv, (low, 100, 70), (high, 255, 255)) for low, high in ((0, 10), (170, 180), (20, 35))]
    grey = cv2.cvtColor(blurred, cv2.COLOR_BGR2GRAY)
    height = len(image_bgr)
    return masks, cv2.HoughCircles(
        grey,
        cv2.HOUGH_GRADIENT,
        1.2,
        height / 25,
        param1=100,
        param2=30,
        minRadius=height // 60,
        maxRadius=height // 15,
    )


def whole_film(film: Path, baseline: Callable[[Path], processes.Cost]) -> str:
    runs = [(processes.referee("watch", film).cpu_s, baseline(film).cpu_s) for _ in range(RUNS)]
    judging_s, baseline_s = map(statistics.median, zip(*runs, strict=True))
    return f"judging {judging_s:.2f} s, {baseline.__name__} {baseline_s:.2f} s: {judging_s / baseline_s:.2f} times"


def tracked_frame(film: Path) -> str:
    """Compares the mean cost of a picture with the hobby method's.

    That is over every picture after the first, those with a move in them too. None is passed over as calm.
    """
    reader = Reader()
    judge = Judge()
    ours = []
    theirs = []
    with open_source(film) as source:
        for index, frame in enumerate(source):
            start = time.thread_time()
            judge.consider(reader.observe(frame))
            ours.append(time.thread_time() - start)
            if index % HOBBY_EVERY == 0 and frame.image_bgr is not None:
                start = time.thread_time()
                hobby_method(frame.image_bgr)
                theirs.append(time.thread_time() - start)
    ours_ms = 1000 * statistics.mean(ours[1:])
    theirs_ms = 1000 * statistics.mean(theirs)
    return f"a tracked frame {ours_ms:.2f} ms, the hobby method {theirs_ms:.1f} ms: {ours_ms / theirs_ms:.3f} times"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("films", nargs="+", type=Path)
    parser.add_argument("--grab", action="store_true", help="compare with decoding alone, as is fair for an HDR film")
    args = parser.parse_args()
    baseline = processes.decoding_frames if args.grab else processes.reading_frames
    cv2.setNumThreads(1)
    for film in args.films:
        print(film.name, whole_film(film, baseline), tracked_frame(film), sep="\n    ", flush=True)


if __name__ == "__main__":
    main()
