"""`referee backup` and `referee restore`, and the same through the routes."""

import io
import json
import os
import shutil
import sqlite3
import zipfile
from contextlib import closing
from types import SimpleNamespace

import pytest

from referee.records import restoring
from referee.records.archive import Archive
from referee.records.backup import PIECE_BYTES, back_up
from referee.records.database import RecordsError
from referee.records.restoring import Backup, BackupError, restore
from tests.support.command import assert_refused, lines, referee
from tests.support.marks import ON_WINDOWS
from tests.support.matches import enter, record, recording
from tests.support.paths import STORED
from tests.support.runs import next_run
from tests.support.served import Served
from tests.support.stocked import SECRETS, exported, files_in, files_with, stock

KEY = "ab" * 16
BESIDE = {"key": KEY, "settings.toml": "first_to = 2", "calibration/1.json": "{}", "reports/Łukasz.zip": "report"}


@pytest.fixture
def old(tmp_path):
    """The data folder of another computer."""
    stock(folder := tmp_path / "old", matches=1)
    for name, text in BESIDE.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    return folder


def backup_of(folder):
    return b"".join(back_up(Archive(folder)))


def restored(content, folder):
    return restore(Backup.checked(io.BytesIO(content), "It"), folder)


def contents_of(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def repacked(content, **changes):
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(new := io.BytesIO(), "w") as archive:
        for name, member in ({name: old.read(name) for name in old.namelist()} | changes).items():
            archive.writestr(name, member)
    return new.getvalue()


def test_all_that_a_folder_keeps_goes_through_one_private_file_into_an_empty_one(old, home, tmp_path):
    (old / "my own notes.txt").write_text("not the referee's")
    made = referee("backup", "-o", file := tmp_path / "all é.backup", "--json", "--progress", REFEREE_HOME=str(old))
    *shares, last = lines(made)
    assert (shares[-1]["share"], last["bytes"], made.returncode) == (1, file.stat().st_size, 0)
    assert ON_WINDOWS or file.stat().st_mode & 0o077 == 0
    assert lines(referee("restore", file, "--json")) == [{"matches": 3, "former": None}]
    assert exported(home) == exported(old)
    assert files_in(home) == [name for name in files_in(old) if not name.startswith(("flights/", "my own"))]
    assert {name: (home / name).read_text() for name in BESIDE} == BESIDE
    assert_refused(referee("backup", "-o", file), "is there already")


def test_records_that_are_there_are_kept_in_a_backup_first_and_leave_no_other_trace(old, tmp_path):
    record(other := tmp_path / "other", "4455")
    before, outcome = exported(old), restored(backup_of(other), old)
    assert (exported(old), str(outcome.former) in outcome.words) == (exported(other), True)
    assert (files_with(SECRETS, old), (old / "key").exists()) == ([outcome.former.name], False)
    assert restored(outcome.former.read_bytes(), old).former != outcome.former
    assert exported(old) == before


def test_a_backup_that_is_made_during_play_has_the_match_so_far_and_holds_up_no_call(old, home):
    recorder, playing = recording(old)
    enter(playing, "44")
    first = next(pieces := back_up(Archive(old)))
    enter(playing, "55")
    Archive(old).delete(2)  # with pictures that the backup has not come to yet
    restored(first + b"".join(pieces), home)
    assert (recorder.trouble, Archive(home).page()[0].rounds[0].moves) == (None, "44")
    with pytest.raises(RecordsError, match="A referee is at work"):
        restored(backup_of(home), old)
    recorder.close(finished=True)


def test_it_comes_in_small_pieces_with_its_progress(old):
    (old / "reports/large.zip").write_bytes(os.urandom(3 * PIECE_BYTES))
    shares = []
    sizes = [len(piece) for piece in back_up(Archive(old), shares.append)]
    assert (max(sizes) < 1.1 * PIECE_BYTES, shares, shares[-1]) == (True, sorted(shares), 1)
    assert len({round(share, 1) for share in shares}) >= 4


def test_one_that_is_cut_anywhere_or_has_a_wrong_byte_is_refused(old):
    content = backup_of(old)
    in_the_key = content.index(KEY.encode())
    cut = [content[:end] for end in (*range(0, len(content), 211), len(content) - 1)]
    for spoilt in (*cut, content[:in_the_key] + b"c" + content[in_the_key + 1 :]):
        with pytest.raises(BackupError, match="cut short or damaged"):
            Backup.checked(io.BytesIO(spoilt), "It")


def with_newer_database(content):
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute("PRAGMA user_version = 99")
        return repacked(content, **{"matches.sqlite": db.serialize()})


def with_newer_heading(content):
    return repacked(content, **{"backup.json": json.dumps({"format": "giant-four-referee backup", "version": 2})})


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda content: content[:-30], "cut short"),
        (lambda content: repacked(content, **{"matches.sqlite": "no database"}), "damaged"),
        (with_newer_heading, "newer version"),
        (with_newer_database, "newer version"),
    ],
)
def test_a_refused_backup_changes_nothing(old, home, tmp_path, spoil, cause):
    record(home, "4")
    (file := tmp_path / "spoilt.backup").write_bytes(spoil(backup_of(old)))
    before = contents_of(home)
    assert_refused(referee("restore", file), cause)
    assert contents_of(home) == before


def test_nothing_is_written_outside_the_data_folder_or_under_another_name(old, tmp_path):
    strays = dict.fromkeys(["../out", "reports/../../out", "reports/..\\..\\way-out", "claims/out", "out"], "text")
    restored(repacked(backup_of(old), **strays), tmp_path / "new/home")
    assert list(tmp_path.rglob("*out")) == []


def test_a_disk_with_no_room_is_told_of_before_anything_is_changed(old, home, monkeypatch):
    record(home, "4")
    before = exported(home), files_in(home)
    monkeypatch.setattr(restoring.shutil, "disk_usage", lambda _: SimpleNamespace(free=1000))
    with pytest.raises(RecordsError, match="Free some space"):
        restored(backup_of(old), home)
    assert (exported(home), files_in(home)) == before


def test_settings_with_a_mistake_are_set_aside_so_that_the_dashboard_still_starts(old, home):
    (old / "settings.toml").write_text("half = ")
    assert "set aside" in restored(backup_of(old), home).words
    assert [path.name for path in home.glob("settings*")] == ["settings.refused.toml"]


def test_a_folder_that_was_never_used_gives_a_backup_with_no_match(home, tmp_path):
    assert restored(backup_of(tmp_path / "none"), home).matches == 0


def test_the_backup_of_the_first_version_is_restored(home):
    assert restored(STORED.joinpath("backup-1.backup").read_bytes(), home).matches == 3
    assert [event["name"] for event in exported(home)[0]] == ["Secret", "Fete"]


def test_a_backup_of_an_old_folder_has_its_matches(home, tmp_path):
    shutil.copy(STORED / "matches-1.sqlite", tmp_path / "matches.sqlite")
    assert restored(backup_of(tmp_path), home).matches == len(Archive(tmp_path).match_ids()) > 0


def test_the_routes_give_a_backup_and_restore_one_at_the_same_address(old, home):
    record(home, "4")
    with Served("dashboard", "--lan") as served:
        own = served.api.get("backup")
        assert (served.key.encode() in own.content, served.state["setup"]["backup_share"]) == (True, 1)
        assert served.api.post("restore", content=backup_of(old)[:-1]).status_code == 422
        with next_run(served):
            assert served.api.post("restore", content=backup_of(old)).json() == {"key": KEY}
        assert (served.state["setup"]["news"], served.api.get("backup").status_code) == (None, 403)
        served.api.headers["Authorization"] = f"Bearer {KEY}"
        assert (served.state["first_to"], "What was here before" in served.state["setup"]["news"]) == (2, True)
        assert len(served.api.get("matches", params={"event": "all"}).json()) == 3
