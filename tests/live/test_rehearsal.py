"""A rehearsal tells a host beforehand whether the referee can be left alone, and the same measure runs in play."""

import json
from dataclasses import asdict, replace
from functools import cache

import cv2
import numpy as np
import pytest

from referee.garden import backdrops, light
from referee.garden.film import GardenFilm
from referee.garden.games import LAWN_VIEW, PINE_SET, rehearsal_film
from referee.garden.rain import Drop, through_drops
from referee.garden.script import Script
from referee.judge import Status
from referee.rehearsal import Readiness, Rehearsal, RehearsalStep
from referee.rehearsal.rehearsal import LONGEST_S
from referee.rehearsal.troubles import Troubles
from referee.rules import COLUMNS, Cell, Side
from referee.sheet import Foul, Move
from referee.speech.announcer import Announcer
from referee.validation import validated
from referee.watching import POOR_VIEW, watch
from tests.support.afternoon import Afternoon
from tests.support.command import assert_refused, lines, referee
from tests.support.films import played
from tests.support.looking import rehearsed
from tests.support.media import read_picture, write_film
from tests.support.table import DRAWN_GAME, Eye, Table
from vision import Frame

RED = PINE_SET.discs[0].colour
BOTH_IN_EACH = "11223344556677"


@cache
def frames_of(moves):
    return list(played(moves))


def before_a_red_fence(rng, size_px, pitch_px):
    garden = backdrops.garden(rng, size_px, pitch_px)
    garden[round(LAWN_VIEW.centre_px[1] + pitch_px) :] = RED
    return garden


def test_a_whole_rehearsal_on_a_lawn_is_ready_and_records_nothing(tmp_path, home):
    film = write_film(tmp_path / "trial.mp4", ((f.t, f.image_bgr) for f in rehearsal_film(played(""))))
    done = referee("rehearse", film, "--json", "--overlay", tmp_path / "holes.png")
    *steps, verdict = lines(done)
    assert [line["step"] for line in steps] == list(RehearsalStep)
    assert (done.returncode, verdict["type"], verdict["verdict"], verdict["advice"]) == (0, "verdict", "ready", [])
    assert read_picture(tmp_path / "holes.png").shape[1] == 900
    assert not list(home.glob("*.sqlite"))


def test_a_film_of_any_play_is_enough_and_the_steps_that_it_lacks_are_advice():
    assessment = rehearsed(frames_of("11224466")).assess()
    assert (assessment.verdict, list(assessment.advice)) == (Readiness.READY, ["behind", "discs", "emptying"])


def test_all_of_one_colour_may_be_dropped_long_before_the_other():
    script = Script()
    script.wait(1)
    for side, pause_s in ((Side.A, 15), (Side.B, 2)):
        for column in COLUMNS:
            script.drop(side, column)
            script.wait(0.4)
        script.wait(pause_s)
    assessment = rehearsed(GardenFilm(script, PINE_SET, LAWN_VIEW, seed=3, frames_per_s=10)).assess()
    assert (assessment.verdict, list(assessment.advice)) == (Readiness.READY, ["behind", "emptying"])


def test_a_few_discs_are_not_enough():
    assessment = rehearsed(frames_of("11224466")[:75]).assess()
    assert (assessment.verdict, RehearsalStep.DISCS.words in assessment.advice["discs"]) == (Readiness.UNKNOWN, True)


def test_a_film_with_no_frame_gets_a_verdict_that_says_what_to_do(tmp_path):
    film = write_film(tmp_path / "sky.mp4", ((t, np.full((90, 160, 3), 200, np.uint8)) for t in range(3)))
    done = referee("rehearse", film, "--overlay", tmp_path / "holes.png")
    assert (done.returncode, RehearsalStep.FRAME.words in done.stdout) == (0, True)
    assert done.stdout.splitlines()[-1] == Readiness.UNKNOWN.words


def test_what_cannot_be_rehearsed_from_is_refused_in_one_line(tmp_path):
    assert_refused(referee("rehearse", tmp_path / "missing.mp4"), "missing.mp4")
    assert_refused(referee("rehearse", "phone"), "Camera page", status=2)


def test_a_backdrop_of_a_discs_colour_is_risky_and_the_advice_says_which_disc_and_where():
    assessment = rehearsed(played("7711224466", backdrop=before_a_red_fence)).assess()
    assert assessment.verdict is Readiness.RISKY
    assert validated(Troubles, json.loads(json.dumps(asdict(assessment.troubles)))) == assessment.troubles
    assert assessment.advice["backdrop"].startswith("Red discs are hard to see against what is behind the bottom")
    assert {row for _, row in assessment.weak_holes} <= {1, 2, 3}


def dimmed(frame, gain):
    return replace(frame, image_bgr=light.expose(frame.image_bgr, np.full(3, gain)))


def grey(frame):
    return replace(frame, image_bgr=cv2.merge([frame.image_bgr[..., 1]] * 3))


@pytest.mark.parametrize(
    ("trouble", "spoilt"),
    [
        ("few_pictures", lambda frames: frames[::6]),
        ("too_dark", lambda frames: [dimmed(each, 0.2) for each in frames]),
        ("too_dark", lambda frames: frames[:100] + [grey(each) for each in frames[100:]]),
        ("too_far", lambda frames: [Frame(f.t, cv2.resize(f.image_bgr, None, fx=0.45, fy=0.45)) for f in frames]),
    ],
)
def test_a_known_trouble_is_risky_however_well_the_discs_were_read(trouble, spoilt):
    assessment = rehearsed(spoilt(frames_of("11224466"))).assess()
    assert (assessment.verdict, trouble in assessment.advice) == (Readiness.RISKY, True)


def test_holes_behind_a_raindrop_are_marked():
    frames, drop = frames_of("11224466"), Drop(LAWN_VIEW.centre_px, 1.5 * LAWN_VIEW.pitch_px)
    last = frames[-1]
    frames = [*frames, *(replace(last, t=last.t + n / 5) for n in range(1, 30))]
    wet = [replace(each, image_bgr=through_drops(each.image_bgr, [drop])) for each in frames[15:]]
    assessment = rehearsed(frames[:15] + wet).assess()
    assert ("Wipe the lens" in assessment.advice["holes_hidden"], (4, 4) in assessment.weak_holes) == (True, True)


def test_discs_that_all_look_one_colour_are_not_waited_for():
    rehearsal, eye = Rehearsal(), Eye()
    for t, rows in enumerate(["", *(f"{'A' * n:.<7}" for n in range(1, 8)), "A...... AAAAAAA", ""]):
        rehearsal.see(Frame(t, None), eye.observe(t, rows, settled=True))
    assert (rehearsal.is_over, "colours_alike" in rehearsal.assess().advice) == (True, True)


def test_as_the_light_fades_the_status_and_the_voice_warn_before_any_call_is_wrong():
    film, rng = played(DRAWN_GAME[:22]), np.random.default_rng(0)
    noises = [light.sensor_noise(rng, (360, 640), 3) for _ in range(5)]
    dusk = (
        Frame(f.t, cv2.add(dimmed(f, 0.5 ** (f.t / 4)).image_bgr, noises[n % 5], dtype=cv2.CV_8U))
        for n, f in enumerate(film)
    )
    calls, announcer = [], Announcer(drops=False)
    for report in watch(dusk):
        calls += [line.entry for line in report.lines if isinstance(line.entry, Move | Foul)]
        if report.status_text == POOR_VIEW:
            break
    assert (report.status, "hard to see" in announcer.remark_on(report).words) == (Status.WATCHING, True)
    assert [call.column for call in calls] == [true.call.column for true in film.script.calls[: len(calls)]]


def test_holes_that_may_be_misread_give_the_warning_too_until_they_are_plain_again():
    table = Table.after("4455")
    table.misread = {Cell(column, 4): "o" for column in COLUMNS}
    table.show(table.rows, 20)
    assert table.judge.view_is_poor
    table.misread = {}
    table.show(table.rows, 60)
    assert not table.judge.view_is_poor


def test_a_clear_view_gives_no_warning():
    assert not any(report.view_is_poor for report in watch(frames_of("11224466")))


# In a live run


def rehearse_at(afternoon):
    afternoon.ask("POST", "rehearsal")
    afternoon.play(BOTH_IN_EACH, "red")
    afternoon.empty()
    return afternoon.state


def test_a_rehearsal_counts_for_nobody_and_then_the_list_goes_on(tmp_path):
    afternoon = Afternoon(tmp_path, "winner_stays", "Ann Ben Cat")
    state = rehearse_at(afternoon)
    assert (state["rehearsal"]["asked"], state["paused"], afternoon.pair) == (None, False, "Ann Ben")
    assert [match["rounds"] for match in afternoon.ask("GET", "matches")] in ([], [[]])
    assert (afternoon.wins("Ann"), afternoon.standings) == ("Ann Cat", {"Ann": (1, 0), "Ben": (0, 1)})


def test_a_second_tap_does_not_start_it_again_and_each_column_is_ticked(tmp_path):
    afternoon = Afternoon(tmp_path)
    afternoon.ask("POST", "rehearsal")
    afternoon.look()
    afternoon.play("113", "red")
    state = afternoon.ask("POST", "rehearsal")
    assert [len(sides) for sides in state["rehearsal"]["columns"]] == [2, 0, 1, 0, 0, 0, 0]


def test_tipping_out_the_discs_that_were_stored_in_the_frame_does_not_end_it(tmp_path):
    afternoon = Afternoon(tmp_path)
    afternoon.ask("PUT", "pause", paused=True)
    afternoon.play(DRAWN_GAME, "red")
    afternoon.ask("POST", "rehearsal")
    afternoon.look()
    afternoon.empty()
    assert (afternoon.state["rehearsal"]["verdict"], afternoon.state["rehearsal"]["columns"]) == (None, [[]] * 7)


def test_it_never_spoils_a_round(tmp_path):
    afternoon = Afternoon(tmp_path)
    afternoon.play("44")
    assert "A round is under way" in afternoon.refusal("POST", "rehearsal")
    assert not afternoon.state["paused"]


def test_the_hosts_own_pause_outlasts_it(tmp_path):
    afternoon = Afternoon(tmp_path)
    afternoon.ask("PUT", "pause", paused=True)
    assert rehearse_at(afternoon)["paused"]


@pytest.mark.parametrize("ending", ["finish", "resume", "forget", "restart"])
def test_however_it_ends_the_referee_takes_over_and_its_discs_are_no_game(tmp_path, ending):
    afternoon = Afternoon(tmp_path)
    afternoon.ask("POST", "rehearsal")
    afternoon.play("1212121", "red")
    if ending == "finish":
        afternoon.ask("DELETE", "rehearsal")
    elif ending == "resume":
        afternoon.ask("PUT", "pause", paused=False)
    elif ending == "forget":
        afternoon.t += LONGEST_S
        afternoon.look()
    else:
        afternoon.restart()
        assert afternoon.state["rehearsal"]["asked"]
        afternoon.ask("DELETE", "rehearsal")
    state = afternoon.state
    assert (state["status"], state["paused"], (state["rehearsal"] or {}).get("asked")) == ("please_empty", False, None)
    afternoon.empty()
    afternoon.play("1212121", "red")
    assert afternoon.state["winner"] in list(Side)


def test_only_a_first_start_is_led_to_it(tmp_path):
    afternoon = Afternoon(tmp_path)
    assert afternoon.state["wants_rehearsal"]
    afternoon.play("1212121")
    afternoon.restart()
    assert not afternoon.state["wants_rehearsal"]
