"""A locked database, a stopped terminal, a full output and too little memory."""

import errno
import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress

import pytest
from PIL import Image

from referee.records.archive import Archive
from referee.records.spool import Spool
from referee.sheet import MatchStart
from tests.support.afternoon import Afternoon
from tests.support.command import assert_refused, lines, referee
from tests.support.garden_party import party
from tests.support.marks import needs_signals, needs_terminals, not_under_qemu, only_on_linux
from tests.support.matches import enter, record, recording
from tests.support.media import PINE
from tests.support.served import until
from tests.support.stocked import locked
from tests.support.stream import StreamCamera
from tests.support.table import round_after

REFEREE = [sys.executable, "-m", "referee"]
limits_memory = only_on_linux("it needs a limit on memory")


@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
@needs_signals
def test_calls_made_while_the_database_is_locked_are_taken_in_at_the_next_start(home, stop):
    with party() as game:
        game.play("4")
        with locked(home):
            game.play("53")
            game.served.process.send_signal(signal.Signals[stop])
            game.served.process.wait(30)
    (match,) = lines(referee("matches", "list", "--json"))
    assert (match["rounds"][0]["moves"], "kept aside" in game.served.complaints) == ("453", True)
    assert (len(Archive(home).cut_off("")), list(home.glob("spool/*"))) == (stop == "SIGKILL", [])


@pytest.mark.parametrize("room_before_the_kill", [False, True])
def test_a_list_edit_that_the_database_would_not_take_outlasts_a_kill(home, monkeypatch, room_before_the_kill):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    afternoon = Afternoon(home, "winner_stays", "Ann Ben Cat")
    with locked(home), monkeypatch.context() as patch:
        if room_before_the_kill:
            patch.setattr(Spool, "add_list", full)
        afternoon.edit("add", "Dan")
        assert afternoon.state["warnings"]
    if room_before_the_kill:
        until(lambda: afternoon.look() or not afternoon.state["warnings"])
    afternoon.restart()
    assert afternoon.shown["players"] == ["Ann", "Ben", "Cat", "Dan"]


def test_only_the_first_call_waits_for_a_locked_database_and_whole_matches_are_kept(home, monkeypatch):
    record(home, "4")
    recorder, playing = recording(home)
    waits, connect = [], sqlite3.connect
    with locked(home), monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", lambda *a, **k: waits.append(k["timeout"]) or connect(*a, **k))
        enter(playing, "1122334")
        playing.correct(MatchStart())
        enter(playing, "55")
        assert sum(waits) == 0.25
        recorder.close(finished=True)
    Archive(home).tidy()
    assert sorted(match.rounds[0].moves for match in Archive(home).summaries()) == ["1122334", "4", "55"]


@pytest.mark.parametrize("flags", [(), ("--json",)])
@needs_terminals
def test_ctrl_s_stops_the_terminal_and_not_the_referee(home, flags):
    terminal, its_end = os.openpty()
    shown = bytearray()

    def shows(words):
        with suppress(BlockingIOError):
            shown.extend(os.read(terminal, 1 << 16))
        return words in shown

    os.set_blocking(terminal, False)
    with StreamCamera() as camera:
        command = [*REFEREE, "watch", camera.url, "--no-dashboard", *flags]
        with subprocess.Popen(command, stdout=its_end, stderr=its_end, env=os.environ | {"TERM": "xterm"}) as run:
            try:
                until(lambda: shows(b"The frame is empty"))
                os.write(terminal, b"\x13")
                for moves in ("4", "45"):
                    camera.show(round_after(moves).position)
                    until(lambda moves=moves: [m.rounds[0].moves for m in Archive(home).summaries()] == [moves])
                assert not shows(b"column 5")
                os.write(terminal, b"\x11")
                until(lambda: shows(b"column 4") and shows(b"column 5"))
            finally:
                run.kill()


@pytest.mark.parametrize(("redirection", "cause"), [(">/dev/full", "No space left"), (">&-", "it is closed")])
@only_on_linux("it writes to /dev/full")
def test_an_output_that_is_full_or_closed_gives_one_line_and_the_film_is_still_recorded(film, home, redirection, cause):
    for args in (["watch", film, "--json"], ["matches", "list"], ["matches", "export"], ["read", PINE]):
        command = ["sh", "-c", f'exec "$@" {redirection}', "sh", *REFEREE, *args]
        assert_refused(subprocess.run(command, capture_output=True, text=True, check=False), cause)
    assert Archive(home).summary(1).rounds[0].moves == "1212121"


def within_a_gigabyte(*args):
    command = ["sh", "-c", 'ulimit -v 1000000; exec "$@"', "sh", *REFEREE, *args]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "P"])
@limits_memory
@not_under_qemu("the limit would count QEMU's own memory")
def test_a_huge_png_is_read_or_refused_in_one_line_within_a_gigabyte(tmp_path, mode):
    Image.new(mode, (12_000, 9_000)).save(tmp_path / "huge.png", compress_level=1)
    done = within_a_gigabyte("read", tmp_path / "huge.png", "--json")
    (answer,) = lines(done)
    assert (answer["error"] == "no_board" or "too large" in answer["message"], "Traceback" in done.stderr) == (1, 0)


@limits_memory
@not_under_qemu("the limit would count QEMU's own memory")
def test_a_huge_json_file_that_is_no_export_is_refused_within_a_gigabyte(tmp_path):
    (tmp_path / "huge.json").write_bytes(b"[" + b"{}," * 33_000_000 + b"{}]")
    assert_refused(within_a_gigabyte("matches", "import", tmp_path / "huge.json"), "JSON exports")


def test_a_name_with_a_joined_emoji_is_printed_as_it_is(home):
    name = "Ann \N{WOMAN}\N{ZERO WIDTH JOINER}\N{ROCKET}"
    (home / "settings.toml").write_text(f'players = ["{name}", "Ben"]', encoding="utf-8")
    record(home, "1122334", names=[name, "Ben"])
    with closing(sqlite3.connect(home / "matches.sqlite")) as db, db:  # as an earlier version would take it
        db.execute("UPDATE players SET name = name || char(0x202e) WHERE name = 'Ben'")
    printed = referee("matches", "standings", PYTHONIOENCODING="utf-8").stdout
    assert (name in printed, "Ben\\u202e" in printed) == (True, True)
