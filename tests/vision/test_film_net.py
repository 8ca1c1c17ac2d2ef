"""What only a memory can tell: discs that look like their backdrop, and light that looks like a disc."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from referee.garden import backdrops, light
from referee.garden.film import GardenFilm
from referee.garden.games import PINE_SET
from referee.garden.paint import scaled
from referee.garden.script import Script
from referee.garden.sets import DiscStyle, GameSet
from referee.rules import Side, read_plies
from referee.sheet import Foul, FoulKind, Move
from referee.watching import watch
from tests.support.films import VIEW, assert_perfect, film_of, story_from
from vision import Frame, read_photo

RED, BLUE = (disc.colour for disc in PINE_SET.discs)
PLAIN_SET = GameSet(PINE_SET.board, (DiscStyle(RED, dome=0), DiscStyle(BLUE, dome=0)))


def calls_in(frames):
    return [line.entry for report in watch(frames) for line in report.lines if isinstance(line.entry, Move | Foul)]


def test_a_disc_like_the_wall_behind_is_held_through_an_hour_of_stillness_and_missed_when_it_is_taken():
    script = Script()
    script.wait(1)
    script.play(*read_plies("435"), gap_s=1.5)
    script.wait(2.5)
    still_t = script.t
    script.wait(1)
    script.lift_out(5)
    script.wait(6)
    film = GardenFilm(
        script, PLAIN_SET, VIEW, backdrop=lambda rng, size, _: backdrops.wall(rng, size, scaled(RED, 0.8))
    )
    frames = list(film)
    before, after = [f for f in frames if f.t < still_t], [f for f in frames if f.t >= still_t]
    hour = [replace(before[-1 - n % 5], t=still_t + n) for n in range(3600)]
    waited = [*before, *hour, *(replace(frame, t=frame.t + 3600) for frame in after)]
    *moves, foul = calls_in(waited)
    assert moves == [Move(Side.A, 4), Move(Side.B, 3), Move(Side.A, 5)]
    assert (foul.kind, foul.cells) == (FoulKind.DISC_REMOVED, ((5, 1),))


@pytest.mark.parametrize("colour", [(20, 30, 70), (70, 30, 10), (60, 60, 60)], ids=["red", "blue", "white"])
def test_a_spot_of_flare_over_the_hole_in_which_a_disc_would_land_is_no_drop(colour):
    story = story_from("")
    story.script.play(*read_plies("445"), gap_s=1.2)
    story.script.wait(6)
    frames = list(film := film_of(story))
    spot, centre = np.zeros_like(frames[0].image_bgr), read_photo(frames[0].image_bgr).holes_px[5, 2]
    cv2.circle(spot, centre.round().astype(int).tolist(), round(0.42 * VIEW.pitch_px), colour, -1)
    spot, since_t = cv2.GaussianBlur(spot, (0, 0), 1.5), film.duration_s - 7
    lit = (Frame(f.t, cv2.addWeighted(f.image_bgr, 1, spot, np.clip(f.t - since_t, 0, 1), 0)) for f in frames)
    assert_perfect(film, lit)


def test_play_is_followed_as_the_sun_comes_into_the_lens():
    story = story_from("")
    story.script.play(*read_plies("4453221"), gap_s=1.2)
    film = film_of(story)
    sun = light.glow(VIEW.size_px[::-1], VIEW.project((7, -2, 0)), 8 * VIEW.pitch_px, (150, 190, 200))
    assert_perfect(
        film, (Frame(f.t, cv2.addWeighted(f.image_bgr, 1, sun, np.clip(f.t / 3 - 1, 0, 1), 0)) for f in film)
    )
