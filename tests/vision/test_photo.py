from dataclasses import replace
from functools import reduce

import cv2
import numpy as np
import pytest

from referee.garden import backdrops
from referee.garden.games import PINE_SET, random_film, random_view
from referee.garden.paint import bgr
from referee.garden.photos import photograph
from referee.garden.props import Canvas, Outfit
from referee.garden.sets import BoardStyle, DiscStyle, GameSet, random_set
from referee.garden.viewpoint import Viewpoint
from referee.rules import Ply, Position, Side
from tests.support.media import LABELS, SAMPLES, same_grid
from tests.support.table import DRAWN_GAME, round_after
from training.decoys import draw_decoy
from vision import Sight, load_picture, read_photo
from vision.colours import TYPICAL, colour_name, name_colours
from vision.reading.hues import with_measured_hue

VIEW = Viewpoint((800, 600), centre_px=(400, 290), pitch_px=45)
POSITION = round_after("4453322561").position


@pytest.mark.parametrize("name", LABELS)
def test_the_sample_pictures_are_read_with_their_colours(name):
    seen, true = read_photo(load_picture(SAMPLES / name)), LABELS[name]
    names = {side: colour.name for side, colour in zip("AB", seen.colours, strict=True) if colour}
    assert [names.get(cell, cell) for cell in "".join(seen.grid)] == [
        true["colours"].get(c, c) for c in "".join(true["grid"])
    ]


@pytest.mark.parametrize(
    "change",
    [
        {"yaw_deg": 55},
        {"yaw_deg": -55, "down_deg": 15},
        {"yaw_deg": -40, "roll_deg": 15},
        {"roll_deg": -15},
        {"down_deg": 35},
        {"pitch_px": 19},
        {"pitch_px": 98},
    ],
    ids=str,
)
def test_the_frame_is_read_from_the_limits_of_angle_and_size(change):
    assert same_grid(read_photo(photograph(POSITION, PINE_SET, replace(VIEW, **change))).grid, POSITION.grid)


@pytest.mark.parametrize("seed", range(12))
def test_random_sets_are_read_from_empty_to_full(seed):
    rng, position = np.random.default_rng(seed), round_after(DRAWN_GAME[: 4 * seed]).position
    assert same_grid(
        read_photo(photograph(position, random_set(rng), random_view(rng, (800, 600)), seed)).grid, position.grid
    )


def test_hidden_holes_are_question_marks():
    picture = photograph(POSITION, PINE_SET, VIEW)
    Canvas(picture, VIEW).limb((1.9, 4.75, 0), (3.1, 4.75, 0), 1, Outfit.random(np.random.default_rng(0)).skin)
    assert same_grid(read_photo(picture).grid, [*POSITION.grid[:5], POSITION.grid[5][:2] + "??" + POSITION.grid[5][4:]])


@pytest.mark.parametrize(("left", "right"), [(-3, 0.5), (-3, 1.5), (5.5, 9), (4.5, 9), (2.5, 3.5)])
def test_a_frame_is_found_with_whole_columns_hidden(left, right):
    picture, outfit = photograph(POSITION, PINE_SET, VIEW), Outfit.random(np.random.default_rng(1))
    Canvas(picture, VIEW).limb(((left + right) / 2, -3, 0), ((left + right) / 2, 9, 0), right - left, outfit.shirt)
    expected = ["".join("?" if left < x < right else cell for x, cell in enumerate(row)) for row in POSITION.grid]
    assert same_grid(read_photo(picture).grid, expected)


@pytest.mark.parametrize("seed", [5250, 5287])
def test_leds_between_the_holes_do_not_shear_the_lattice(seed):
    assert read_photo(next(iter(random_film(seed))).image_bgr).grid == Position().grid


@pytest.mark.parametrize("moves", ["4453322561", "445332256144337126553"])
@pytest.mark.parametrize("others", [0, 1, 2])
def test_one_colour_stays_one_side_however_far_it_outnumbers_the_other(moves, others):
    sides = [Side.B] * others + [Side.A] * (len(moves) - others)
    position = reduce(Position.after, map(Ply, sides, map(int, moves)), Position())
    rng = np.random.default_rng(len(moves) + others)
    assert same_grid(read_photo(photograph(position, random_set(rng), VIEW, others)).grid, position.grid)


@pytest.mark.parametrize(("seed", "rows"), [(15, 4), (62, 3)])
def test_level_rows_of_one_colour_are_never_read_as_empty(seed, rows):
    rng = np.random.default_rng(seed)
    position = reduce(Position.after, (Ply(Side.A, column) for column in [*range(1, 8)] * rows), Position())
    grid = read_photo(photograph(position, random_set(rng), random_view(rng, (640, 480)), seed)).grid
    assert "." not in "".join(grid[-rows:])
    assert set("".join(grid[:-rows])) == {"."}


@pytest.mark.parametrize("seed", [1015, 1047])
def test_a_plain_lawn_behind_the_low_rows_is_not_doubted(seed):
    rng = np.random.default_rng(seed)
    picture = photograph(Position(), random_set(rng), random_view(rng, (640, 480)), seed - 999)
    assert read_photo(picture).grid == Position().grid


@pytest.mark.parametrize("yaw_deg", [-25, 0, 30])
def test_green_and_pink_rings_in_a_thick_frame_are_read_and_named(yaw_deg):
    board = BoardStyle(bgr("70b8e8"), bgr("f07818"), wall=0.13, slot=0.25, grain=0, gloss=1, bevel=0.08, wavy=True)
    green, pink = (DiscStyle(bgr(name), bore=0.2, tube=0.06, thickness=0.2) for name in ("98cc50", "d03888"))
    seen = read_photo(photograph(POSITION, GameSet(board, (green, pink)), replace(VIEW, yaw_deg=yaw_deg, down_deg=15)))
    assert same_grid(seen.grid, POSITION.grid)
    assert {colour.name for colour in seen.colours} == {"green", "pink"}


@pytest.mark.parametrize(("columns", "rows"), [(6, 6), (7, 5), (8, 6), (7, 7), (6, 7), (9, 8)])
def test_a_frame_of_another_size_is_no_board(columns, rows):
    other = replace(PINE_SET, board=replace(PINE_SET.board, columns=columns, rows=rows))
    assert read_photo(photograph(Position(), other, VIEW)).sight is Sight.NO_FRAME


@pytest.mark.parametrize("crop", [np.s_[:, 290:], np.s_[205:], np.s_[:375]], ids=["column", "top row", "bottom row"])
def test_a_frame_with_a_whole_line_out_of_the_picture_is_no_board(crop):
    assert read_photo(photograph(POSITION, PINE_SET, VIEW)[crop].copy()).sight is Sight.NO_FRAME


@pytest.mark.parametrize("seed", range(6))
def test_clutter_and_chessboards_are_no_board(seed):
    rng = np.random.default_rng(seed)
    picture = backdrops.room(rng, VIEW.size_px, VIEW.pitch_px)
    draw_decoy(rng, Canvas(picture, VIEW))
    assert read_photo(picture).sight is Sight.NO_FRAME


@pytest.mark.parametrize("shape", [(1, 1), (2, 3000), (3000, 2), (40, 40)])
def test_a_sliver_of_a_picture_is_no_board(shape):
    assert read_photo(cv2.resize(photograph(POSITION, PINE_SET, VIEW), shape)).sight is Sight.NO_FRAME


@pytest.mark.parametrize(
    ("rgb", "name"),
    [
        *[(rgb, name) for name, rgb in TYPICAL.items()],
        ((140, 20, 30), "red"),
        ((25, 40, 100), "blue"),
        ((255, 190, 0), "yellow"),
    ],
)
def test_colours_have_their_everyday_names(rgb, name):
    assert colour_name(rgb) == name


def test_a_hue_is_measured_on_the_disc_and_not_on_the_frame_round_it():
    patches = np.zeros((2, 3, 32, 32), np.float32) + np.array([0.9, 0.7, 0.4], np.float32)[:, None, None]
    patches[..., 11:20, 11:20] = np.array([0.33, 0.16, 0.5])[:, None, None]
    assert [colour_name(with_measured_hue(rgb, patches)) for rgb in ((200, 28, 48), (240, 235, 230))] == [
        "pink",
        "white",
    ]


def test_two_shades_of_one_colour_get_two_names():
    assert [colour.name for colour in name_colours((20, 40, 120), (90, 150, 240))] == ["dark blue", "light blue"]
