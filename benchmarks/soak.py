"""A day's play with records, dashboard and LEDs, while the camera, the port and the pages come and go. For Linux.

python -m benchmarks.soak [--hours 24]
"""

from __future__ import annotations

import argparse
import bisect
import json
import os
import random
import re
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path

import httpx
import numpy as np
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from benchmarks.party import rounds
from referee.garden.marking import mark
from referee.records.archive import Archive
from referee.sheet.lines import Json
from tests.support.controller import Controller
from tests.support.served import Served

_VISITED = ("state", "matches", "matches/1/rounds/1", "standings", "calibration", "camera/picture?overlay=true")
_WHOLE_LOG_CHANCE = 0.01  # it takes seconds of another process's time
_SOCKETS = ("events", "events?state=true", "leds")
_USAGES = ("megabytes of its own", "with the libraries' pages", "threads", "open files")
_GONE = (OSError, WebSocketException, httpx.TransportError)


def _listen(served: Served) -> list[Json]:
    heard: list[Json] = []
    with suppress(*_GONE), connect(f"ws://127.0.0.1:{served.port}/api/events", proxy=None) as page:
        heard.extend(map(json.loads, page))
    return heard


def _visit(served: Served, rng: random.Random) -> httpx.Response:
    """Visits the dashboard as a few pages would. Some close their sockets, and some just vanish."""
    with ExitStack() as stack:
        for path in rng.choices(_SOCKETS, k=3):
            page = stack.enter_context(connect(f"ws://127.0.0.1:{served.port}/api/{path}", proxy=None))
            if rng.random() < 0.5:
                stack.callback(page.close_socket)
        path = "matches/1" if rng.random() < _WHOLE_LOG_CHANCE else rng.choice(_VISITED)
        answer = served.api.get(path)
        time.sleep(0.5)
    return answer


def _usage(pid: int) -> list[float]:
    """Measures each of `_USAGES`. The kernel drops the libraries' pages when it likes, and that can hide a rise."""
    status = dict(re.findall(r"(\w+):\s+(\d+)", Path(f"/proc/{pid}/status").read_text()))
    megabytes = (int(status[name]) / 1024 for name in ("RssAnon", "VmRSS"))
    return [*megabytes, int(status["Threads"]), len(os.listdir(f"/proc/{pid}/fd"))]


def soak(folder: Path, hours: float) -> None:
    rng = random.Random(0)
    usages = []
    unpluggings = 0
    failures = []
    with Controller(folder / "leds") as controller, ThreadPoolExecutor(1) as pool:
        with Served(hours, "--leds", controller.path, module="benchmarks.party") as served:
            listening = pool.submit(_listen, served)
            while served.process.poll() is None:
                with suppress(*_GONE, KeyError):  # the day is over
                    if (answer := _visit(served, rng)).is_server_error:
                        failures.append(f"{answer.url.path} at {served.printed[-1][1]['t']:.0f} s: {answer.text}")
                    usages.append(_usage(served.process.pid))
                if rng.random() < 0.2:
                    controller.unplug()
                    time.sleep(0.2)
                    controller.plug_in()
                    unpluggings += 1
        heard = listening.result()
    lines = Archive(folder).load(1).lines
    start_t = 0.0
    calls = 0
    faults = 0
    for script in rounds(hours):
        first, last = (bisect.bisect_left(lines, t, key=lambda line: line.t) for t in (start_t, start_t + script.t))
        made = [(line.t - start_t, line.entry) for line in lines[first:last]]
        calls = calls + len(script.calls)
        faults = faults + mark(script.calls, made).faults
        start_t = start_t + script.t
    stored = json.loads(json.dumps([line.to_json() for line in lines]))
    printed = [line for _, line in served.printed if line["type"] != "status"]
    losses = sum(line.get("status") == "camera_lost" for _, line in served.printed)
    print(
        f"{start_t / 3600:.1f} hours, exit status {served.process.returncode}: {calls} calls, {faults} missed or false"
    )
    print(f"the camera was lost {losses} times and the port {unpluggings}; {3 * len(usages)} pages came and went")
    print(f"{len(stored)} lines stored; all printed: {printed == stored}; {len(heard)} reached a page that stayed,")
    print(f"    with none left out after its first: {heard == stored[-len(heard) :]}")
    print(f"{len(failures)} requests failed", *failures, sep="\n    ")
    if failures:
        print(served.complaints)
    for name, values in zip(_USAGES, np.transpose(usages), strict=True):
        print(f"{name}, by eighths of the run:", *(f"{np.median(part):.4g}" for part in np.array_split(values, 8)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hours", type=float, default=24)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["REFEREE_HOME"] = folder
        soak(Path(folder), parser.parse_args().hours)


if __name__ == "__main__":
    main()
