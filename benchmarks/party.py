"""Hours of play on the demo's lawn, refereed at full speed: `python -m benchmarks.party HOURS FLAGS...`.

The flags are those of `referee watch`. The soak benchmark runs this.
"""

from __future__ import annotations

import itertools
import sys
from collections.abc import Iterator

import cv2
import numpy as np

from referee.cli.arguments import parse
from referee.cli.plan import plan_of
from referee.cli.refereeing import referee_source
from referee.garden import incidents
from referee.garden.film import GardenFilm
from referee.garden.games import LAWN_VIEW, PINE_SET
from referee.garden.script import Script
from referee.garden.showing import Showing
from referee.home import home
from referee.settings import Settings

_INCIDENTS = (incidents.camera_unplugged, incidents.passer_by, incidents.disc_jammed, incidents.out_of_turn)
_INCIDENT_CHANCE = 0.1


def rounds(hours: float) -> Iterator[Script]:
    """Each ends with the frame emptied."""
    played_s = 0.0
    for seed in itertools.count():
        story = incidents.Story(rng := np.random.default_rng(seed), script := Script(), PINE_SET)
        while not script.round.outcome:
            story.play(1, gap_s=rng.uniform(2, 6))
            if not script.round.outcome and rng.random() < _INCIDENT_CHANCE:
                script.wait(2)
                _INCIDENTS[rng.integers(len(_INCIDENTS))](story)
        script.wait(10)
        script.empty()
        script.wait(5)
        yield script
        if (played_s := played_s + script.t) >= 3600 * hours:
            return


def main() -> None:
    cv2.setNumThreads(1)
    args = parse(["watch", *sys.argv[2:]])
    films = (GardenFilm(script, PINE_SET, LAWN_VIEW) for script in rounds(float(sys.argv[1])))
    settings = Settings().overridden(vars(args))
    referee_source(args, settings, Showing(next(films), films, in_real_time=False), home(), plan_of(args, settings))


if __name__ == "__main__":
    main()
