"""Play a match with no LEDs, then with a controller that is unplugged, stalls and babbles.

python -m benchmarks.led_link [--calls 100]
"""

from __future__ import annotations

import argparse
import itertools
import os
import random
import tempfile
import time
from pathlib import Path

import numpy as np

from referee.rules import Round
from tests.support.controller import Controller
from tests.support.power_cuts import endless_play
from tests.support.served import Served, until
from tests.support.stream import StreamCamera

_STALL_EVERY, _STALL_S = 20, 8


def _shows(controller: Controller, step: Round, since: float) -> bool:
    """Whether a frame has come in which every disc is lit."""
    lit = [7 * (6 - cell.row) + cell.column - 1 for cell, _ in step.position.discs()]
    last = controller.frames[-1] if controller.frames else None
    return last is not None and last.at > since and all(any(last.colours[led]) for led in lit)


def play(calls: int, controller: Controller | None) -> list[str]:
    """Plays a match, and gives its calls. Each disc is dropped while the controller is out."""
    calling_s = []
    back_s = []
    leds = ["--leds", controller.path] if controller else []
    with StreamCamera() as camera, Served("watch", camera.url, *leds) as served:
        until(lambda: any(line["type"] == "round_start" for _, line in served.printed))
        for count, step in enumerate(itertools.islice(endless_play(random.Random(0), []), 1, calls + 1)):
            if controller:
                controller.stalled = count % _STALL_EVERY == 0
                controller.say(os.urandom(2000))
                time.sleep(_STALL_S * controller.stalled)
                controller.unplug()
                controller.stalled = False
            camera.show(step.position)
            shown_at = time.monotonic()
            until(lambda: served.state["grid"] == step.position.grid)  # noqa: B023 (it is called at once)
            calling_s.append(time.monotonic() - shown_at)
            if controller:
                plugged_at = time.monotonic()
                controller.plug_in()
                until(lambda: _shows(controller, step, plugged_at))  # noqa: B023
                back_s.append(time.monotonic() - plugged_at)
            time.sleep(0.2)
    median_s, late_s = np.percentile(calling_s, [50, 95])
    print(f"{len(back_s)} unpluggings: called after {median_s:.3f} s at the median, {late_s:.3f} s at the 95th")
    if back_s:
        print(f"    lit again after {np.median(back_s):.2f} s at the median, and {max(back_s):.2f} s at most")
    return [line["text"] for _, line in served.printed if line["type"] != "status"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--calls", type=int, default=100)
    calls = parser.parse_args().calls
    with tempfile.TemporaryDirectory() as folder, Controller(Path(folder, "leds"), greeting=b"") as controller:
        os.environ["REFEREE_HOME"] = f"{folder}/without"
        without = play(calls, None)
        os.environ["REFEREE_HOME"] = f"{folder}/with"
        print(f"the calls are {'the same' if play(calls, controller) == without else 'NOT the same'}")


if __name__ == "__main__":
    main()
