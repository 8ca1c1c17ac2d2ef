"""Cameras that hang upside down or on their side, and rain on the lens."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from calibration.lens import corners_of
from calibration.profile import Profile
from referee.garden.games import PINE_SET, random_film
from referee.garden.marking import mark
from referee.garden.photos import photograph
from referee.garden.rain import Drop, through_drops
from referee.judge import Status
from referee.rules import Position, Side, read_plies
from referee.watching import watch
from tests.support.films import VIEW, assert_perfect, film_of, story_from
from tests.support.media import same_grid
from tests.support.table import round_after
from vision import Frame, Reader
from vision.finding.lattice import Lattice
from vision.finding.search import find_sideways


@cache
def filmed(start, moves):
    story = story_from(start)
    story.script.play(*read_plies(moves, story.script.round.position.turn or Side.A), gap_s=1.2)
    film = film_of(story)
    return film, list(film)


def turned(frames, degrees, from_t=0):
    return [replace(f, image_bgr=np.rot90(f.image_bgr, degrees // 90 * (f.t >= from_t)).copy()) for f in frames]


@pytest.mark.parametrize("degrees", [90, 180, 270])
@pytest.mark.parametrize("start", ["", "221353"])
def test_a_game_is_followed_whichever_way_up_the_camera_is(start, degrees):
    film, frames = filmed(start, "26")
    assert_perfect(film, turned(frames, degrees))


def test_an_upside_down_camera_that_is_too_slow_to_see_a_fall_gives_no_jam():
    _, frames = filmed("", "26")
    entries = [line.to_json() for report in watch(turned(frames[::8], 180)) for line in report.lines]
    assert [entry.get("column") for entry in entries if entry["type"] in ("move", "foul")] == [2, 6]


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_a_phone_may_turn_its_picture_in_the_middle_of_a_game(degrees):
    film, frames = filmed("2213535114", "26")
    assert_perfect(film, turned(frames, degrees, from_t=1))


def test_a_first_disc_that_jams_in_the_top_row_does_not_turn_the_board():
    _, frames = filmed("", "26")
    reader, (hole_x, hole_y) = Reader(), Reader().observe(frames[0]).holes_px[0, 1].astype(int)
    middle = np.s_[hole_y - 4 : hole_y + 4, hole_x - 4 : hole_x + 4]
    fall = next(
        n for n, f in enumerate(frames) if np.abs(f.image_bgr[middle] - 1.0 * frames[0].image_bgr[middle]).mean() > 40
    )
    stuck = [replace(frames[min(n, fall)], t=frame.t) for n, frame in enumerate(frames[: fall + 30])]
    seen = [reader.observe(frame) for frame in stuck]
    assert all(each.holes_px[0, 0, 1] < each.holes_px[-1, 0, 1] for each in seen)


@pytest.mark.parametrize("quarters", [1, 2, 3])
def test_a_camera_is_calibrated_whichever_way_up_it_is(quarters):
    position = round_after("221353").position
    picture = np.rot90(photograph(position, PINE_SET, VIEW), quarters).copy()
    corners = corners_of(Reader().observe(Frame(0, picture)).holes_px) / picture.shape[1::-1]
    seen = Reader(Profile().with_corners(picture, corners.tolist()).hint).observe(Frame(0, picture))
    assert same_grid(seen.grid, position.grid)
    assert not seen.off_guide


@pytest.mark.parametrize(("radius", "blur"), [(0.8, 0.5), (1.1, 0.35)])
def test_drops_on_the_lens_block_the_view_and_what_they_hid_is_called_once_it_is_wiped(radius, blur):
    film, frames = filmed("663", "452")
    holes_px = Reader().observe(Frame(0, photograph(Position(), PINE_SET, VIEW))).holes_px
    drops = [Drop(holes_px[at] + (-3, 2), radius * VIEW.pitch_px, blur) for at in ((5, 1), (5, 6), (3, 3))]
    wiped_t = film.duration_s
    wet = [replace(f, image_bgr=through_drops(f.image_bgr, drops)) if f.t > 1 else f for f in frames]
    reports = list(watch(wet + [replace(frames[-1], t=wiped_t + n / 15) for n in range(45)]))
    marks = mark(film.script.calls, [(line.t, line.entry) for report in reports for line in report.lines])
    assert reports[len(wet) - 1].status is Status.BLOCKED
    assert [line.entry.column for r in reports for line in r.lines if line.to_json()["type"] == "move"] == [4, 5, 2]
    assert marks.recorded_right
    assert reports[-1].status is Status.WATCHING


def test_once_a_disc_has_come_a_board_that_is_found_on_its_side_in_an_upright_picture_is_a_false_find():
    _, frames = filmed("", "26")
    reader, last = Reader(), frames[-1].image_bgr
    upright = Lattice.through([reader.observe(frame) for frame in frames][-1].holes_px)
    sideways = Lattice.through(Reader().observe(Frame(0, np.rot90(last).copy(), settled=True)).holes_px)
    assert reader._follower._gravity.upright(last, sideways, upright) is None
    assert reader._follower._gravity.upright(np.rot90(last).copy(), sideways, upright).is_sideways


@pytest.mark.parametrize(("pitch_px", "boards"), [(9, 0), (20, 1)])
def test_what_is_as_fine_as_gravel_is_no_board_on_its_side(pitch_px, boards):
    picture = np.rot90(photograph(Position(), PINE_SET, replace(VIEW, pitch_px=pitch_px))).copy()
    assert len(list(find_sideways(picture))[:1]) == boards


def test_somebody_who_fills_the_view_and_walks_off_does_not_turn_the_board():
    """Here a brown fence behind the top holes reads as discs, which would be stacked up were the board upside down."""
    reader = Reader()
    for take in random_film(9034).takes():
        if take.t < 8 or 62 < take.t < 75:
            found_px, true_px = reader.observe(take.paint()).holes_px, take.holes_px()[1:]
    assert abs(found_px - true_px).max() < 8


def test_an_empty_board_that_its_backdrop_has_turned_is_turned_back_by_the_first_disc():
    film = random_film(10231)
    reports = watch(take.paint() for take in film.takes() if take.t < 10)
    entries = [line.to_json() for report in reports for line in report.lines]
    assert [entry.get("column") for entry in entries if entry["type"] in ("move", "foul")] == [4, 6, 6]
