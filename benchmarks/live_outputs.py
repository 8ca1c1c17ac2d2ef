"""What each output adds to a live 720p game: `python -m benchmarks.live_outputs speech|clips|phones`. For Linux.

Two referees watch one stream at once, and only the second has that output. With `speech`, it says every drop with
espeak-ng and keeps a flight recording. With `phones`, both are six hours into a wedding, and 60 guests are online.
"""

from __future__ import annotations

import argparse
import os
import shutil
import tempfile
import time
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
import psutil

from benchmarks.wedding import guests_of, hold_a_wedding
from referee.garden.games import LAWN_VIEW, demo_film
from referee.sheet.lines import Json
from tests.support.served import Served, until
from tests.support.stream import StreamCamera

VIEW_720P = replace(LAWN_VIEW, size_px=(1280, 720), centre_px=(640, 330), pitch_px=60)
_WEDDING = ("referee", "--event", "Wedding", "--walk-up", "--lan")
COMMANDS = {
    "speech": (("benchmarks.unrecorded", "--no-speak"), ("referee", "--speak-drops")),
    "clips": (("referee", "--no-clips"), ("referee", "--clips")),
    "phones": (_WEDDING, _WEDDING),
}
_AFTER_S = 4  # for the last clip to be kept
Pictures = list[tuple[float, bytes]]


class Run(NamedTuple):
    cpu_s: float
    peak_mb: float
    called_at: list[float]
    judging_s: list[float]  # from each call's picture to its being read here, beyond the least that any line took


def cpu_s(served: Served) -> float:
    """Gives the CPU time that the referee has used, with that of its voice."""
    return sum(psutil.Process(served.process.pid).cpu_times()[:4])


def memory_mb(served: Served) -> float:
    """Gives all of the referee's own memory, and what its other processes do not share with it."""
    process = psutil.Process(served.process.pid)
    with suppress(psutil.Error):
        return float(process.memory_info().rss + sum(each.memory_full_info().uss for each in process.children())) / 1e6
    return 0


def calls_of(served: Served) -> list[tuple[float, Json]]:
    return [(at, line) for at, line in served.printed if line["type"] in ("move", "foul", "resumed")]


def run_of(served: Served, cpu_before_s: float, peak_mb: float) -> Run:
    start = min(at - line["t"] for at, line in served.printed if line["t"])
    calls = calls_of(served)
    judging_s = [at - line["t"] - start for at, line in calls]
    return Run(cpu_s(served) - cpu_before_s, peak_mb, [at for at, _ in calls], judging_s)


def play(output: str, pictures: Pictures, home: Path, order: int) -> list[Run]:
    """Shows one game to both referees, and gives each one's costs. An `order` of -1 starts the second first."""
    with ExitStack() as stack:
        camera = stack.enter_context(StreamCamera(repeat_s=0.1))
        referees = []
        camera.show_jpeg(pictures[0][1])
        for module, *flags in COMMANDS[output][::order]:
            os.environ["REFEREE_HOME"] = str(shutil.copytree(home, Path(tempfile.mkdtemp(dir=home.parent), "home")))
            referees.append(stack.enter_context(Served("watch", camera.url, *flags, module=module)))
        referees = referees[::order]
        peaks_mb = np.zeros(2)
        until(lambda: all(served.state["status"] == "watching" for served in referees))
        if output == "phones":
            stack.enter_context(guests_of(referees[1]))
        before_s = list(map(cpu_s, referees))
        start = time.monotonic()
        last_t, last_jpeg = pictures[-1]
        for t, jpeg in [*pictures, *((last_t + tenths / 10, last_jpeg) for tenths in range(10 * _AFTER_S))]:
            time.sleep(max(0, start + t - time.monotonic()))
            camera.show_jpeg(jpeg)
            peaks_mb = np.maximum(peaks_mb, [*map(memory_mb, referees)])
        state = referees[1].state
        said = [[(line["type"], line.get("column")) for _, line in calls_of(each)] for each in referees]
        if state["warnings"] or said[0] != said[1]:
            raise RuntimeError(f"{state['warnings']}; the calls were {said}")
        if output == "clips" and not any(home.parent.glob("*/home/clips/*/*.reel")):
            raise RuntimeError("No clip was made.")
        return [*map(run_of, referees, before_s, peaks_mb)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", choices=COMMANDS)
    parser.add_argument("--games", type=int, default=6)
    args = parser.parse_args()
    film = replace(demo_film(), view=VIEW_720P)
    pictures = [(f.t, cv2.imencode(".jpg", f.image_bgr)[1].tobytes()) for f in film if f.image_bgr is not None]
    with tempfile.TemporaryDirectory() as scratch:
        voice = Path(scratch, "espeak-ng")  # so that it needs no sound card
        voice.write_text(f'#!/bin/sh\nexec {shutil.which("espeak-ng")} "$@" -w /dev/null\n')
        voice.chmod(0o755)
        os.environ["PATH"] = f"{scratch}{os.pathsep}{os.environ['PATH']}"
        home = Path(scratch, "home")
        home.mkdir()
        if args.output == "phones":
            hold_a_wedding(home)
        plain, full = zip(*(play(args.output, pictures, home, (-1) ** game) for game in range(args.games)), strict=True)
    plain_s, full_s = (sum(run.cpu_s for run in runs) for runs in (plain, full))
    print(f"CPU: {full_s:.1f} s against {plain_s:.1f} s, a ratio of {full_s / plain_s:.3f}")
    print(
        "Peak memory: {:.0f} MB against {:.0f} MB".format(*(max(run.peak_mb for run in runs) for runs in (full, plain)))
    )
    later_ms = 1000 * np.concatenate(
        [np.subtract(two.called_at, one.called_at) for one, two in zip(plain, full, strict=True)]
    )
    error_ms = later_ms.std(ddof=1) / np.sqrt(len(later_ms))
    print(f"{len(later_ms)} calls come {later_ms.mean():+.0f} ms later on average (standard error {error_ms:.0f} ms)")
    for name, runs in (("With", full), ("Without", plain)):
        spread_ms = 1000 * np.percentile([each for run in runs for each in run.judging_s], [50, 95, 100])
        print(
            "{} it, from picture to call: median {:.0f} ms, 95th percentile {:.0f} ms, most {:.0f} ms".format(
                name, *spread_ms
            )
        )


if __name__ == "__main__":
    main()
