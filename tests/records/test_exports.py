import csv
import io
import json
import shutil
from dataclasses import replace
from datetime import UTC, datetime
from functools import reduce

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from referee.records.animation import animate
from referee.records.archive import Archive
from referee.records.database import RecordsError
from referee.records.evidence import Moment
from referee.records.transfer import parse_export
from referee.rules import POP_OUT, Cell, Side
from referee.sheet import MatchStart, Scoresheet
from referee.sheet.lines import Line
from referee.sheet.parsing import read_line
from referee.sheet.players import teams_against
from tests.support.afternoon import Afternoon
from tests.support.command import assert_refused, lines, referee
from tests.support.matches import FILM, enter, record, recording
from tests.support.paths import STORED
from tests.support.strategies import anything, meddling
from tests.support.table import DRAWN_GAME
from vision import Colour

EXPORT = (STORED / "export-1.json").read_bytes()


@given(meddling)
def test_every_line_comes_back_from_its_json(table):
    sheet = Scoresheet()
    for entry in table.entries:
        line = Line.of(entry, sheet := sheet.after(entry), 1.5, datetime.now(UTC))
        assert read_line(json.loads(json.dumps(line.to_stored_json()))) == line


def test_export_then_import_gives_the_same_record_once(home, tmp_path):
    shutil.copy(STORED / "matches-1.sqlite", Archive(home).path)
    record(home, "44p4", variant=POP_OUT, source=FILM)
    Archive(home).evidence.save(Archive(home).load(2).uid, 3, Moment.AFTER, b"\xff\xd8 a picture")
    file, elsewhere = tmp_path / "all é.json", {"REFEREE_HOME": str(tmp_path / "elsewhere")}
    assert referee("matches", "export", "-o", file).returncode == 0
    assert lines(referee("matches", "import", file, "--json", **elsewhere)) == [{"imported": [1, 2], "known": 0}]
    assert lines(referee("matches", "import", file, "--json", **elsewhere)) == [{"imported": [], "known": 2}]
    assert referee("matches", "export", **elsewhere).stdout == file.read_text()
    assert [Archive(tmp_path / "elsewhere").load(each) for each in (1, 2)] == [Archive(home).load(e) for e in (1, 2)]
    assert '"after": "/9g' in file.read_text()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_first_export_format_is_read_however_an_editor_saved_it(home, encoding):
    shutil.copy(STORED / "matches-1.sqlite", Archive(home).path)
    text = json.dumps(json.loads(EXPORT), indent=2, ensure_ascii=False).replace("\n", "\r\n")
    assert [imported.record for imported in parse_export(text.encode(encoding)).matches] == [Archive(home).load(1)]


@pytest.mark.parametrize(("version", "database"), [(2, 2), (3, 4)])
def test_the_later_export_formats_are_read(home, version, database):
    shutil.copy(STORED / f"matches-{database}.sqlite", Archive(home).path)
    imports = parse_export((STORED / f"export-{version}.json").read_bytes()).matches
    assert [imported.record for imported in imports] == [Archive(home).load(1)]


def test_a_respelt_name_is_exported_as_it_is_now(home, tmp_path):
    record(home, "1122334", names=["Jon", "Ben"])
    Archive(home).roster.respell("Jon", "John")
    referee("matches", "export", "-o", tmp_path / "all.json")
    shutil.rmtree(home)
    referee("matches", "import", tmp_path / "all.json")
    assert [each.name for each in Archive(home).standings()] == ["John", "Ben"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b"\n]}", b"", "cut short"),
        (b'"version": 1', b'"version": 4', "newer version"),
        (b'"format"', b'"formal"', "JSON exports. An export is written by: referee"),
        (b'"uid": "', b'"uid": "../', "lacks its uid"),
        (b'"column": 4', b'"column": 8', "from 1 to 7"),
        (b'"player": "B"', b'"player": "A"', "other side's turn"),
        (b'"match_end", "winner": "A"', b'"match_end", "winner": "B"', "does not follow"),
    ],
)
def test_a_faulty_file_is_refused_whole(home, tmp_path, old, new, cause):
    (tmp_path / "bad.json").write_bytes(EXPORT.replace(old, new))
    assert_refused(referee("matches", "import", STORED / "export-1.json", tmp_path / "bad.json"), cause)
    assert Archive(home).page() == []


def places_in(value, path=()):
    yield path
    children = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, child in children:
        yield from places_in(child, (*path, key))


@given(st.sampled_from(list(places_in(json.loads(EXPORT)))[1:]), anything)
def test_any_value_anywhere_in_an_export_is_refused_or_read(place, value):
    document = json.loads(EXPORT)
    reduce(lambda part, key: part[key], place[:-1], document)[place[-1]] = value
    try:
        imports = parse_export(json.dumps(document).encode()).matches
    except RecordsError as error:
        refusal = str(error)
    else:
        refusal = None
        assert all(json.dumps(line.to_stored_json(), allow_nan=False) for p in imports for line in p.record.lines)
    assert refusal is None or "\n" not in refusal


def test_csv_keeps_names_and_moves_as_text(home, tmp_path):
    record(home, "1122334", DRAWN_GAME, names=["=1+1", 'Zoë, "Z"'])
    referee("matches", "export", "-o", tmp_path / "Party.CSV")
    content = (tmp_path / "Party.CSV").read_bytes()
    won, drawn = csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline=""))
    assert content.startswith(b"\xef\xbb\xbf")
    assert (won["winner"], won["side B"], won["moves"]) == ("'=1+1", 'Zoë, "Z"', "1 1 2 2 3 3 4")
    assert (drawn["result"], drawn["winner"]) == ("draw", "")


def test_csv_says_after_its_older_columns_what_is_sure_and_in_which_event_and_against_which_level(home):
    party = Afternoon(home)
    party.ask("POST", "occasions", name="=Fete")
    party.hazy = {Cell(4, 1)}
    party.play("1122334")
    party.stop()
    recorder, playing = recording(home)
    playing.correct(MatchStart(teams=teams_against("hard")))
    enter(playing, "4")
    recorder.close(finished=True)
    rows = csv.reader(io.StringIO(referee("matches", "export", "--format", "csv").stdout, newline=""))
    assert [row[11:] for row in rows] == [
        ["moves", "sure", "event", "level"],
        ["1 1 2 2 3 3 4", "no", "'=Fete", ""],
        ["4", "yes", "", "hard"],
    ]


def test_only_whole_classic_rounds_are_exported_as_moves(home):
    record(home, "44p4", variant=POP_OUT)
    assert_refused(referee("matches", "export", "--format", "moves"), "regular classic round")
    record(home, "1122334", "4453")
    assert referee("matches", "export", "--format", "moves").stdout == "1122334\n4453\n"


@pytest.mark.parametrize(
    ("name", "plain", "is_the_same"), [("Jürgen", "Jurgen", False), ("Ngọc", "Ngoc", True), ("שרה", "Red", True)]
)
def test_a_gif_keeps_the_letters_that_its_font_has(home, name, plain, is_the_same):
    record(home, "4")
    match = replace(Archive(home).summary(1), colours=(Colour("red", (200, 0, 0)), None))
    gifs = [animate(replace(match, players={Side.A: (each,), Side.B: ("Ben",)})) for each in (name, plain)]
    assert (gifs[0] == gifs[1]) == is_the_same


def test_a_gif_has_a_picture_for_each_position(home, tmp_path):
    record(home, "1122334", names=["Zoë", "李" * 40])
    assert referee("matches", "export", 1, "-o", tmp_path / "a.gif").returncode == 0
    with Image.open(tmp_path / "a.gif") as gif:
        assert gif.n_frames == 8


def test_an_export_never_overwrites_a_file_or_leaves_half_of_one(home, tmp_path):
    record(home, "44p4", variant=POP_OUT)
    (tmp_path / "notes.txt").write_text("mine")
    assert_refused(referee("matches", "export", "-o", tmp_path / "notes.txt"), "there already")
    assert_refused(referee("matches", "export", "-o", tmp_path / "new.txt"), "regular classic round")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("notes.txt", "mine")]


def test_the_list_is_newest_first_with_the_fields_that_programs_rely_on(home):
    record(home, "1122334")
    record(home, "4453")
    newest, oldest = lines(referee("matches", "list", "--json"))
    assert (newest["id"], oldest["rounds"][0]["result"]) == (2, "win")
    assert newest["rounds"] == [
        {
            "starter": "A",
            "start_grid": None,
            "moves": "4453",
            "irregular": False,
            "result": None,
            "winner": None,
            "sure": True,
        }
    ]


def test_list_show_and_standings_speak_to_people(home):
    assert "No match has been recorded" in referee("matches", "list").stdout
    record(home, "1122334", names=["[red]Ann", "Ben"])
    assert "[red]Ann 1 - 0 Ben" in referee("matches", "list", COLUMNS="120").stdout
    assert "1 - 0" in referee("matches", "standings").stdout
    shown = referee("matches", "show", 1).stdout
    assert shown.count(" 1  2  3  4  5  6  7") == 8
    assert "Move 6: Ben" in shown


def test_deleting_takes_every_match_named_or_none(home):
    record(home, "4")
    assert_refused(referee("matches", "delete", 1, 9), "no match 9")
    assert referee("matches", "delete", 1).returncode == 0
    assert Archive(home).page() == []
