import itertools
import math
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardware.adalight import VirtualStrip, encode
from hardware.layouts import Corner, Layout, Shape
from hardware.light import CLEARLY_APART, milliamps, side_lights
from hardware.shows import Notice, Show, paint
from referee.lights import scene_of
from referee.rules import CELLS
from tests.support.table import DRAWN_GAME, Table

rgbs = st.tuples(*[st.integers(0, 255)] * 3)
EVERY_LAYOUT = [Layout(shape) for shape in Shape]


def scene_after(moves, board=None, **terms):
    table = Table.after("", **terms)
    table.play(moves)
    if board:
        table.show(board)
    return scene_of(table.judge.sheet)


def brightest(scene, layout, age_s):
    levels = list(map(sum, paint(scene, layout, age_s)))
    return {place for place, level in zip(layout.places, levels, strict=True) if level == max(levels)}


def shown(frame):
    strip = VirtualStrip()
    strip.write(frame)
    return strip.colours


def test_a_frame_is_adalight_byte_for_byte():
    assert encode([(1, 2, 3), (255, 0, 9)]) == bytes.fromhex("416461 0001 54 010203 ff0009")
    assert encode([(0, 0, 0)] * 300)[:6] == bytes.fromhex("416461 012b 7f")


def test_no_colour_is_a_byte_that_would_change_wleds_baud_rate():
    assert not set(encode([(level, level, level) for level in range(256)])[6:]) & set(range(0xB0, 0xB8))


@given(st.binary(max_size=20), st.lists(st.tuples(*[st.integers(0, 170)] * 3), min_size=1), st.integers(1, 9))
def test_the_virtual_strip_finds_a_frame_after_noise_and_in_pieces(noise, colours, size):
    strip, stream = VirtualStrip(), noise + b"Ada\0\0\0Ad" + encode(colours)
    for start in range(0, len(stream), size):
        strip.write(stream[start : start + size])
    assert strip.colours == colours


@pytest.mark.parametrize(
    ("layout", "first_nine"),
    [
        (Layout(), "16 26 36 46 56 66 76 15 25"),
        (Layout(start=Corner.BOTTOM_RIGHT, serpentine=True), "71 61 51 41 31 21 11 12 22"),
        (Layout(Shape.COLUMNS, Corner.BOTTOM_LEFT), "11 12 13 14 15 16 21 22 23"),
        (Layout(Shape.COLUMNS, Corner.TOP_RIGHT, serpentine=True), "76 75 74 73 72 71 61 62 63"),
    ],
)
def test_a_layout_follows_the_wire(layout, first_nine):
    assert " ".join(f"{column}{row}" for column, row in layout.places[:9]) == first_nine
    assert sorted(layout.places) == list(CELLS)


def test_a_ring_goes_once_round_in_even_steps():
    places = Layout(Shape.RING, ring_leds=30).places
    assert {round(abs(x - u) + abs(y - v), 9) for (x, y), (u, v) in itertools.pairwise([*places, places[0]])} == {1}
    assert places[0] == (0.5, 7)


@given(rgbs | st.none(), rgbs | st.none())
def test_any_two_sets_of_discs_get_clearly_different_lights(first, second):
    assert math.dist(*side_lights(first, second)) >= CLEARLY_APART


def test_discs_that_can_shine_keep_their_hue_and_the_darker_wood_gives_way():
    assert side_lights((210, 30, 30), (40, 80, 200)) == ((255, 0, 0), (0, 64, 255))
    assert side_lights((224, 192, 144), (104, 64, 32)) == ((255, 153, 0), (0, 40, 255))


@pytest.mark.parametrize("layout", EVERY_LAYOUT, ids=lambda layout: layout.shape)
def test_the_turn_shows_in_that_sides_colour(layout):
    for moves, has_green in (("44", False), ("4", True)):
        assert bool(max(paint(scene_after(moves), layout, 9), key=sum)[1]) is has_green


def test_the_column_just_played_lights_up():
    assert brightest(scene_after("445"), Layout(), 0) == {(5, row) for row in range(1, 7)}
    assert brightest(scene_after("445"), Layout(Shape.BAR), 0) == {(5, 7)}


def test_a_foul_shows_at_its_cells_in_neither_sides_colour():
    scene = scene_after("44", "...B... ...AB..")
    assert brightest(scene, Layout(), 0) == {(5, 1)}
    assert min(math.dist(max(paint(scene, Layout(), 0), key=sum), light) for light in scene.lights) > CLEARLY_APART


@pytest.mark.parametrize("first_to", [None, 1])
def test_a_win_is_traced_disc_by_disc_and_is_always_the_brightest(first_to):
    scene, line = scene_after("1122334", first_to=first_to), [(column, 1) for column in (1, 2, 3, 4)]
    assert [brightest(scene, Layout(), 0.2 * count + 0.01) for count in (1, 2, 4)] == [set(line[:n]) for n in (1, 2, 4)]
    for age_s in (0, 0.3, 5):
        levels = dict(zip(Layout().places, map(sum, paint(scene, Layout(), age_s)), strict=True))
        assert set(sorted(levels, key=levels.get)[-4:]) == set(line)


@pytest.mark.parametrize("layout", EVERY_LAYOUT, ids=lambda layout: layout.shape)
def test_a_win_a_draw_a_match_a_foul_and_the_notices_all_look_different(layout):
    scenes = [scene_after("1122334"), scene_after("1122334", first_to=1), scene_after(DRAWN_GAME)]
    scenes += [scene_after("44"), scene_after("44", "...B... ...AB..")]
    scenes += [replace(scene_after("44"), notice=notice) for notice in Notice]
    assert len({str([paint(scene, layout, age_s) for age_s in (3, 3.5)]) for scene in scenes}) == len(scenes)


@pytest.mark.parametrize("layout", [*EVERY_LAYOUT, Layout(Shape.RING, ring_leds=300)], ids=lambda each: each.shape)
@pytest.mark.parametrize("every", [1, 13, 40])
def test_however_fast_scenes_come_nothing_flashes_over_three_times_a_second_or_draws_too_much(layout, every):
    scenes = [scene_after("4"), scene_after("44", "...B... ...AB.."), scene_after("1122334", first_to=1)]
    scenes += [replace(scenes[0], notice=notice) for notice in Notice]
    show, frames = Show(layout, budget_ma=400), []
    for step in range(250):  # 25 a second
        show.next = scenes[step // every % len(scenes)]
        frames.append(shown(show.frame(step / 25)))
    assert 0 < max(map(milliamps, frames)) <= 400
    for levels in zip(*(map(sum, frame) for frame in frames), strict=True):
        changes = [
            (step, after > before)
            for step, (before, after) in enumerate(itertools.pairwise(levels))
            if abs(after - before) > 3
        ]
        rises = [next(run)[0] for rising, run in itertools.groupby(changes, lambda change: change[1]) if rising]
        assert all(fourth - first >= 25 for first, fourth in zip(rises, rises[3:], strict=False))


@pytest.mark.parametrize("layout", EVERY_LAYOUT, ids=lambda layout: layout.shape)
def test_the_referees_own_correction_pulses_white_for_a_moment(layout):
    plain = scene_after("44")
    scene = replace(plain, corrected=((1, 1),))
    assert any(min(rgb) == max(rgb) > 0 for rgb in paint(scene, layout, 0.3))
    assert paint(scene, layout, 5) == paint(plain, layout, 5)
