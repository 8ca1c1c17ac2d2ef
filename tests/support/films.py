"""Short films from the simulated garden, and the check that one is called perfectly."""

import numpy as np

from referee.garden.film import GardenFilm
from referee.garden.games import LAWN_VIEW, PINE_SET
from referee.garden.incidents import GameStory
from referee.garden.marking import mark
from referee.garden.script import Script
from referee.garden.viewpoint import Viewpoint
from referee.rules import CLASSIC, read_plies
from referee.sheet import MatchStart
from referee.watching import watch
from tests.support.table import round_after

VIEW = Viewpoint((480, 300), centre_px=(240, 150), pitch_px=25, yaw_deg=15, down_deg=5)


def story_from(moves, variant=CLASSIC, game_set=PINE_SET):
    story = GameStory(np.random.default_rng(2), Script(variant, start=round_after(moves, variant).position), game_set)
    story.script.wait(1.5)
    return story


def film_of(story, view=VIEW, troubles=(), game_set=None, **camera):
    story.script.wait(2)
    return GardenFilm(story.script, game_set or story.game_set, view, seed=4, troubles=set(troubles), **camera)


def assert_perfect(film, frames=None):
    reports = watch(frames or film, MatchStart(film.script.round.variant))
    made = [(line.t, line.entry) for report in reports for line in report.lines]
    marks = mark(film.script.calls, made, film.script.free)
    assert marks.calls
    assert (marks.missed, marks.false, marks.recorded_right) == ([], [], True)


def played(moves, **set_up):
    """Gives a film of these moves on the lawn, from an empty frame."""
    script = Script()
    script.wait(1)
    script.play(*read_plies(moves), gap_s=0.5)
    script.wait(2)
    return GardenFilm(script, PINE_SET, LAWN_VIEW, seed=3, **set_up)
