"""Putting a stored match right, and what a film's matches keep when it is judged again."""

import json
import os
import shutil
from datetime import UTC, datetime

import av
import pytest

from referee.records.archive import Archive
from referee.records.database import RecordsError
from referee.records.record import MatchRecord, Origin
from referee.records.recorder import Recorder
from referee.rules import Result, Side, read_plies
from referee.sheet import (
    ColoursSeen,
    Decide,
    Enter,
    MatchStart,
    Move,
    Rename,
    Restart,
    RoundStart,
    SwapSides,
    make_teams,
)
from referee.sheet.lines import Line
from tests.support.command import assert_refused, lines, referee
from tests.support.matches import FILM, WEBCAM, enter, record, recording
from vision.colours import TYPICAL, Colour
from vision.sources.mp4 import filmed_at

A_WINS = "1122334"
RED, YELLOW = (Colour(name, TYPICAL[name]) for name in ("red", "yellow"))


def wins(home):
    return {each.name: (each.wins, each.draws, each.losses) for each in Archive(home).standings()}


def test_each_command_adds_to_the_log_and_the_standings_follow(home):
    record(home, A_WINS, A_WINS, first_to=2)
    log = Archive(home).load(1).lines
    assert "Cat 2 - 0 Dan" in referee("matches", "rename", 1, "Cat", "Dan").stdout
    referee("matches", "swap", 1)
    assert wins(home) == {"Dan": (2, 0, 0), "Cat": (0, 0, 2)}
    referee("matches", "result", 1, 1, "draw")
    [match] = lines(referee("matches", "result", 1, 2, "B", "--json"))
    assert (wins(home), match["winner"]) == ({"Cat": (1, 1, 0), "Dan": (0, 1, 1)}, None)
    referee("matches", "result", 1, 2, "void")
    assert wins(home) == {"Cat": (0, 1, 0), "Dan": (0, 1, 0)}
    assert (Archive(home).load(1).lines[: len(log)], len(Archive(home).load(1).lines)) == (log, len(log) + 5)
    assert referee("matches", "show", 1).returncode == 0


@pytest.mark.parametrize(
    ("args", "cause", "status"),
    [
        (["result", 1, 2, "A"], "no round 2", 1),
        (["result", 1, 1, "C"], "give one of", 2),
        (["swap", 1], "no names to swap", 1),
        (["swap", 9], "no match 9", 1),
        (["rename", 1, "Ann", "ann"], "same name", 2),
    ],
)
def test_a_correction_that_makes_no_sense_is_refused(home, args, cause, status):
    record(home, A_WINS, names=())
    assert_refused(referee("matches", *args), cause, status)


def test_after_a_swap_the_replay_is_told_with_the_right_names(home):
    record(home, A_WINS)
    told = [line.text for _, line, _ in Archive(home).amend(1, SwapSides()).steps()]
    assert [text.split()[0] for text in told if "wins" in text or "column 4" in text] == ["Ben", "Ben"]


def test_a_match_being_played_is_left_to_its_referee_but_a_won_one_can_be_deleted_at_once(home):
    recorder, live = recording(home, first_to=1)
    enter(live, "112233")
    with pytest.raises(RecordsError, match="is being played"):
        Archive(home).amend(1, SwapSides())
    live.correct(Enter(4))
    Archive(home).delete(1)
    live.correct(Restart())
    recorder.close(finished=True)
    assert list(Archive(home).summaries()) == []


def test_a_film_judged_again_keeps_its_id_names_and_corrections(home, film):
    referee("watch", film)
    referee("matches", "rename", 1, "Ann", "Ben")
    referee("matches", "result", 1, 1, "B")
    before = Archive(home).load(1).lines
    (home / "settings.toml").write_text('players = ["Mum", "Dad"]')
    referee("watch", film)
    assert (Archive(home).load(1).lines, wins(home)) == (before, {"Ben": (1, 0, 0), "Ann": (0, 0, 1)})
    referee("watch", film, "--variant", "pop-out")
    assert (Archive(home).summary(1).variant.name, wins(home)["Ben"]) == ("pop-out", (1, 0, 0))
    referee("watch", film, "--players", "Cat", "Dan")
    assert ([match.id for match in Archive(home).summaries()], wins(home)["Dan"]) == ([1], (1, 0, 0))


def test_names_and_results_stay_with_their_colours_when_a_film_is_judged_with_its_sides_the_other_way_round(home):
    for colours, starter in [((RED, YELLOW), Side.A), ((YELLOW, RED), Side.B)]:
        entries = [MatchStart(), ColoursSeen(colours), RoundStart()]
        entries += [Move(ply.side, ply.column) for ply in read_plies(A_WINS, starter)]
        lines = [Line(entry, t, datetime.now(UTC), "") for t, entry in enumerate(entries)]
        origin = Origin("party.mp4", "film", live=False, run=str(starter))
        match_id = Archive(home).save(MatchRecord.of(str(starter), origin, lines), closed=True)
        Archive(home).supersede(origin, renames=False)
        if match_id == 1:
            Archive(home).amend(1, Rename(make_teams(["Ann", "Ben"]), Side.A))
            Archive(home).amend(1, Decide(1, Result.WIN, Side.B))
    match = Archive(home).summary(1)
    assert (match.colours, match.players[Side.B], wins(home)["Ben"]) == ((YELLOW, RED), ("Ann",), (1, 0, 0))


def test_an_import_tells_what_it_took_and_names_a_conflict_as_the_pages_do(home, tmp_path):
    for names in (["Ann", "Ben"], ["Cat", "Dan"]):
        record(home, A_WINS, names=names)
    Archive(home).amend(1, SwapSides())
    referee("matches", "export", "-o", tmp_path / "backup.json")
    shutil.rmtree(home)
    whole = json.loads((tmp_path / "backup.json").read_bytes())
    whole["matches"][0]["log"].pop()
    (tmp_path / "early.json").write_text(json.dumps(whole | {"matches": whole["matches"][:1]}))
    referee("matches", "import", tmp_path / "early.json")
    Archive(home).amend(1, Decide(1, Result.WIN, Side.B))
    assert_refused(done := referee("matches", "import", tmp_path / "backup.json"), "match 1 (Ann 0 - 1 Ben")
    assert ("imported: 1." in done.stderr, wins(home)["Cat"]) == (True, (1, 0, 0))


def test_a_backup_gives_its_names_and_results_back_to_a_film_that_was_judged_without_them(home, tmp_path):
    record(home, A_WINS, source=FILM)
    Archive(home).amend(1, Decide(1, Result.WIN, Side.B))
    referee("matches", "export", "-o", tmp_path / "backup.json")
    Archive(home).delete(1)
    record(home, A_WINS, names=(), source=FILM)
    assert "imported: 1" in referee("matches", "import", tmp_path / "backup.json").stdout
    assert wins(home) == {"Ben": (1, 0, 0), "Ann": (0, 0, 1)}


def test_a_film_is_dated_when_it_was_filmed_and_listed_in_that_order(home, film, tmp_path):
    record(home, "4")
    os.utime(copy := shutil.copy(film, tmp_path / "old.mp4"), (1_600_000_000,) * 2)
    referee("watch", copy)
    record(home, "5")
    archive = Archive(home)
    assert [match.id for match in archive.summaries()] == [3, 1, 2]
    assert [[match.id for match in archive.page(before, 1)] for before in (3, 1, 2)] == [[1], [2], []]
    assert f"{archive.summary(2).started_at:%Y-%m-%d}" == "2020-09-13"


def test_the_cameras_own_stamp_outweighs_the_files(film, tmp_path):
    with av.open(str(film)) as source, av.open(str(tmp_path / "a.mov"), "w") as stamped:
        stamped.metadata["creation_time"] = "2024-06-01T15:30:00Z"
        packet = next(source.demux(video=0))
        packet.stream = stamped.add_stream_from_template(source.streams.video[0])
        stamped.mux(packet)
    assert filmed_at(tmp_path / "a.mov") == datetime(2024, 6, 1, 15, 30, tzinfo=UTC)


def test_a_match_is_taken_up_between_rounds_on_another_camera_and_by_the_same_flags(home):
    recorder, live = recording(home)
    enter(live, A_WINS)
    recorder.close(finished=False)
    other = Recorder(Archive(home), type(WEBCAM)(name="A phone", identity="phone", live=True), "other flags")
    assert other.take_up(lambda _: False) is None
    assert other.take_up(lambda _: True) == live.report.sheet
    other.close(finished=False)
    assert Recorder(Archive(home), WEBCAM).take_up(lambda _: False) == live.report.sheet
