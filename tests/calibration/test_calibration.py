import json
import shutil
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from calibration.lens import corners_of
from calibration.measures import Measures
from calibration.profile import CalibrationError, Profile
from referee.garden import light
from referee.garden.games import LAWN_VIEW, PINE_SET
from referee.garden.photos import photograph
from referee.garden.props import Canvas
from referee.garden.sets import DiscStyle
from referee.profiles import Profiles, parse_profile
from referee.sheet import Move
from referee.view_advice import advice_on
from referee.watching import Referee
from tests.support.command import assert_refused, lines, referee
from tests.support.media import same_grid, write_picture
from tests.support.paths import ROOT, STORED
from tests.support.strategies import anything
from tests.support.table import round_after
from vision import Frame, Reader, load_picture, read_photo
from vision.finding.lattice import Lattice
from vision.following import follower, observer
from vision.reading.palette import embeddings_of

VERSION_1 = STORED / "calibration-1.json"
POSITION = round_after("44531").position
PICTURE = photograph(POSITION, PINE_SET, LAWN_VIEW)


def corners_in(picture):
    return corners_of(read_photo(picture).holes_px) / picture.shape[1::-1]


def read_with(profile, picture):
    return Reader(profile.hint).observe(Frame(0, picture, settled=True))


def test_rough_corners_in_any_order_are_moved_onto_their_holes():
    true = corners_in(PICTURE)
    rough = true[[2, 0, 3, 1]] + np.array([[5, -4], [-5, 3], [4, 5], [-3, -5]]) / PICTURE.shape[1::-1]
    assert np.abs((Profile().with_corners(PICTURE, rough).corners - true) * PICTURE.shape[1::-1]).max() < 2


@pytest.mark.parametrize(
    "corners",
    [
        [(0.02, 0.6), (0.2, 0.6), (0.2, 0.95), (0.02, 0.95)],
        [(0.5, 0.5)] * 4,
        [(0, 0), (1, 1), (0, 0), (1, 1)],
        [(2, 0)] * 4,
    ],
    ids=["on the lawn", "one point", "a line", "outside"],
)
def test_corners_with_no_frame_between_them_are_refused(corners):
    with pytest.raises(CalibrationError):
        Profile().with_corners(PICTURE, corners)


@pytest.mark.parametrize("moved", [(0, 1, 2, 3), (0, 3), (0, 1), (2,)], ids=["all", "a side", "the top", "one"])
@pytest.mark.parametrize("step", [(0, 1), (1, 0), (0, -1), (-1, 0)], ids=["right", "down", "left", "up"])
@pytest.mark.parametrize("name", ["render-pine", "render-rings-oblique"])
def test_corners_that_are_one_hole_off_are_refused_or_put_right(name, step, moved):
    picture = load_picture(ROOT / "sample_images" / f"{name}.jpg")
    holes = read_photo(picture).holes_px / picture.shape[1::-1]
    true, steps = corners_of(holes), np.array([corners_of(each) for each in np.gradient(holes, axis=(0, 1))])
    corners = true + np.tensordot(step, steps, 1) * np.isin(range(4), moved)[:, None]
    try:
        saved = Profile().with_corners(picture, corners).corners
    except CalibrationError:
        return
    assert np.abs(saved - true).max() < 0.3 * np.abs(steps).max()


def test_the_corners_are_followed_where_no_frame_is_found_without_them(monkeypatch):
    profile = Profile().with_corners(PICTURE, corners_in(PICTURE))
    monkeypatch.setattr(follower, "confirm", lambda *_: None)
    monkeypatch.setattr(follower.Locator, "search", lambda *_, **__: None)
    assert read_with(Profile(), PICTURE).holes_px is None
    assert same_grid(read_with(profile, cv2.resize(PICTURE, None, fx=2, fy=2)).grid, POSITION.grid)


def test_the_corners_choose_between_two_frames():
    small = photograph(round_after("7").position, PINE_SET, replace(LAWN_VIEW, pitch_px=22))
    both = np.hstack([PICTURE, small])
    profile = Profile().with_corners(both, (corners_in(small) + np.array([1, 0])) / (2, 1))
    assert [seen.grid[-1].count(".") for seen in (read_with(Profile(), both), read_with(profile, both))] == [3, 6]


@pytest.mark.parametrize("pitches", [1, 2.5])
def test_a_profile_that_no_longer_fits_is_noticed_and_not_trusted(pitches):
    profile = Profile().with_corners(PICTURE, corners_in(PICTURE))
    seen = read_with(profile, np.roll(PICTURE, round(pitches * LAWN_VIEW.pitch_px), axis=1))
    assert (read_with(profile, PICTURE).off_guide, seen.off_guide) == (False, True)
    assert same_grid(seen.grid, POSITION.grid)


def test_a_wide_angle_lens_is_found_from_the_rows_and_corrected():
    flat = photograph(POSITION, PINE_SET, replace(LAWN_VIEW, size_px=(640, 480), centre_px=(320, 240), pitch_px=70))
    out = np.moveaxis(np.mgrid[:480, :640][::-1], 0, -1) - (320, 240)
    source = (320, 240) + out / (1 - 0.4 * np.square(out).sum(axis=2, keepdims=True) / 400**2)
    bent = cv2.remap(flat, source.astype(np.float32), None, cv2.INTER_LINEAR)
    holes_px = read_photo(bent).holes_px
    profile = Profile().with_corners(bent, corners_of(holes_px) / (640, 480))
    misses_px = [np.abs(each.hint.holes * 640 - holes_px).max() for each in (profile, replace(profile, lens=0))]
    assert profile.lens == pytest.approx(-0.4, abs=0.1)
    assert misses_px[0] < misses_px[1] / 2


def taps_on(picture, *cells):
    holes_px = read_photo(picture).holes_px
    return Lattice.through(holes_px), [holes_px[6 - row, column - 1] / picture.shape[1::-1] for column, row in cells]


def blind_to_colour(cells):
    return cells._replace(embeddings=0 * cells.embeddings)


def test_tapping_tells_apart_two_colours_that_would_pass_for_one(monkeypatch):
    monkeypatch.setattr(observer, "embeddings_of", lambda cells, taps: embeddings_of(blind_to_colour(cells), taps))
    profile = Profile().with_colours(PICTURE, *taps_on(PICTURE, (4, 1), (4, 2)))
    assert not same_grid(read_with(Profile(), PICTURE).grid, POSITION.grid)
    assert same_grid(read_with(profile, PICTURE).grid, POSITION.grid)


@pytest.mark.parametrize(("cells", "cause"), [([(4, 1), (7, 1)], "No disc"), ([(4, 1), (5, 1)], "look the same")])
def test_a_tap_on_no_disc_or_on_the_same_colour_is_refused(cells, cause):
    with pytest.raises(CalibrationError, match=cause):
        Profile().with_colours(PICTURE, *taps_on(PICTURE, *cells))


@pytest.mark.parametrize("played", ["4", "44", "445", "4457"])
def test_calibrating_in_the_middle_of_a_game_keeps_the_sides(played):
    judge, games = Referee(), [played[:count] for count in range(len(played) + 1)]
    for t, moves in enumerate(games):
        judge.see(Frame(t, photograph(round_after(moves).position, PINE_SET, LAWN_VIEW), settled=True))
    judge.look_afresh(Profile().with_corners(PICTURE, corners_in(PICTURE)).hint)
    after = round_after(played + "1")
    report = judge.see(Frame(9, photograph(after.position, PINE_SET, LAWN_VIEW), settled=True))
    assert (report.lines[-1].entry, report.sheet.position) == (Move(after.plies[-1].side, 1), after.position)


def glared(picture):
    return cv2.add(picture, light.glow(picture.shape, np.array(LAWN_VIEW.centre_px), 70, (255, 255, 255)))


ALIKE_SET = replace(PINE_SET, discs=(DiscStyle((30, 30, 200)), DiscStyle((30, 50, 205))))


@pytest.mark.parametrize(
    ("picture", "troubles"),
    [
        (lambda: PICTURE, []),
        (lambda: photograph(POSITION, PINE_SET, replace(LAWN_VIEW, pitch_px=14)), ["too_far"]),
        (lambda: photograph(POSITION, PINE_SET, replace(LAWN_VIEW, yaw_deg=50, pitch_px=36)), ["too_oblique"]),
        (lambda: PICTURE // 5, ["too_dark"]),
        (lambda: glared(PICTURE), ["glare"]),
        (lambda: photograph(POSITION, ALIKE_SET, LAWN_VIEW), ["colours_alike"]),
    ],
    ids=lambda value: "" if callable(value) else str(value),
)
def test_advice_comes_from_measurements(picture, troubles):
    assert list(advice_on(Measures.of(picture(), read_photo(picture())))) == troubles


@pytest.mark.parametrize(("column", "side", "way"), [(0, "left", "right"), (6, "right", "left")])
def test_where_a_post_hides_a_column_the_advice_says_which_way_to_move(column, side, way):
    picture = PICTURE.copy()
    Canvas(picture, LAWN_VIEW).limb((column, 2.8, 0), (column, 8, 0), 1, (140, 40, 210))
    advice = advice_on(Measures.of(picture, read_photo(picture)))
    assert list(advice) == ["column_hidden"]
    assert f"at the {side} of the picture, move the camera to the {way}" in advice["column_hidden"]


def test_a_profile_is_saved_for_its_camera_alone(home):
    profile = replace(
        Profile().with_corners(PICTURE, corners_in(PICTURE)), colours=((1, 2, 3), (4, 5, 6)), mirrored=True
    )
    Profiles(home).save("webcam", profile)
    assert (Profiles(home).load("webcam"), Profiles(home).load("phone")) == (profile, Profile())


def test_the_first_format_of_profile_is_read():
    corners = ((0.35, 0.25), (0.65, 0.24), (0.66, 0.68), (0.34, 0.67))
    assert parse_profile(VERSION_1.read_bytes()) == Profile(
        corners, 1.77778, -0.2, ((210, 30, 30), (40, 70, 190)), True
    )


def test_a_damaged_profile_is_kept_and_a_newer_one_is_never_touched(home, caplog):
    profiles = Profiles(home)
    path = profiles.path("webcam")
    path.parent.mkdir()
    path.write_text('{"version": 1, "cor')
    assert (profiles.load("webcam"), "is not used" in caplog.text) == (Profile(), True)
    profiles.save("webcam", Profile(mirrored=True))
    assert [each.read_text() for each in path.parent.glob("*damaged*")] == ['{"version": 1, "cor']
    path.write_text('{"version": 2}')
    with pytest.raises(CalibrationError, match="newer version"):
        profiles.save("webcam", Profile())
    assert path.read_text() == '{"version": 2}'


corner_lists = st.lists(st.lists(st.floats(-1, 2), min_size=2, max_size=2), min_size=4, max_size=4)


@given(st.sampled_from(list(json.loads(VERSION_1.read_text()))), anything | corner_lists)
def test_any_value_in_a_profile_is_refused_or_does_no_harm(key, value):
    try:
        profile = parse_profile(json.dumps(json.loads(VERSION_1.read_text()) | {key: value}).encode())
    except ValueError:
        profile = Profile()
    assert same_grid(read_with(profile, PICTURE).grid, POSITION.grid)


def test_calibrate_reports_saves_and_draws_and_takes_corners_in_a_large_photos_own_pixels(home, tmp_path):
    photo = tmp_path / "lawn.jpg"
    write_picture(photo, cv2.resize(PICTURE, None, fx=6, fy=6))
    corners = corners_in(PICTURE) * PICTURE.shape[1::-1] * 6
    typed = [f"{x + 20:.0f},{y:.0f}" for x, y in corners]
    (report,) = lines(referee("calibrate", photo, "--json", "--mirror", "--corners", *typed))
    assert np.abs(report["corners"] - corners).max() < 12
    assert (report["advice"], parse_profile(Path(report["saved"]).read_bytes()).mirrored) == ({}, True)
    shown = referee("calibrate", shutil.copy(photo, tmp_path / "copy.jpg"), "--overlay", tmp_path / "seen.png").stdout
    assert ("mirrored" in shown, "Nothing is wrong" in shown, (tmp_path / "seen.png").exists()) == (True, True, True)
    assert_refused(referee("calibrate", photo, "--corners", "1,2", "3,4"), "four pairs", status=2)
    assert_refused(referee("calibrate", photo, "--corners", "0,0 400,0 400,300 0,300"), "No frame shows")
    referee("calibrate", photo, "--forget")
    assert list((home / "calibration").iterdir()) == []
