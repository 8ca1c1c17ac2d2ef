"""Hours of play on the demo's lawn, refereed at full speed: `python -m benchmarks.party HOURS FLAGS...`.

The flags are those of `referee watch`. The soak benchmark runs this. The renderer has a process of its own, so that
its memory is not taken for the referee's. It is slow, so it renders a few rounds and then repeats them.
"""

from __future__ import annotations

import itertools
import multiprocessing
import sys
from collections.abc import Iterator
from functools import cache
from multiprocessing.connection import Connection

import cv2
import numpy as np

from referee.cli.arguments import parse
from referee.cli.running.plan import plan_of
from referee.cli.running.refereeing import referee_source
from referee.garden import incidents
from referee.garden.film import GardenFilm
from referee.garden.games import LAWN_VIEW, PINE_SET
from referee.garden.script import Script
from referee.home import home
from referee.live.modes import Mode
from referee.settings import Settings
from vision import Frame

_INCIDENTS = (incidents.camera_unplugged, incidents.passer_by, incidents.disc_jammed, incidents.out_of_turn)
_INCIDENT_CHANCE = 0.1
_DIFFERENT_ROUNDS, _FRAMES_PER_S = 6, 10


def rounds(hours: float) -> Iterator[Script]:
    played_s = 0.0
    for seed in itertools.cycle(range(_DIFFERENT_ROUNDS)):
        script = _round(seed)
        yield script
        played_s += script.t
        if played_s >= 3600 * hours:
            return


@cache
def _round(seed: int) -> Script:
    """Makes a round with an incident now and then. It ends with the board emptied."""
    rng = np.random.default_rng(seed)
    script = Script()
    story = incidents.GameStory(rng, script, PINE_SET)
    while not script.round.outcome:
        story.play(1, gap_s=rng.uniform(2, 6))
        if not script.round.outcome and rng.random() < _INCIDENT_CHANCE:
            script.wait(2)
            _INCIDENTS[rng.integers(len(_INCIDENTS))](story)
    script.wait(10)
    script.empty()
    script.wait(5)
    return script


def _render(hours: float, pipe: Connection) -> None:
    cv2.setNumThreads(1)
    rendered: dict[int, list[tuple[float, bytes]]] = {}
    start_t = 0.0
    for script in rounds(hours):
        if id(script) not in rendered:
            film = GardenFilm(script, PINE_SET, LAWN_VIEW, frames_per_s=_FRAMES_PER_S)
            rendered[id(script)] = [(frame.t, _jpeg(frame)) for frame in film]
        for t, jpeg in rendered[id(script)]:
            pipe.send((start_t + t, jpeg))
        start_t += script.t
    pipe.send(None)


def _jpeg(frame: Frame) -> bytes:
    return b"" if frame.image_bgr is None else cv2.imencode(".jpg", frame.image_bgr)[1].tobytes()


class _Camera:
    """A live source, but for its pace."""

    name = identity = "The simulated garden"
    live, duration_s, wanted_t = True, None, 0.0

    def __init__(self, hours: float) -> None:
        self._pipe, far_end = multiprocessing.Pipe(duplex=False)
        self._renderer = multiprocessing.get_context("spawn").Process(target=_render, args=(hours, far_end))
        self._renderer.start()

    def __iter__(self) -> Iterator[Frame]:
        for t, jpeg in iter(self._pipe.recv, None):
            if not jpeg:
                yield Frame(t, None)
            elif t >= self.wanted_t:
                yield Frame(t, cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR))

    def close(self) -> None:
        self._renderer.kill()


def main() -> None:
    cv2.setNumThreads(1)
    args = parse(["watch", *sys.argv[2:]])
    settings = Settings().overridden(vars(args))
    referee_source(args, settings, _Camera(float(sys.argv[1])), home(), plan_of(args, settings), Mode())


if __name__ == "__main__":
    main()
