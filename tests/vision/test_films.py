"""The whole pipeline, on films from the simulated garden."""

from dataclasses import replace

import numpy as np
import pytest

from referee.garden import incidents, untidy
from referee.garden.actors import Hand
from referee.garden.board import BoardPainter, Disc, Sunlight
from referee.garden.games import PINE_SET
from referee.garden.marking import Marks, mark
from referee.garden.props import Canvas
from referee.garden.script import TrueCall
from referee.garden.sets import random_set
from referee.garden.weather import Trouble
from referee.judge import Status
from referee.rules import POP_OUT, Ply, Side, read_plies
from referee.sheet import Foul, Move, Undo
from referee.watching import watch
from tests.support.films import VIEW, assert_perfect, film_of, story_from
from tests.support.media import same_grid
from tests.support.table import round_after
from vision import Frame, Sight, read_photo


def any_set(name):
    """Another for each test, but the same on every run."""
    return random_set(np.random.default_rng(list(name.encode())))


@pytest.mark.parametrize(
    "incident", [*incidents.DISTURBANCES, *incidents.FOULS], ids=lambda incident: incident.__name__
)
def test_the_game_is_followed_through_an_incident(incident):
    story = story_from("222222435", game_set=any_set(incident.__name__))
    incident(story)
    story.play(2, gap_s=1.2)
    assert_perfect(film_of(story))


@pytest.mark.parametrize("incident", untidy.IN_PLAY, ids=lambda incident: incident.__name__)
def test_the_game_is_followed_while_people_are_untidy(incident):
    story = story_from("11223", game_set=any_set(incident.__name__))
    story.script.play(*read_plies("71", Side.B), gap_s=1.2)
    story.script.wait(1.5)
    before = story.script.t
    incident(story)
    assert story.script.t > before
    story.play(2, gap_s=1.2)
    assert_perfect(film_of(story))


@pytest.mark.parametrize("way", untidy.BETWEEN_ROUNDS, ids=lambda way: way.__name__)
def test_the_next_round_is_followed_however_the_frame_is_emptied(way):
    story = story_from("4455117722", game_set=(first_set := any_set(way.__name__)))
    story.script.play(*read_plies("3", Side.A), gap_s=1.2)
    story.script.wait(2)
    way(story)
    story.play(3, gap_s=1.5)
    assert_perfect(film_of(story, game_set=first_set))


def test_a_toddlers_line_wins_nothing():
    story = story_from("", game_set=any_set("toddler"))
    untidy.toddler(story)
    story.play(2, gap_s=1.2)
    assert_perfect(film_of(story))


@pytest.mark.parametrize("frames_per_s", [2, 5, 30])
def test_discs_that_bounce_two_cells_are_called_once_at_any_frame_rate(frames_per_s):
    story = story_from("", game_set=any_set(f"{frames_per_s} a second"))
    story.script.bounce_rows = 2
    story.play(5, gap_s=1.5)
    assert_perfect(film_of(story, frames_per_s=frames_per_s, shutter_s=1 / 60))


@pytest.mark.parametrize("trouble", Trouble, ids=lambda trouble: trouble.name)
def test_the_game_is_followed_in_bad_light(trouble):
    story = story_from("", game_set=any_set(trouble.name))
    story.play(5, gap_s=1.3)
    assert_perfect(film_of(story, troubles=[trouble]))


def test_the_second_colour_is_not_taken_for_the_first_while_that_is_hidden():
    story = story_from("", game_set=any_set("hidden"))
    story.script.play(Ply(Side.A, 1), gap_s=1)
    story.script.actors.append(Hand(story.script.t + 1, story.script.t + 4, 1, 1, Side.A))
    story.script.play(*read_plies("67", Side.B), gap_s=2)
    assert_perfect(film_of(story))


def test_pops_a_win_and_the_next_round():
    story = story_from("1122335", POP_OUT)
    story.script.play(*read_plies("7p5p74", Side.B), gap_s=1)
    story.script.wait(1)
    story.script.empty(pause_s=0.8)
    story.play(1, gap_s=2)
    assert_perfect(film_of(story))


def test_with_two_frames_in_view_it_stays_on_its_own_while_that_is_hidden():
    story, view = story_from("445"), replace(VIEW, size_px=(720, 300), centre_px=(190, 150))
    incidents.hidden_moves(story)
    story.script.actors[-1] = replace(story.script.actors[-1], girth=9, walk_s=0.1)
    story.play(1, gap_s=1)
    film = film_of(story, view)
    other = BoardPainter(
        np.random.default_rng(0), PINE_SET, replace(view, centre_px=(560, 150), pitch_px=22), Sunlight()
    )
    assert_perfect(film, (Frame(f.t, other.paint(f.image_bgr, [Disc(0, 0, 5), Disc(1, 6, 5)])) for f in film))


@pytest.mark.parametrize("pitches", [0.5, 1, 3.3])
def test_a_bumped_camera_is_found_again_within_a_second(pitches):
    story, shift_px = story_from("445"), round(pitches * VIEW.pitch_px)
    frames = (Frame(f.t, np.roll(f.image_bgr, shift_px * (f.t > 1.5), axis=1)) for f in film_of(story))
    seen = [report.observation for report in watch(frames)]
    before, after = seen[20], seen[22 + 15]
    assert after.grid == before.grid
    assert np.abs(after.holes_px - before.holes_px - (shift_px, 0)).max() < 0.15 * VIEW.pitch_px


@pytest.mark.parametrize(
    ("spoil", "status"),
    [
        (lambda picture: picture // 20, Status.TOO_DARK),
        (lambda picture: Canvas(picture, VIEW).limb((3, -1, 0), (3, 6, 0), 9, (90, 40, 40)) or picture, Status.BLOCKED),
        (lambda picture: np.full_like(picture, 130), Status.SEARCHING),
        (lambda picture: None, Status.CAMERA_LOST),
    ],
    ids=["night", "someone in front", "pointed at a wall", "unplugged"],
)
def test_the_status_tells_what_is_wrong_and_clears_by_itself(spoil, status):
    story = story_from("445")
    story.script.wait(3.5)
    frames = (Frame(f.t, spoil(f.image_bgr)) if 1.5 < f.t < 5 else f for f in film_of(story))
    reports = list(watch(frames))
    assert [reports[index].status for index in (20, 72, -1)] == [Status.WATCHING, status, Status.WATCHING]
    assert reports[-1].observation.sight is Sight.FRAME


def test_under_night_vision_nothing_is_called_until_the_colour_is_back():
    story = story_from("445")
    story.play(2, gap_s=1.5)
    story.script.wait(1)
    until_t, film = story.script.t, film_of(story)
    frames = (Frame(f.t, f.image_bgr[..., (1, 1, 1)].copy()) if 1 < f.t < until_t else f for f in film)
    reports = list(watch(frames))
    assert {(report.status, report.lines) for report in reports if 1.2 < report.frame.t < until_t} == {
        (Status.TOO_DARK, ())
    }
    assert reports[-1].sheet.position == story.script.round.position


def test_a_game_behind_a_post_is_followed_from_the_start_with_advice_on_where_to_move():
    story = story_from("")
    story.script.wait(14)
    for ply in read_plies("4453"):
        story.script.drop(ply.side, ply.column)
        story.script.wait(2)

    def behind_a_post(frame):
        Canvas(frame.image_bgr, VIEW).limb((6.2, -2, 0), (6.2, 8, 0), 1.4, (30, 120, 240))
        return frame

    last = list(watch(map(behind_a_post, film_of(story, frames_per_s=10))))[-1]
    assert same_grid(last.sheet.position.grid, round_after("4453").position.grid)
    assert last.status_text.endswith("at the right of the picture, move the camera to the left.")


def test_a_disc_that_lost_packets_leave_hanging_in_a_hole_is_no_foul():
    story = story_from("445")
    for ply in read_plies("2667", Side.B):
        story.script.drop(ply.side, ply.column)
        story.script.wait(1.5)
    frames = list(film_of(story))
    at = next(n for n, report in enumerate(watch(frames)) if report.observation.evidence.moving[14:28].max() > 0)
    x = round(read_photo(frames[0].image_bgr).holes_px[2, 1, 0])
    strip, until_t = np.s_[:, x - 13 : x + 13], frames[at].t + 3.5
    for index, frame in enumerate(frames[at:], at):
        if frame.t < until_t:
            frame.image_bgr[strip] = frames[at].image_bgr[strip]
            frames[index] = replace(frame, damaged=True)
    calls = [line.entry for report in watch(frames) for line in report.lines]
    assert [call.column for call in calls if isinstance(call, Move)] == [2, 6, 6, 7]
    assert not any(isinstance(call, Foul | Undo) for call in calls)


def test_marking_counts_wrong_late_and_swapped_calls():
    truth = [TrueCall(1, 1, Move(Side.A, 4)), TrueCall(3, 3, Move(Side.B, 5))]
    assert mark(truth, [(1.5, Move(Side.B, 4)), (3, Move(Side.A, 5))]) == Marks(2, ply_delays_s=[0.5, 0])
    assert mark(truth, [(1.5, Move(Side.A, 4)), (3, Move(Side.B, 6))]).faults == 2
    assert mark(truth, [(1.5, Move(Side.A, 4)), (9, Move(Side.B, 5))]).faults == 2
    assert mark(truth, [(3, Move(Side.B, 5)), (3, Move(Side.A, 4))]).faults == 2
