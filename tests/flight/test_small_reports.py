"""A report has no picture and no name unless they are asked for, and one is kept whenever the referee is corrected."""

import json
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

from referee.flight.nameless import Aliases, without_owners
from referee.flight.packing import Wanted
from referee.flight.recording import read_recording
from referee.flight.replay import replay
from referee.flight.reports import Reports
from referee.sheet.players import uid_for
from tests.support import venue
from tests.support.afternoon import Afternoon
from tests.support.command import referee
from tests.support.flights import packed, replayed
from tests.support.paths import REPORTS

NAMES = ["Łukasz", "Zelda", "column"]  # the last is also a word in most calls
WORDED = ("text", "name", "names", "teams")


def everything_in(path):
    """Gives all the text in a report, with JSON's escapes undone."""
    with zipfile.ZipFile(path) as report:
        texts = {name: report.read(name).decode() for name in report.namelist() if not name.endswith((".npz", ".jpg"))}
    return "".join(str(json.loads(text)) if name.endswith(".json") else text for name, text in texts.items())


def unworded(calls):
    return [{key: value for key, value in call.items() if key not in WORDED} for call in calls]


@pytest.fixture
def keeping(monkeypatch):
    monkeypatch.setattr(venue, "SETTINGS", replace(venue.SETTINGS, reports_mb=1))


def kept_by(party):
    party.run.flight.lane.finish()
    return [report["name"] for report in party.ask("GET", "reports") if report["by_itself"]]


def test_by_default_it_has_no_name_and_still_replays_to_the_same_calls(home, tmp_path):
    party = Afternoon(home, "winner_stays", " ".join(NAMES))
    party.wins("Zelda")
    party.play("44")
    party.correct("rename", players=["Zelda", "Yuri"])
    party.ask("POST", "names/respell", name="Zelda", to="Zoë")
    party.correct("undo")
    party.stop()
    (home / "referee.log").write_text(f'2027-01-01T10:00:00 INFO File "{Path.home() / "referee.py"}"\n')
    (home / "referee.log.1").write_text("2025-01-01 10:00:00 INFO as an earlier version wrote of Zelda\n")
    done = referee("report", "-o", file := tmp_path / "small.zip", "--note", "It missed a disc.")
    assert ("issue tracker" in done.stdout, "No pictures." in done.stdout, "://" in done.stdout) == (True, True, False)
    text, names = everything_in(file), ["Łukasz", "Zelda", "Yuri", "Zoë"]
    assert [each for each in (*names, *map(uid_for, names), str(Path.home() / "referee")) if each in text] == []
    assert ("It missed a disc." in text, "Player 2 wins the match!" in text, "column 4" in text) == (True, True, True)
    again = referee("replay", file, "--json")
    assert again.stderr.splitlines() == ["These are the calls that the live run made."]
    assert unworded(replayed(file)) == unworded(replayed(packed(home, Wanted(names=True))))
    assert "Zoë" in everything_in(home / "report.zip")


@pytest.mark.parametrize("path", REPORTS, ids=lambda path: path.stem)
def test_a_recording_from_an_earlier_version_loses_its_names_too(path):
    whole = read_recording(path)
    nameless = replace(whole, notes=Aliases().in_notes(whole.notes))
    before, after = ([line.to_json() for each in replay(one) for line in each.lines] for one in (whole, nameless))
    assert unworded(after) == unworded(before)
    assert ("Ann" in str(whole.notes), "Ann" in str(nameless.notes)) == (True, False)


def test_a_phone_that_is_a_macs_camera_is_not_called_after_its_owner():
    assert without_owners("Camera 1 (Ann\u2019s iPhone Camera) is busy") == "Camera 1 (Someone's iPhone Camera) is busy"


@pytest.mark.usefixtures("keeping")
def test_corrections_that_come_together_keep_one_report_and_a_rename_keeps_none(home):
    party = Afternoon(home)
    party.play("44")
    party.correct("rename", players=["Zelda", "Yuri"])
    assert kept_by(party) == []
    party.play("5")
    party.correct("undo")
    party.correct("enter", column=3)
    (first,) = kept_by(party)
    recording = read_recording(home / "reports" / first)
    assert [action.kind for action in recording.notes.actions][-2:] == ["undo", "enter"]
    assert (recording.pictures, "Zelda" in everything_in(home / "reports" / first)) == ({}, False)
    party.wait(100)
    party.correct("undo")
    assert kept_by(party)[1:] == [first]
    party.ask("DELETE", f"reports/{first}")
    assert first not in kept_by(party)
    party.stop()


@pytest.mark.usefixtures("keeping")
@pytest.mark.parametrize("how", ["page", "terminal"])
def test_a_result_that_is_changed_once_the_next_pair_is_playing_keeps_one_too(home, how):
    party = Afternoon(home, "winner_stays", "Ann Ben Cat")
    party.wins("Ann")
    if how == "page":
        party.correct("result", party.latest_match, number=1, result="draw")
    else:
        party.run.flight.lane.finish()
        assert referee("matches", "result", party.latest_match, 1, "draw").returncode == 0
    assert len(kept_by(party)) == 1
    party.stop()


def test_the_oldest_make_room_within_the_limit_but_never_one_that_a_person_saved(tmp_path):
    reports = Reports(tmp_path)
    saved = reports.save(bytes(5000))
    kept = [reports.keep(bytes(400), most_mb=0.001) for _ in range(5)]
    assert set(reports.all()) == {saved, *kept[-2:]}
