"""What is kept across a pause, a restart, a damaged part and a clock that was never set."""

import os
import time
from dataclasses import replace
from datetime import UTC, datetime

import cv2
import numpy as np
import pytest

from referee import clock
from referee.flight.recording import read_recording
from referee.flight.reports import report_name
from referee.garden.film import GardenFilm
from referee.garden.games import LAWN_VIEW, PINE_SET
from referee.garden.script import Script
from referee.records.evidence import EvidenceStore, Moment
from referee.rules import Side, read_plies
from referee.sheet import Award, Enter
from tests.support.command import lines, referee
from tests.support.flights import fly, packed, replayed
from tests.support.garden_party import Hurried, party
from tests.support.served import Served, until
from tests.support.stream import StreamCamera

IN_1970 = """
import time
real, start = time.time, time.time()
time.time = lambda: real() - start
"""
# The numbers of frames by which that many have been called.
TWO_DISCS, FOUR_DISCS = 64, 105


@pytest.fixture(scope="module")
def frames():
    script = Script()
    script.wait(1)
    script.play(*read_plies("1212121"), gap_s=1)
    script.wait(1)
    return list(GardenFilm(script, PINE_SET, LAWN_VIEW))


def texts(calls):
    return [call["text"] for call in calls]


def drops(calls):
    return "".join(str(call["column"]) for call in calls if call["type"] == "move")


def restarted(frames):
    return [replace(frame, t=frame.t - frames[0].t) for frame in frames]


def pause(referee):
    referee.pause(paused=True)


def resume(referee):
    referee.pause(paused=False)


def in_magenta(frame):
    """A stripe between two rows of holes."""
    image_bgr = frame.image_bgr.copy()
    image_bgr[178:184] = (255, 0, 255)
    return replace(frame, image_bgr=image_bgr)


def has_magenta(jpeg):
    picture_bgr = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
    return cv2.inRange(picture_bgr, (180, 0, 180), (255, 90, 255)).any()


@pytest.mark.parametrize(
    "host",
    [
        {TWO_DISCS: pause, FOUR_DISCS: resume},
        {TWO_DISCS: pause, 80: lambda referee: referee.correct(Award(Side.A)), FOUR_DISCS: resume},
        {TWO_DISCS: pause, TWO_DISCS + 3: lambda referee: (resume(referee), referee.correct(Enter(7)))},
    ],
    ids=["round abandoned by it", "award in it", "move entered as it ends"],
)
def test_no_picture_taken_in_a_pause_is_kept_in_a_report_or_as_evidence(frames, home, host):
    """The frame that is judged next was taken before the host's tap."""
    marked = [in_magenta(frame) if min(host) <= number <= max(host) else frame for number, frame in enumerate(frames)]
    fly(home, marked, host=host)
    recording = read_recording(packed(home))
    evidence = [path.read_bytes() for path in home.glob("evidence/*/*")]
    assert (len(evidence) >= 4, any(map(has_magenta, evidence))) == (True, False)
    assert not any(map(has_magenta, recording.pictures.values()))
    assert float(max(recording.pictures).removesuffix(".jpg")) > frames[max(host)].t
    assert replayed(home / "report.zip") == list(recording.notes.calls)


def test_a_replay_from_pictures_still_knows_what_was_done_to_the_discs_in_a_pause(frames, home):
    fly(home, frames, host={TWO_DISCS: pause, FOUR_DISCS + 20: resume})
    live = read_recording(packed(home)).notes.calls
    assert (texts(replayed(home / "report.zip", from_pictures=True)), drops(live)) == (texts(live), "12")


def test_just_after_a_restart_the_button_and_the_command_report_the_run_before_too(home, tmp_path):
    with party("--players", "Ann", "Ben") as game:
        game.play("44")
        until(lambda: any(len(read_recording(part).notes.calls) for part in home.glob("flights/*/[0-9]*")))
        game.served.process.terminate()
        game.served.process.wait()
        first = [line for _, line in game.served.printed]
        with Hurried("watch", game.camera.url, "--players", "Ann", "Ben") as game.served:
            until(lambda: game.served.state["status"] == "watching")
            game.play("5")
            saved = game.served.api.post("reports").json()
    assert "from the run before the restart" in saved["contents"][1]
    referee("report", "-o", tmp_path / "command.zip")
    done = referee("replay", tmp_path / "command.zip", "--json")
    assert (drops(first), drops(replayed(home / "reports" / saved["name"])), drops(lines(done))) == ("44", "445", "445")
    assert done.stderr.splitlines() == [
        "The recording has a break here, from a restart or a lost part.",
        "These are the calls that the live run made.",
    ]


def test_a_round_that_ends_after_a_restart_is_replayed_whole_and_a_later_one_stands_alone(frames, home):
    calls = fly(home, frames[:FOUR_DISCS], finished=False) + fly(home, restarted(frames[FOUR_DISCS:]))
    assert (replayed(packed(home)), drops(calls), calls[-1]["result"]) == (calls, "1212121", "win")
    calls = fly(home, frames)
    assert replayed(packed(home)) == calls


def test_a_run_that_has_left_only_an_empty_part_does_not_push_out_the_one_before(frames, home):
    calls = fly(home, frames[:TWO_DISCS])
    (home / "flights/00000002").mkdir()
    (home / "flights/00000002/00000001-.zip").touch()
    assert replayed(packed(home)) == calls
    calls += fly(home, frames[:10])
    assert replayed(packed(home)) == calls


def test_an_empty_damaged_or_missing_part_costs_only_its_own_calls(frames, home):
    fly(home, frames)
    parts = sorted(home.glob("flights/*/*"))
    calls = [read_recording(part).notes.calls for part in parts]
    for number, part in enumerate(parts):
        whole = part.read_bytes()
        for spoilt in (b"", whole[:-99], None):
            part.unlink() if spoilt is None else part.write_bytes(spoilt)
            kept = [call for each in read_recording(packed(home)).stretches for call in each.notes.calls]
            assert kept == [call for each in calls[:number] + calls[number + 1 :] for call in each]
        if drops(calls[number]):
            assert drops(replayed(home / "report.zip")) == drops(kept)
        part.write_bytes(whole)


def test_with_the_clock_at_1970_a_run_is_recorded_and_reported(patched, home):
    with StreamCamera() as camera, Served("watch", camera.url, module=patched(IN_1970)) as served:
        until(lambda: served.state["status"] == "watching")
        saved = served.api.post("reports", json={"pictures": True}).raise_for_status().json()
        assert served.state["warnings"] == []
    assert read_recording(home / "reports" / saved["name"]).pictures


def test_a_report_does_not_replace_one_that_was_made_at_the_same_time_by_the_clock(tmp_path, monkeypatch):
    monkeypatch.setattr(clock, "now", lambda: datetime(1970, 1, 3, tzinfo=UTC))
    for _ in range(3):
        (tmp_path / report_name(tmp_path)).touch()
    assert len(os.listdir(tmp_path)) == 3


def test_the_oldest_evidence_goes_first_though_the_clock_has_gone_back(tmp_path):
    earlier = EvidenceStore(tmp_path, 0.01)
    for line in range(9):
        earlier.save("old", line, Moment.AFTER, bytes(1000))
        os.utime(earlier.path("old", line, Moment.AFTER), (0, time.time() + 10**8 + line))
    store = EvidenceStore(tmp_path, 0.01)
    for line in range(5):
        store.save("new", line, Moment.AFTER, bytes(1000))
    assert (len(os.listdir(tmp_path / "new")), store.moments("old", 0)) == (5, [])
