"""Whether following each piece of a rehearsal's advice helps: `python -m benchmarks.advice [--games 8]`.

Each game has a player behind the board. It is played with one trouble, and again as the advice would have it.
"""

from __future__ import annotations

import argparse
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

import cv2
import numpy as np

from benchmarks import corpus
from referee.garden import backdrops, habits, light
from referee.garden.actors import Bystander
from referee.garden.film import GardenFilm
from referee.garden.games import random_view
from referee.garden.incidents import GameStory
from referee.garden.marking import mark
from referee.garden.paint import Bgr, near
from referee.garden.props import Outfit
from referee.garden.script import Script
from referee.garden.sets import random_set
from referee.garden.weather import Trouble
from referee.rehearsal import Assessment, Rehearsal
from referee.rehearsal.troubles import sheet_for
from referee.sheet import MatchStart
from tests.support.looking import looked_at
from vision import Frame
from vision.arrays import Array
from vision.colours import TYPICAL

_PLIES = 20


@dataclass(frozen=True)
class SetUp:
    film: GardenFilm
    camera: Callable[[Array], Array] = np.asarray

    def frames(self) -> Iterator[Frame]:
        return (Frame(each.t, self.camera(each.image_bgr)) for each in self.film if each.image_bgr is not None)

    def filmed(self, **changes: Any) -> SetUp:  # noqa: ANN401 (any field)
        return replace(self, film=replace(self.film, **changes))

    def viewed(self, **changes: Any) -> SetUp:  # noqa: ANN401
        return self.filmed(view=replace(self.film.view, **changes))

    def before(self, colour: Bgr) -> SetUp:
        return self.filmed(backdrop=lambda rng, size_px, _: backdrops.wall(rng, size_px, colour))


def plain(seed: int, *, from_in_front: bool = False) -> SetUp:
    rng = np.random.default_rng(seed)
    story = GameStory(rng, Script(), random_set(rng))
    view = random_view(rng, (640, 360))
    story.script.wait(2)
    for _ in range(_PLIES):
        if not story.plies():
            break
        if from_in_front:
            habits.step_in_front_to_drop(story, Outfit.random(rng))
        else:
            story.play(1, gap_s=0.9)
    story.script.wait(3)
    story.script.actors.insert(0, habits.opponent(rng, story.game_set, story.script.t))
    return SetUp(GardenFilm(story.script, story.game_set, view, seed))


def _with_a_sheet(seed: int) -> SetUp:
    discs = [disc.colour[::-1] for disc in plain(seed).film.game_set.discs]
    return plain(seed).before(TYPICAL[sheet_for(discs)][::-1])


def _with_close_colours(seed: int) -> SetUp:
    game_set = plain(seed).film.game_set
    first, second = game_set.discs
    second = replace(second, colour=near(np.random.default_rng(seed), first.colour, 12))
    return plain(seed).filmed(game_set=replace(game_set, discs=(first, second)))


def _with_something_in_front(seed: int, column: float) -> SetUp:
    set_up = plain(seed)
    script = set_up.film.script
    script.actors.append(Bystander(2, script.t, column, Outfit.random(np.random.default_rng(seed)), False, girth=0.6))
    return set_up


def _exposed(seed: int, gain: float) -> SetUp:
    rng = np.random.default_rng(seed)
    noises = [light.sensor_noise(rng, (360, 640), 4) for _ in range(5)]
    return replace(
        plain(seed),
        camera=lambda image: cv2.add(light.expose(image, np.full(3, gain)), noises[rng.integers(5)], dtype=cv2.CV_8U),
    )


# By the name of the advice. Following it gives the plain set-up, or for the backdrop one with a sheet.
TROUBLES: dict[str, Callable[[int], SetUp]] = {
    "backdrop": lambda seed: plain(seed).before(plain(seed).film.game_set.discs[0].colour),
    "colours_alike": _with_close_colours,
    "too_dark": partial(_exposed, gain=0.1),
    "glare": partial(_exposed, gain=5),
    "patchy_light": lambda seed: plain(seed).filmed(troubles={Trouble.LEAF_SHADE, Trouble.GLARE}),
    "shaky": lambda seed: plain(seed).filmed(troubles={Trouble.HAND_HELD, Trouble.SHAKE}),
    "few_pictures": lambda seed: plain(seed).filmed(frames_per_s=1.5),
    "too_far": lambda seed: plain(seed).viewed(pitch_px=10),
    "too_oblique": lambda seed: plain(seed).viewed(yaw_deg=58),
    "in_the_way": partial(plain, from_in_front=True),
    "holes_hidden": partial(_with_something_in_front, column=3),
    "column_hidden": partial(_with_something_in_front, column=7.3),
}
_FOLLOWED = {"plain": plain, "sheet": _with_a_sheet}


def played(name: str, seed: int) -> tuple[Assessment, int, list[float]]:
    """Plays a game as its own rehearsal, and gives the assessment, the number of faults, and the delays."""
    set_up = (TROUBLES | _FOLLOWED)[name](seed)
    rehearsal = Rehearsal()
    observations = []
    for frame, observation in looked_at(set_up.frames()):
        rehearsal.see(frame, observation)
        observations.append(observation)
    marks = mark(set_up.film.script.calls, corpus.judged(observations, MatchStart()))
    return rehearsal.assess(), marks.faults, marks.ply_delays_s


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=8)
    corpus.add_workers(parser)
    args = parser.parse_args()
    with corpus.pool(args.workers) as pool:

        @cache
        def figures(name: str) -> str:
            assessments, faults, delays = zip(*pool.map(partial(played, name), range(args.games)), strict=True)
            risky = sum(each.verdict == "risky" for each in assessments)
            advised = sum(name in each.advice for each in assessments)
            margin = np.median([each.margin or 0 for each in assessments])
            delay_s = np.median(np.hstack(delays))
            return (
                f"{risky} risky, {advised} so advised; margin {margin:.1f}, {sum(faults)} faults, {delay_s:.2f} s late"
            )

        for name in TROUBLES:
            print(f"{name}: {figures(name)} -> {figures('sheet' if name == 'backdrop' else 'plain')}", flush=True)


if __name__ == "__main__":
    main()
