"""A damaged database is mended from its good copy, and from all that can be read of it."""

import os
import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from referee.cli.commands import doctor
from referee.records.archive import Archive
from referee.records.database import MIGRATIONS, RecordsError
from referee.records.events import NO_EVENT
from referee.records.evidence import Moment
from referee.records.pages import rows_in
from referee.rules import Cell, Side
from referee.sheet import Decide, Rename, Resign, Restart, SwapSides, make_teams
from tests.support.afternoon import Afternoon
from tests.support.command import lines, referee
from tests.support.matches import FILM, enter, record, recording
from tests.support.paths import STORED
from tests.support.stocked import PAGE_BYTES, exported, files_in, root_page, stock, zero_pages
from tests.support.table import DRAWN_GAME


def long_match(home):
    recorder, playing = recording(home)
    enter(playing, "1122334", DRAWN_GAME, "17172757", "445")
    playing.correct(Resign(Side.A))
    playing.correct(Restart())
    enter(playing, "12")
    playing.correct(Restart())
    playing.correct(Restart())
    playing.correct(SwapSides())
    playing.correct(Decide.as_typed(1, "B"))
    enter(playing, "1212121", "3344556", "7")
    recorder.close(finished=True)


def stored(version):
    return lambda home: shutil.copy(STORED / f"matches-{version}.sqlite", home / "matches.sqlite")


def without_a_copy(home):
    Archive(home).folder.good_copy.unlink(missing_ok=True)


def with_each_page_zeroed(home, scratch):
    for number in range(1, (home / "matches.sqlite").stat().st_size // PAGE_BYTES + 1):
        zero_pages(folder := shutil.copytree(home, scratch / str(number)), number)
        (archive := Archive(folder)).tidy()
        yield archive


def cut(home, lost_bytes):
    os.truncate(path := home / "matches.sqlite", max(0, path.stat().st_size - lost_bytes))


def said_of_the_records(home):
    return [(each.verdict, each.text) for each in doctor.findings(home) if each.check == "records"]


def test_every_row_is_found_page_by_page_however_long_it_is(tmp_path):
    rng = random.Random(0)
    rows = {(rng.getrandbits(rng.randint(1, 62)) - 99, "é" * rng.randrange(6000), None) for _ in range(150)}
    with closing(sqlite3.connect(tmp_path / "db")) as db:
        db.executescript("PRAGMA secure_delete = ON; CREATE TABLE t (a, b, c); CREATE INDEX i ON t (a, b, c)")
        db.executemany("INSERT INTO t VALUES (?, ?, ?)", rows)
        db.commit()
    found = [*rows_in((tmp_path / "db").read_bytes())]
    assert {values for rowid, values in found if rowid and len(values) == 3} == rows
    assert {values[:3] for rowid, values in found if not rowid} == rows


def test_with_a_good_copy_no_zeroed_page_loses_anything(home, tmp_path):
    stock(home)
    whole = exported(home)
    for archive in with_each_page_zeroed(home, tmp_path):
        assert (exported(archive.folder.path), archive.loss) == (whole, None)


@pytest.mark.parametrize("lost_bytes", [1, 3000, 7 * PAGE_BYTES, 10**9, "the file"])
def test_with_a_good_copy_no_cut_loses_anything(home, lost_bytes):
    stock(home)
    whole, files = exported(home), files_in(home)
    (home / "matches.sqlite").unlink() if lost_bytes == "the file" else cut(home, lost_bytes)
    assert said_of_the_records(home)[0][0] == "fix"
    assert "were damaged, and have been mended. Matches saved: 5." in referee("matches", "list").stderr
    assert (exported(home), files_in(home)) == (whole, sorted([*files, "matches.damaged.sqlite"]))
    assert [verdict for verdict, _ in said_of_the_records(home)] == ["ok", "note"]


@pytest.mark.parametrize("table", ["matches", "log", "rounds", "players", "player_uids", "seats", "events"])
def test_what_came_after_the_good_copy_is_taken_from_the_damaged_file(home, tmp_path, table):
    record(home, "1122334", names=["Jon", "Ben"])
    stale = shutil.copy(Archive(home).folder.good_copy, tmp_path)
    Archive(home).amend(1, Rename(make_teams(["Jon", "Bea"])))
    record(home, "17172757", "44", names=["Cat", "Dan"])
    shutil.copy(stale, home)
    before = [(each.id, each.rounds, each.players) for each in Archive(home).summaries()]
    zero_pages(home, root_page(home, table))
    Archive(home).tidy()
    assert [(each.id, each.rounds, each.players) for each in Archive(home).summaries()] == before


@pytest.mark.parametrize("fill", [long_match, stored(2)])
def test_with_no_copy_whichever_page_is_zeroed_every_round_and_name_is_saved(home, tmp_path, fill):
    fill(home)
    without_a_copy(home)
    (before,), uid = Archive(home).summaries(), Archive(home).uid(1)
    for archive in with_each_page_zeroed(home, tmp_path):
        assert (archive.load(before.id).sheet.rounds, archive.uid(1)) == (before.rounds, uid)
        assert [(each.rounds, each.players) for each in archive.summaries()] == [(before.rounds, before.players)]


def test_with_no_copy_no_zeroed_page_takes_a_match_out_of_its_event_or_a_list_in_silence(home, tmp_path):
    event = stock(home)
    without_a_copy(home)
    events, listed = [*map(Archive(home).event_of, range(1, 6))], Archive(home).list_log(event.uid)
    lost_lists = 0
    for archive in with_each_page_zeroed(home, tmp_path):
        assert [*map(archive.event_of, range(1, 6))] == events
        if archive.list_log(event.uid) != listed:
            lost_lists += 1
            assert "each list of players" in archive.loss
    assert lost_lists == 1


def test_a_match_whose_event_cannot_be_told_is_kept_from_guests(home):
    stock(home)
    without_a_copy(home)
    zero_pages(home, *(root_page(home, name) for name in ("matches", "matches_by_event", "seats")))
    (archive := Archive(home)).tidy()
    assert (len(archive.match_ids()), archive.within(NO_EVENT).match_ids()) == (5, [])


@pytest.mark.parametrize("version", range(1, len(MIGRATIONS) + 1))
def test_a_file_of_each_version_is_mended_whole_without_its_list_of_tables(home, tmp_path, version):
    for folder in (home, tmp_path):
        stored(version)(folder)
    zero_pages(home, 1)
    assert exported(home) == exported(tmp_path)


@pytest.mark.parametrize("version", [None, 4])
@pytest.mark.parametrize("lost_pages", [1, 3, 7])
def test_with_no_copy_a_cut_loses_only_what_was_on_the_last_pages(home, version, lost_pages):
    """An upgraded file has part of its list of tables at its end."""
    record(home, "1122334")
    match, archive = Archive(home).load(1), Archive(home)
    if version:
        stored(version)(home)
        with closing(sqlite3.connect(archive.path)) as db, db:
            for number in range(2, 62):
                columns = "source, identity, live, run, closed, counted, started_at, variant, first_to, colours, winner"
                db.execute(
                    f"INSERT INTO matches SELECT ?, ?, {columns} FROM matches LIMIT 1", [number, f"{number:032}"]
                )
                db.execute("INSERT INTO log SELECT ?, number, line FROM log WHERE match_id = 1", [number])
    else:
        for number in range(2, 62):
            archive.save(type(match).of(f"{number:032}", match.origin, match.lines), closed=True)
    without_a_copy(home)
    moves = archive.summary(1).rounds[0].moves
    cut(home, lost_pages * PAGE_BYTES)
    done = referee("matches", "list", "--json")
    saved = [match["rounds"][0]["moves"] for match in lines(done)]
    assert (saved.count(moves) >= 55, "were damaged" in done.stderr) == (True, True)


def test_garbled_bytes_never_leave_the_records_unusable(home, tmp_path):
    stock(home)
    without_a_copy(home)
    whole, rng = (home / "matches.sqlite").read_bytes(), random.Random(1)
    for trial in range(15):
        content = bytearray(whole)
        content[:16] = bytes(16)
        for _ in range(300):
            content[rng.randrange(100, len(content))] = rng.randrange(256)
        (folder := tmp_path / str(trial)).mkdir()
        (folder / "matches.sqlite").write_bytes(content)
        assert exported(folder)[1]


def test_a_rebuilt_round_that_was_in_doubt_still_wants_checking(home):
    party = Afternoon(home)
    party.hazy = {Cell(4, 1)}
    party.play("1122334")
    party.stop()
    without_a_copy(home)
    before = Archive(home).summary(1).rounds
    zero_pages(home, root_page(home, "log"))
    (archive := Archive(home)).tidy()
    assert (archive.summary(1).rounds, archive.summary(1).unsure, "rebuilt" in archive.loss) == (before, (1,), True)


def test_a_rebuilt_match_shows_no_picture_by_another_line_and_loses_none(home):
    record(home, "1122334")
    archive, uid = Archive(home), Archive(home).uid(1)
    archive.evidence.save(uid, 3, Moment.AFTER, b"picture")
    without_a_copy(home)
    zero_pages(home, root_page(home, "log"))
    archive.tidy()
    assert (archive.evidence.moments(uid, 3), len([*home.glob(f"evidence/{uid}/*")])) == ([], 1)
    assert "without their fouls: 1." in archive.loss


@pytest.mark.parametrize("source", [{}, {"source": FILM}], ids=["camera", "film"])
def test_a_match_in_play_keeps_its_id_and_every_line_when_its_log_is_damaged(home, source):
    recorder, playing = recording(home, **source)
    enter(playing, "1122334", "5")
    archive = Archive(home)
    archive.path.write_bytes(archive.path.read_bytes().replace(b'"column": 3, "i', b"\xff" * 15, 1))
    archive.tidy()
    enter(playing, "6")
    assert (archive.match_ids(), archive.load(1).lines) == ([1], recorder.record.lines)


def test_putting_right_a_match_that_was_cut_off_and_is_damaged_loses_none_of_it(home):
    recorder, playing = recording(home)
    enter(playing, "1122334", "5")
    recorder.close(finished=False)
    without_a_copy(home)
    zero_pages(home, root_page(home, "log"))
    assert [each.moves for each in Archive(home).amend(1, SwapSides()).sheet.rounds] == ["1122334", "5"]


def test_damage_never_reaches_the_good_copy(home):
    stock(home)
    whole, archive = exported(home), Archive(home)
    archive.path.write_bytes(archive.path.read_bytes().replace(b'"column": 3, "i', b"\xff" * 15, 1))
    archive.keep_good_copy()
    archive.path.unlink()
    assert exported(home) == whole


def test_the_good_copy_is_made_only_when_something_has_been_written(home):
    _, playing = recording(home)
    archive, copies = Archive(home), []
    for moves in ("4", "", "5"):
        enter(playing, moves)
        archive.keep_good_copy()
        copies.append(archive.folder.good_copy.stat().st_ctime_ns)
    archive.path.unlink()
    assert (copies[0] == copies[1] != copies[2], archive.summary(1).rounds[0].moves) == (True, "45")


def test_a_damaged_file_from_a_newer_version_is_left_as_it_is(home):
    record(home, "4")
    with closing(sqlite3.connect(home / "matches.sqlite")) as db:
        db.execute(f"PRAGMA user_version = {len(MIGRATIONS) + 1}")
    cut(home, PAGE_BYTES)
    with pytest.raises(RecordsError, match="newer version"):
        Archive(home).page()
    assert files_in(home) == ["matches.good.sqlite", "matches.sqlite"]


@pytest.mark.parametrize("mishap", ["a mending that was cut off", "an older file put back"])
def test_matches_that_only_a_file_set_aside_has_keep_their_pictures_and_can_be_imported(home, mishap):
    stock(home)
    whole, archive = exported(home), Archive(home)
    if mishap == "a mending that was cut off":  # as an earlier version left it
        archive.path.rename(home / "matches.damaged-20260101-120000-000000.sqlite")
        without_a_copy(home)
    stored(1)(home)
    referee("matches", "delete", 1)  # it has an Ann too
    ((verdict, text),) = said_of_the_records(home)
    assert (verdict, "only a damaged file has: 5" in text) == ("fix", True)
    assert "imported: 5" in referee("matches", "import", text.split('"')[1]).stdout
    assert (exported(home)[1], said_of_the_records(home)[0][0]) == (whole[1], "ok")
    assert sorted(exported(home)[0], key=str) == sorted(whole[0], key=str)
