"""The garden's games with a player on each side of the frame, and the evidence that faultless nets would give."""

from dataclasses import replace

import numpy as np
import pytest

from referee.garden.actors import Bystander, PlayerBehind
from referee.garden.film import GardenFilm
from referee.garden.games import LAWN_VIEW, PINE_SET, habit_film
from referee.garden.marking import mark
from referee.garden.script import Script
from referee.garden.weather import Trouble
from referee.judge import Judge
from referee.rules import read_plies
from referee.sheet import Move
from tests.support.perfect_eye import perfectly_observed
from vision import Reader


def marks_of(film, observations):
    judge = Judge()
    made = [(observation.t, entry) for observation in observations for entry in judge.consider(observation)]
    return mark(film.script.calls, made)


def short_game(*troubles):
    script = Script()
    script.wait(1)
    script.play(*read_plies("4453"), gap_s=0.8)
    script.wait(1.5)
    return GardenFilm(script, PINE_SET, LAWN_VIEW, troubles=set(troubles))


def test_with_perfect_evidence_a_game_between_two_who_stand_in_the_way_has_no_fault():
    film = replace(habit_film(3), frames_per_s=5)
    assert {Bystander, PlayerBehind} <= {type(actor) for actor in film.script.actors}
    assert any(isinstance(true.call, Move) and true.seen_t > true.t for true in film.script.calls)
    marks = marks_of(film, perfectly_observed(film))
    assert (marks.faults, marks.recorded_right) == (0, True)


@pytest.mark.parametrize("trouble", [Trouble.ROCKING, Trouble.PARTY_LIGHTS])
def test_a_frame_that_rocks_or_is_lit_in_colours_is_followed(trouble):
    film, reader = short_game(trouble), Reader()
    troubled, calm = ([*each.takes()][35].paint().image_bgr for each in (short_game(trouble), short_game()))
    assert np.abs(troubled.astype(int) - calm).max() > 20
    assert marks_of(film, map(reader.observe, film)).faults == 0


def test_the_truth_about_a_rocking_frame_moves_with_it():
    takes = [*short_game(Trouble.ROCKING).takes()]
    leaning = [take.t for take in takes if not np.allclose(take.motion, np.eye(2, 3))]
    assert min(leaning) == pytest.approx(short_game().script.landings_t[0], abs=0.1)
