"""The flight recorder, `referee report` and `referee replay`."""

import io
import json
import zipfile
from dataclasses import replace

import cv2
import numpy as np
import pytest

from referee.flight import recorder, recording
from referee.flight.recording import RecordingError, read_recording
from referee.garden import incidents
from referee.garden.film import GardenFilm
from referee.garden.games import LAWN_VIEW, PINE_SET
from referee.garden.script import Script
from referee.records.archive import Archive
from referee.rules import read_plies
from referee.sheet import MatchStart, read_teams
from tests.support.command import assert_refused, lines, referee
from tests.support.flights import fly, packed, replayed
from tests.support.garden_party import Hurried, party
from tests.support.paths import REPORTS
from tests.support.served import Served, until
from tests.support.stream import StreamCamera


def without_status(printed):
    return [line for line in printed if line["type"] != "status"]


@pytest.fixture(scope="module")
def frames():
    """The camera is carried round after three discs, and Ann wins."""
    script = Script()
    script.wait(1)
    script.play(*read_plies("121"), gap_s=1)
    script.wait(2)
    incidents.camera_carried_round(incidents.GameStory(np.random.default_rng(0), script, PINE_SET))
    script.wait(2)
    script.play(*read_plies("1212121")[3:], gap_s=2)
    script.wait(1)
    return list(GardenFilm(script, PINE_SET, LAWN_VIEW))


@pytest.fixture(scope="module")
def flown(frames, tmp_path_factory):
    folder = tmp_path_factory.mktemp("flown")
    return fly(folder, frames, MatchStart(first_to=1, teams=read_teams(["Ann", "Ben"]))), packed(folder)


def test_a_live_game_with_a_misjudged_moment_goes_through_report_and_replay_to_the_same_calls(home, tmp_path):
    with party("--winner-stays", "Ann", "Ben", "Cat") as game:
        api = game.served.api
        game.win("Ann")
        game.play("4")
        mistaken = game.served.state
        api.post("corrections", json={"kind": "undo", "revision": mistaken["revision"]}).raise_for_status()
        api.post("corrections", json={"kind": "enter", "column": 3}).raise_for_status()
        for paused in (True, False):
            api.put("pause", json={"paused": paused}).raise_for_status()
        saved = api.post("reports", json={"names": True}).json()
        (tmp_path / "button.zip").write_bytes(api.get(f"reports/{saved['name']}").content)
    live, records = [line for _, line in game.served.printed], (home / "matches.sqlite").read_bytes()
    assert "cropped to the frame" in referee("report", "-o", tmp_path / "command.zip", "--pictures", "--names").stdout
    done = referee("replay", tmp_path / "command.zip", "--json")
    assert (lines(done), done.stderr.splitlines()) == (live, ["These are the calls that the live run made."])
    by_button = replayed(tmp_path / "button.zip")
    assert [call["text"] for call in by_button] == [call["text"] for call in without_status(live)[: len(by_button)]]
    assert any("Ann against Cat" in call["text"] for call in by_button)
    assert (any(call.get("entered") for call in by_button), (home / "matches.sqlite").read_bytes()) == (True, records)


def test_the_stored_calls_play_no_part_in_a_replay(flown, tmp_path):
    calls, path = flown
    whole = read_recording(path)
    whole.notes = replace(whole.notes, calls=({"text": "Ben wins!"},))
    (tmp_path / "forged.zip").write_bytes(whole.packed())
    done = referee("replay", tmp_path / "forged.zip", "--json")
    assert (without_status(lines(done)), "The live run said: Ben wins!" in done.stderr) == (calls, True)


def test_the_pictures_are_cropped_to_the_frame_and_can_be_read_again(flown):
    calls, path = flown
    sizes = {cv2.imdecode(np.frombuffer(jpeg, np.uint8), 1).shape for jpeg in read_recording(path).pictures.values()}
    assert sizes == {(259, 256, 3)}
    assert [call["text"] for call in replayed(path, from_pictures=True)] == [call["text"] for call in calls]


def test_a_report_that_starts_in_mid_match_keeps_the_names_and_the_columns(frames, home, monkeypatch):
    monkeypatch.setattr(recorder, "KEPT_S", 6)
    calls = fly(home, frames, MatchStart(first_to=1, teams=read_teams(["Ann", "Ben"])))
    again = replayed(packed(home))
    assert read_recording(home / "report.zip").notes.opening.from_behind
    assert (3 < len(again) < 7, again, again[-1]["text"]) == (True, calls[-len(again) :], "Ann wins the match!")


def test_it_stays_within_its_size_and_keeps_two_runs(frames, home, monkeypatch):
    monkeypatch.setattr(recorder, "MOST_MB", 0.5)
    for count in (30, 30, len(frames)):
        fly(home, frames[:count])
    latest, earlier = Archive(home).flights.runs()
    assert (earlier.name, 0 < sum(part.stat().st_size for part in latest.iterdir()) <= 500_000) == ("00000002", True)


def test_with_evidence_off_it_keeps_no_picture_and_still_replays(frames, home):
    calls = fly(home, frames[:90], evidence_mb=0)
    assert (read_recording(packed(home)).pictures, replayed(home / "report.zip")) == ({}, calls)
    assert_refused(referee("replay", home / "report.zip", "--pictures"), "has no pictures")


def test_a_deleted_match_is_gone_from_the_recording_too(frames, home):
    fly(home, frames[:90])
    Archive(home).delete(1)
    assert list(home.glob("flights/*/*")) == []


def test_no_key_or_password_is_in_a_report(home, tmp_path):
    with StreamCamera() as camera:
        url = camera.url.replace("//", "//ann:hunter1@") + "/pw=hunter2?pw=hunter3"
        (home / "settings.toml").write_text(f'source = "{url}"')
        with Served("watch", "--lan") as served:
            until(lambda: served.state["status"] == "watching")
    referee("watch")  # which fails, and is logged
    referee("report", "-o", tmp_path / "report.zip")
    with zipfile.ZipFile(tmp_path / "report.zip") as report:
        everything = b"".join(map(report.read, report.namelist()))
    assert [word for word in (b"hunter", served.key.encode(), b"No video comes") if word in everything] == [
        b"No video comes"
    ]


def test_looking_at_the_history_does_not_replace_the_last_run(frames, home):
    fly(home, frames[:30])
    with Hurried("dashboard") as served:
        until(lambda: served.printed)
        assert "small pictures" in served.api.post("reports", json={"pictures": True}).text
    assert len(Archive(home).flights.runs()) == 1


def test_a_camera_that_never_opened_can_be_reported_by_its_log(tmp_path):
    assert_refused(referee("report", "-o", tmp_path / "report.zip"), "There is no live run")
    referee("watch", "No Such Cam")
    assert "No live run, and no pictures." in referee("report", "-o", tmp_path / "report.zip").stdout
    assert b"No Such Cam" in zipfile.ZipFile(tmp_path / "report.zip").read("referee.log")
    assert_refused(referee("report", "-o", tmp_path / "report.zip"), "is there already")
    assert_refused(referee("replay", tmp_path / "report.zip"), "has no live run")


def rezipped(path, change=lambda name, content: (name, content)):
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(content := io.BytesIO(), "w") as new:
        for name in old.namelist():
            new.writestr(*change(name, old.read(name)))
    return content.getvalue()


def with_notes(**changes):
    def change(name, content):
        return name, json.dumps(json.loads(content) | changes) if name == "notes.json" else content

    return lambda path: rezipped(path, change)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.read_bytes()[:-50], "damaged"),
        (lambda path: rezipped(path, lambda name, content: (name, content[:99])), "damaged"),
        (lambda path: rezipped(path, lambda name, content: (name.replace("notes", "x"), content)), "no report"),
        (with_notes(actions=[{"t": 1, "kind": "cheat"}]), "damaged"),
        (with_notes(opening={"lines": [{"type": "move"}]}), "damaged"),
        (with_notes(version=3), "newer version"),
    ],
)
def test_a_file_that_is_no_sound_report_is_refused(flown, tmp_path, spoil, cause):
    (tmp_path / "spoilt.zip").write_bytes(spoil(flown[1]))
    with pytest.raises(RecordingError, match=cause):
        read_recording(tmp_path / "spoilt.zip")


def test_one_that_is_too_large_is_refused_unread(flown, monkeypatch):
    monkeypatch.setattr(recording, "MOST_BYTES", 1000)
    with pytest.raises(RecordingError, match="unpacks to over"):
        read_recording(flown[1])


def test_one_that_was_unpacked_and_zipped_again_replays_the_same(flown, tmp_path):
    (tmp_path / "again.zip").write_bytes(rezipped(flown[1], lambda name, content: (f"my report/{name}", content)))
    assert replayed(tmp_path / "again.zip") == flown[0]


@pytest.mark.parametrize("report", REPORTS, ids=lambda path: path.stem)
def test_each_kept_report_gives_its_right_calls(report):
    right = report.with_suffix(".txt").read_text(encoding="utf-8").splitlines()
    assert [call["text"] for call in replayed(report)] == [line.split(maxsplit=1)[1] for line in right]
