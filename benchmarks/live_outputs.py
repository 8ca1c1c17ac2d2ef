"""What speech and the flight recorder add to a live 720p game: `python -m benchmarks.live_outputs`. For Linux.

Two referees watch one stream at once. One has neither; the other records, and says every drop with espeak-ng.
"""

from __future__ import annotations

import argparse
import os
import shutil
import tempfile
import time
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import psutil

from benchmarks.served import Served, until
from benchmarks.stream import StreamCamera
from referee.garden.games import LAWN_VIEW, demo_film

VIEW_720P = replace(LAWN_VIEW, size_px=(1280, 720), centre_px=(640, 330), pitch_px=60)
COMMANDS = (("benchmarks.unrecorded", "--no-speak"), ("referee", "--speak-drops"))
Pictures = list[tuple[float, bytes]]


def cpu_s(served: Served) -> float:
    """With that of the voice."""
    return sum(psutil.Process(served.process.pid).cpu_times()[:4])


def calls_of(served: Served) -> list[tuple[float, str]]:
    return [(at, line["text"]) for at, line in served.printed if line["type"] in ("move", "foul", "resumed")]


def play(pictures: Pictures, scratch: Path, order: int) -> tuple[list[float], list[float]]:
    """The CPU of each referee, and how much later the second made each call. An `order` of -1 starts it first."""
    with ExitStack() as stack:
        camera, referees = stack.enter_context(StreamCamera(repeat_s=0.1)), []
        camera.show_jpeg(pictures[0][1])
        for module, flag in COMMANDS[::order]:
            os.environ["REFEREE_HOME"] = tempfile.mkdtemp(dir=scratch)
            referees.append(stack.enter_context(Served("watch", camera.url, flag, module=module)))
        referees = referees[::order]
        until(lambda: all(served.state["status"] == "watching" for served in referees))
        before_s, start = list(map(cpu_s, referees)), time.monotonic()
        for t, jpeg in pictures:
            time.sleep(max(0, start + t - time.monotonic()))
            camera.show_jpeg(jpeg)
        costs_s = [cpu_s(served) - spent_s for served, spent_s in zip(referees, before_s, strict=True)]
        if warnings := referees[1].state["warnings"]:
            raise RuntimeError(warnings)
    pairs = list(zip(*map(calls_of, referees), strict=True))
    if any(plain[1] != full[1] for plain, full in pairs):
        raise RuntimeError(f"The calls differ: {pairs}")
    return costs_s, [full[0] - plain[0] for plain, full in pairs]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=6)
    games, film = parser.parse_args().games, replace(demo_film(), view=VIEW_720P)
    pictures = [(f.t, cv2.imencode(".jpg", f.image_bgr)[1].tobytes()) for f in film if f.image_bgr is not None]
    with tempfile.TemporaryDirectory() as scratch:
        voice = Path(scratch, "espeak-ng")  # so that it needs no sound card
        voice.write_text(f'#!/bin/sh\nexec {shutil.which("espeak-ng")} "$@" -w /dev/null\n')
        voice.chmod(0o755)
        os.environ["PATH"] = f"{scratch}{os.pathsep}{os.environ['PATH']}"
        results = [play(pictures, Path(scratch), (-1) ** game) for game in range(games)]
    plain_s, full_s = np.sum([costs_s for costs_s, _ in results], axis=0)
    later_ms = 1000 * np.concatenate([later_s for _, later_s in results])
    error_ms = later_ms.std(ddof=1) / np.sqrt(len(later_ms))
    print(f"CPU: {full_s:.1f} s against {plain_s:.1f} s, a ratio of {full_s / plain_s:.3f}")
    print(f"{len(later_ms)} calls come {later_ms.mean():+.0f} ms later on average (standard error {error_ms:.0f} ms)")


if __name__ == "__main__":
    main()
