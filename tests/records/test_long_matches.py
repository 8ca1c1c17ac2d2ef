"""A match of many rounds is read, taken up and held in memory only in part, and is the same for that."""

import random
import sqlite3
from contextlib import closing, suppress

import pytest

from referee.records import rows
from referee.records.archive import Archive
from referee.records.recorder import Recorder
from referee.rules import Side
from referee.sheet import Decide, Enter, RefusedError, Rename, Resign, Restart, SwapSides, Undo, make_teams
from referee.watching import Referee
from tests.support.command import assert_refused, lines, referee
from tests.support.garden_party import Hurried
from tests.support.long_match import match_of
from tests.support.matches import WEBCAM, enter, recording

A_WINS, MANY = "1122334", rows.KEPT_ROUNDS + 5


def meddle(playing, rng, steps):
    for _ in range(steps):
        number = rng.randint(1, len(playing.report.sheet.earlier) + 1)
        decision = Decide.as_typed(number, rng.choice(["A", "B", "draw", "void"]))
        names = Rename(make_teams(rng.sample(["Ann", "Ben", "Cat", "Dan"], rng.choice([2, 4]))))
        play = [Enter(rng.randint(1, 7)), Resign(rng.choice(list(Side))), Restart()]
        with suppress(RefusedError):
            playing.correct(rng.choice([*play * 3, decision, decision, Undo(), SwapSides(), names]))


def taken_up(home):
    recorder = Recorder(Archive(home), WEBCAM)
    playing = Referee(recorder.take_up(lambda _: True))
    playing.outputs.append(recorder)
    return recorder, playing


def told(steps):
    return [(number, line, sheet.position, sheet.match, sheet.lineup) for number, line, sheet in steps]


@pytest.mark.parametrize("seed", range(4))
def test_each_round_and_each_restart_agree_with_the_whole_log_whatever_was_put_right(home, seed):
    (recorder, playing), rng, archive = recording(home), random.Random(seed), Archive(home)
    enter(playing, A_WINS)
    for _ in range(8):
        meddle(playing, rng, 50)
        recorder.close(finished=False)
        before, (recorder, playing) = playing.report.sheet, taken_up(home)
        assert list(playing.report.sheet.undo_chain()) == list(before.undo_chain())
    whole = archive.load(1)
    assert (recorder.record.skipped > 0, archive.summary(1).rounds) == (True, whole.sheet.rounds)
    by_round = [step for number in range(len(whole.sheet.rounds)) for step in archive.round(1, number + 1).steps()]
    assert told(by_round) == told(step for step in whole.steps() if len(step.sheet.earlier) < len(whole.sheet.rounds))


def test_the_referee_holds_only_the_last_rounds(home):
    recorder, playing = recording(home)
    enter(playing, *[A_WINS] * MANY)
    held = len(recorder.record.lines)
    enter(playing, *[A_WINS] * 5)
    assert (len(recorder.record.lines), recorder.record.line_count) == (held, len(Archive(home).load(1).lines))


@pytest.fixture
def lines_read(monkeypatch):
    read, read_line = [], rows.read_line
    monkeypatch.setattr(rows, "read_line", lambda fields: read.append(fields) or read_line(fields))
    return read


def test_a_match_from_before_there_were_checkpoints_is_read_whole_only_once(home, lines_read):
    archive, match = Archive(home), match_of(MANY)
    archive.save(match, closed=True)
    with closing(sqlite3.connect(archive.path)) as db:
        db.executescript("DELETE FROM checkpoints; DELETE FROM former_results")
    first, again = (told(archive.round(1, 9).steps()) for _ in range(2))
    assert first == again == told(step for step in match.steps() if len(step.sheet.earlier) == 8)
    assert len(lines_read) == len(match.lines) + len(first) + 1


@pytest.mark.parametrize("mishap", ["deleted", "damaged"])
def test_a_long_match_in_play_keeps_every_round_if_its_file_is_lost(home, mishap):
    (recorder, playing), archive = recording(home), Archive(home)
    enter(playing, "7676767", *[A_WINS] * MANY, "4")
    playing.correct(Decide.as_typed(2, "B"))
    before = archive.load(1)
    if mishap == "deleted":
        archive.path.unlink()
    else:
        archive.path.write_bytes(archive.path.read_bytes().replace(b'"column": 7, "i', b"\xff" * 15, 1))
        archive.with_uid(before.uid)
    enter(playing, "5")
    (match,) = archive.summaries()
    assert (match.rounds, match.players[Side.A], recorder.trouble) == (playing.report.sheet.rounds, ("Ann",), None)
    own_lines = [step.line for step in before.steps() if len(step.sheet.earlier) == 2]
    assert ([step.line for step in archive.round(match.id, 3).steps()] == own_lines) == (mishap == "damaged")


def test_one_round_is_shown_and_served_as_in_the_whole_match(home):
    Archive(home).save(match_of(3), closed=True)
    (whole,), (second,) = (lines(referee("matches", "show", 1, "--json", *flags)) for flags in ((), ("--round", 2)))
    assert (second["rounds"], second["score"], second["round_count"]) == (whole["rounds"][1:2], whole["score"], 3)
    assert [line["type"] for line in second["log"]].count("move") == len(second["rounds"][0]["moves"])
    assert_refused(referee("matches", "show", 1, "--round", 4), "no round 4")
    with Hurried("dashboard") as served:
        log = served.api.get("matches/1").json()["log"]
        assert served.api.get("matches/1/rounds/2").json()["log"] == [line for line in log if line["round"] == 2]
        assert served.api.get("matches/1/rounds/4").status_code == 404
