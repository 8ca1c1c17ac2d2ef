"""A deletion leaves nothing of what was deleted, and the sweep takes nothing that has an owner."""

import logging
import shutil
import signal
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event

import pytest

from referee.log_file import LogFile, Nameless
from referee.records.archive import Archive
from referee.records.claims import Claims
from referee.records.database import RecordsError
from referee.records.events import NO_EVENT
from referee.records.evidence import Moment
from referee.records.transfer import export_json
from referee.sheet import MatchStart
from tests.support.afternoon import Afternoon
from tests.support.command import assert_refused, lines, referee
from tests.support.garden_party import party
from tests.support.marks import needs_signals
from tests.support.matches import FILM, enter, record, recording
from tests.support.paths import STORED
from tests.support.served import until
from tests.support.stocked import SECRETS, exported, files_in, files_with, locked, root_page, stock, zero_pages

NOBODY = "f" * 32


def put(home, name, content="Zelda"):
    (path := home / name).parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content)
    return path


def test_nothing_is_left_of_an_event_in_what_an_earlier_version_wrote(home):
    event = stock(home)
    others = exported(home, without=event.uid)
    zero_pages(home, root_page(home, "events"))
    Archive(home).tidy()
    put(home, "referee.log.1", "2026-01-01 12:00:00,000 INFO referee.cli: Stopped: Zelda")
    put(home, "lists/0123456789abcdef.json")
    put(home, f"flights/00000002/00000001-{NOBODY}.zip")  # the event was open, and nobody played
    put(home, "flights/00000003/00000001-.zip")
    put(home, f"spool/{NOBODY}.jsonl.torn", f"{event.uid} Zelda")
    kept = put(home, f"flights/00000004/00000001-{Archive(home).uid(1)}.zip", "Ann")
    assert referee("events", "delete", "Secret").returncode == 0
    assert (files_with(SECRETS, home), exported(home), kept.exists()) == ([], others, True)
    (home / "matches.sqlite").unlink()
    assert exported(home) == others


def flown(home):
    return sorted(part.name[:8] for part in home.glob("flights/*/*"))


def test_nothing_is_left_of_an_event_that_was_open_while_nobody_played(home):
    with party("--event", "Secret", "--players", "Zelda:green", "Yuri"):
        until(lambda: flown(home))
    assert_refused(referee("watch", "No Such Cam", "--event", "Secret", "--players", "Zelda", "Yuri"), "No Such Cam")
    referee("matches", "list")
    assert flown(home)
    referee("events", "delete", "Secret")
    assert (flown(home), files_with(SECRETS, home)) == ([], [])


@pytest.mark.parametrize("kind", ["winner_stays", "knockout", "league"])
def test_nothing_is_left_of_an_event_that_is_deleted_on_the_page_in_mid_list(home, kind):
    host = Afternoon(home)
    uid = host.ask("POST", "occasions", name="Secret")["uid"]
    host.ask("PUT", "list", kind=kind, players=["Zelda", "Yuri", "Zelda B", "Yuri B"])
    host.wins("Zelda")
    host.play("44")
    host.ask("DELETE", f"occasions/{uid}")
    host.empty()
    host.play("12")
    host.stop()
    assert (flown(home) != [], files_with(SECRETS, home)) == (True, [])


def test_a_won_match_that_is_deleted_at_the_frame_leaves_no_part_of_the_flight(home):
    with party("--players", "Zelda", "Yuri", "--first-to", "1") as game:
        game.play("1212121")
        uid = Archive(home).uid(1)
        assert game.served.api.delete("matches/1").is_success
        game.served.api.post("matches", json={"players": ["Ann", "Ben"]}).raise_for_status()
        game.empty()
    assert (flown(home) != [], [*home.rglob(f"*{uid}*")], files_with(SECRETS, home)) == (True, [], [])


@needs_signals
def test_a_deleted_match_takes_the_flight_of_the_unplayed_one_that_had_its_names(home):
    with party("--players", "Zelda", "Yuri", "--first-to", "1") as game:
        game.play("1212121")
        game.empty()
        game.served.process.send_signal(signal.SIGINT)
        game.served.process.wait(30)
    assert flown(home)
    referee("matches", "delete", 1)
    assert (flown(home), files_with(SECRETS, home)) == ([], [])


def test_an_event_is_not_deleted_under_a_film_that_is_being_judged_into_it(home):
    recorder, playing = recording(home, source=FILM)
    recorder.enter((event := recorder.archive.events.start("Secret")).uid, with_list=False)
    enter(playing, "44")
    assert_refused(referee("events", "delete", "Secret"), "at work in Secret")
    recorder.close(finished=True)
    Archive(home).delete_event(event)
    assert Archive(home).match_ids() == []


def test_calls_that_were_still_unwritten_do_not_bring_a_deleted_event_back(home):
    recorder, playing = recording(home, names=["Zelda", "Yuri"])
    recorder.enter((event := recorder.archive.events.start("Secret")).uid)
    with locked(home):
        enter(playing, "44")
        recorder.enter(NO_EVENT)
        playing.correct(MatchStart())
    Archive(home).delete_event(event)
    enter(playing, "5")
    assert (recorder.trouble, Archive(home).events.all(), files_with(SECRETS, home)) == (None, [], [])


def test_an_import_that_waits_for_room_does_not_bring_a_deleted_event_back(home):
    event, archive = stock(home), Archive(home)
    archive.folder.new_import().write_bytes(b"".join(export_json(archive, archive.match_ids())))
    archive.delete_event(event)
    archive.tidy()
    assert (files_with(SECRETS, home), archive.match_ids()) == ([], [1, 2, 3])


def test_a_second_import_adds_the_pictures_that_the_first_left_out(home, tmp_path):
    stock(home)
    referee("matches", "export", "-o", tmp_path / "all.json")
    whole = exported(home)
    next(home.glob("evidence/*/*")).unlink()
    done = referee("matches", "import", tmp_path / "all.json")
    assert done.stdout.splitlines() == ["Matches imported: 1. Here already: 4."]
    assert exported(home) == whole


def test_each_command_sweeps_away_what_has_no_owner_and_nothing_else(home):
    stock(home)
    for name in ("evidence/notes.txt", "clips/mine/1.gif", "lists/mine.json", "reports/a.zip", "setup.json"):
        put(home, name)
    put(home, f"flights/00000002/00000001-{NOBODY}-in-.zip")  # of a match that nobody played
    before = files_in(home)
    for name in (
        f"evidence/{NOBODY}/1-after.jpg",
        f"clips/{NOBODY}/1.reel",
        f"claims/{NOBODY}",
        ".matches.good.sqlite",
    ):
        put(home, name)
    put(home, f"flights/00000002/00000002--in-{'e' * 32}.zip")
    referee("events", "list")
    assert files_in(home) == before


@pytest.mark.parametrize("name", ["knockout-1", "winner_stays-1"])
def test_an_old_list_stays_for_as_long_as_its_match_can_be_taken_up(home, name):
    shutil.copytree(STORED / name, home, dirs_exist_ok=True)
    (archive := Archive(home)).tidy()
    assert len([*home.glob("lists/*")]) == 1
    archive.delete(*(archive.id_of(each.uid) for each in archive.cut_off("")))
    assert [*home.glob("lists/*")] == []


@pytest.mark.parametrize("mishap", ["garbage", "gone", "emptied", "locked", "newer"])
def test_nothing_is_swept_while_the_records_cannot_say_what_has_an_owner(home, mishap):
    stock(home)
    archive, pictures = Archive(home), [*home.glob("*/*/*")]
    archive.folder.good_copy.unlink()
    with closing(sqlite3.connect(archive.path, isolation_level=None)) as db:
        match mishap:
            case "garbage" | "emptied":
                archive.path.write_bytes(b"torn" * 999 if mishap == "garbage" else b"")
            case "gone":
                db.close()  # or Windows would not let it go
                archive.path.unlink()
            case _:
                db.execute("BEGIN EXCLUSIVE" if mishap == "locked" else "PRAGMA user_version = 99")
        archive.tidy()
    if match_id := record(home, "4", names=["Eve", "Fay"]) if mishap != "locked" else None:
        archive.delete(match_id)
    archive.tidy()
    assert (len(pictures), all(path.exists() for path in pictures)) == (16, True)


def test_the_files_of_a_match_that_is_not_on_record_yet_are_not_swept(home):
    record(home, "4")
    recorder, playing = recording(home)
    with locked(home):
        enter(playing, "5")
    clips, uid = recorder.archive.clips, recorder.record.uid
    clips.put(clips.path(uid, 3), b"reel")
    referee("matches", "list")
    recorder.archive.claims.release(uid)  # as a kill does
    assert (len(lines(referee("matches", "list", "--json"))), clips.path(uid, 3).exists()) == (2, True)


def test_a_command_leaves_alone_an_import_that_another_is_making(home):
    record(home, "4")
    with (archive := Archive(home)).upkeep():
        files = [put(home, name) for name in ("importing-000001.json", ".importing-000002.json.1234")]
        archive.evidence.save(NOBODY, 1, Moment.AFTER, b"picture")
        assert referee("matches", "list").returncode == 0
        assert all(path.exists() for path in (*files, archive.evidence.folder_of(NOBODY)))


def test_a_deletion_that_a_locked_database_refuses_takes_nothing(home):
    stock(home)
    before = files_in(home)
    with locked(home), pytest.raises(RecordsError, match="holding the file"):
        Archive(home).delete(3)
    assert files_in(home) == before


def test_asking_whether_something_is_claimed_never_makes_a_claim_fail(home):
    done = Event()

    def ask():
        while not done.is_set():
            (home / NOBODY).touch()  # as a dead referee leaves it
            Claims(home).is_taken(NOBODY)

    claims, outcomes = Claims(home), []
    with ThreadPoolExecutor() as pool:
        asking = pool.submit(ask)
        for _ in range(100):
            outcomes.append((claims.take(NOBODY), Claims(home).is_taken(NOBODY)))
            claims.release(NOBODY)
        done.set()
    assert (asking.result(), {*outcomes}) == (None, {(True, True)})


def test_the_log_has_no_name_from_an_argument_or_an_exception(home):
    log, name = logging.Logger("referee.party"), "Zel" + "da"
    log.addHandler(handler := LogFile(home))
    try:
        try:
            (home / name).read_text(encoding="utf-8")
        except OSError as error:
            raise KeyError(name) from error
    except KeyError as error:
        log.exception("Round %d of %s: %r, %s, %s", 3, name, error, [name], Nameless("a camera"))
        log.error(error)
    handler.close()
    text = (home / "referee.log").read_text(encoding="utf-8")
    assert [
        words for words in ("Round 3", "a camera", "KeyError", "No such file", "read_text") if words not in text
    ] == []
    assert name not in text
