import os
import shutil
import subprocess
import sys
import threading
import wave
from dataclasses import replace
from datetime import UTC, datetime

import numpy as np
import pytest

from referee.jobs import Lane
from referee.judge import Status
from referee.sheet import Undo, read_teams
from referee.sheet.lines import Line
from referee.speech import speaker, voice
from referee.speech.announcer import Announcer
from tests.support.command import assert_refused, calls, referee
from tests.support.garden_party import party
from tests.support.served import until
from tests.support.sound import Sound
from tests.support.table import Table, report_of
from tests.support.tools import require


@pytest.fixture
def recorded(tmp_path, monkeypatch):
    """The real espeak-ng, with a file in place of a speaker. Gives a function that says what it has been told."""
    espeak = require(shutil.which("espeak-ng"), "espeak-ng")
    script = f'#!/bin/sh\ncd {tmp_path}\n{{ cat; echo; }} | tee -a said | {espeak} "$@" -w $$.wav\n'
    (tmp_path / "espeak-ng").write_text(script)
    (tmp_path / "espeak-ng").chmod(0o755)
    (tmp_path / "said").touch()
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    return lambda: (tmp_path / "said").read_text().splitlines()


@pytest.fixture
def sound(tmp_path, monkeypatch):
    return Sound(tmp_path, monkeypatch)


def test_a_films_win_makes_real_sound_and_its_drops_do_not(film, recorded, tmp_path):
    done = referee("watch", film, "--json", "--speak", "--players", "$(touch x) [[a]]", "Zoë")
    assert (done.stderr, recorded()[-1]) == ("", "$(touch x)   a   wins the round! $(touch x)   a   1, Zoë 0.")
    assert (any("drops" in words for words in recorded()), (tmp_path / "x").exists()) == (False, False)
    with wave.open(str(max(tmp_path.glob("*.wav"), key=os.path.getmtime))) as sound:
        samples = np.frombuffer(sound.readframes(sound.getnframes()), np.int16)
    assert (len(samples) > 2 * sound.getframerate(), samples.std() > 500) == (True, True)


def test_the_setting_speaks_for_a_camera_and_says_who_is_next(film, recorded, home):
    (home / "settings.toml").write_text("speak = true\nspeak_drops = true")
    referee("watch", film, "--json")
    assert recorded() == []
    with party("--winner-stays", "Ann", "Ben", "Cat") as game:
        game.play("1212121")
        until(lambda: "wins" in recorded()[-1])
    assert "Ben drops in column 2." in recorded()
    assert recorded()[-1].endswith("Ann wins the match! Next: Ann against Cat.")


def test_the_voice_changes_to_the_hosts_language_in_the_middle_of_a_game(recorded):
    with party("--players", "Ann", "Ben", "--speak-drops", "--language", "de") as game:
        game.play("4")
        until(lambda: "Ann wirft in Spalte 4." in recorded())
        game.served.api.put("language", json={"language": "en"})
        game.play("5")
        assert until(lambda: "Ben drops in column 5." in recorded())


def test_with_no_voice_it_says_how_to_get_one_and_goes_on(film, tmp_path):
    done = referee("watch", film, "--json", "--speak-drops", PATH=str(tmp_path))
    assert_refused(done, "sudo apt install espeak-ng", status=0)
    assert calls(done)[-1]["result"] == "win"


def telling(table, play):
    """The report of what the judge makes of it."""
    count = len(table.entries)
    play()
    lines = tuple(Line.of(entry, table.judge.sheet, table.t, datetime.now(UTC)) for entry in table.entries[count:])
    return replace(report_of(table), lines=lines)


@pytest.fixture
def slow_voice(monkeypatch):
    """It is held up in its first sentence until `released` is set."""
    said, released = [], threading.Event()
    monkeypatch.setattr(speaker, "find_voice", lambda _: ("voice",))
    monkeypatch.setattr(speaker, "say", lambda _, words: (said.append(words), released.wait()))
    return said, released


@pytest.mark.parametrize(
    ("then", "heard"),
    [
        (lambda table: table.empty(), ["wins the round", "The frame is empty"]),
        (lambda table: table.correct(Undo()), ["Undone"]),
    ],
)
def test_a_slow_voice_holds_up_nothing_and_drops_what_is_stale_or_taken_back(slow_voice, then, heard):
    (said, released), table = slow_voice, Table.after("")
    with speaker.Speaker(lambda: None, Lane("The voice"), drops=True) as speaking:
        for column in "1212121":
            speaking.show(telling(table, lambda column=column: table.play(column)))
            until(lambda: said)
        speaking.show(telling(table, lambda: then(table)))
        released.set()
    assert [part in words for part, words in zip(["drops in column 1", *heard], said, strict=True)] == [True] * len(
        said
    )


def test_a_voice_that_fails_is_told_of_once(monkeypatch, caplog):
    monkeypatch.setattr(speaker, "find_voice", lambda _: (sys.executable, "-c", "exit(1)"))
    table = Table.after("")
    with speaker.Speaker(lambda: None, Lane("The voice"), drops=True) as speaking:
        for column in "12":
            speaking.show(telling(table, lambda column=column: table.play(column)))
            until(lambda: speaking.trouble)
    assert caplog.text.count("could not speak") == 1


def test_with_no_sound_device_it_says_so_in_one_line_and_goes_on(film, sound):
    done = referee("watch", film, "--json", "--speak")
    assert_refused(done, "No sound device can be reached, so nothing is heard. Connect a speaker", status=0)
    assert calls(done)[-1]["result"] == "win"


def test_a_missing_speaker_is_known_before_the_first_call_and_forgotten_once_it_is_there(sound, monkeypatch):
    monkeypatch.setattr(speaker, "_RETRY_S", 0.05)
    with speaker.Speaker(lambda: None, Lane("The voice"), drops=False) as speaking:
        assert until(lambda: speaking.trouble) == voice.NO_SOUND
        sound.plug_in()
        until(lambda: speaking.trouble is None)


def test_a_sound_server_with_only_its_dummy_output_is_no_speaker(sound):
    sound.plug_in()
    sound.serve("alsa_output.usb")
    voice.try_silently(voice.find_voice("en"))
    sound.serve("auto_null")
    with pytest.raises(voice.VoiceError, match="No sound device"):
        voice.try_silently(voice.find_voice("en"))


MAC_VOICES = """Bad News            en_US    # The light you see at the end of the tunnel
Daniel              en_GB    # Hello! My name is Daniel.
Eddy (German (Germany)) de_DE    # Hallo! Ich heiße Eddy.
Anna                de_DE    # Hallo! Ich heiße Anna.
"""


@pytest.mark.parametrize(
    ("system", "language", "begins"),
    [
        ("darwin", "en", ("say", "-v", "Daniel")),
        ("darwin", "de", ("say", "-v", "Anna")),
        ("darwin", "nl", ("espeak-ng", "-v", "nl")),
        ("win32", "de", ("powershell",)),
        ("win32", "nl", ("espeak-ng", "-v", "nl")),
        ("linux", "de", ("espeak-ng", "-v", "de")),
    ],
)
def test_each_system_uses_its_own_voice_if_it_has_one_for_the_language(monkeypatch, system, language, begins):
    def run(command):
        lacks_it = command[0] == "powershell" and "-eq 'de'" not in command[-1]
        return subprocess.CompletedProcess(command, int(lacks_it), MAC_VOICES.encode())

    monkeypatch.setattr(voice.sys, "platform", system)
    monkeypatch.setattr(voice.shutil, "which", str)
    monkeypatch.setattr(voice, "_run", run)
    assert voice.find_voice(language)[: len(begins)] == begins


def test_no_voice_speaks_a_language_that_is_not_its_own(sound):
    sound.plug_in()
    with speaker.Speaker(lambda: None, Lane("The voice"), drops=False, language="tlh") as speaking:
        assert until(lambda: speaking.trouble) == voice.NONE_FOR_THE_LANGUAGE


def test_a_foul_is_said_with_its_cure():
    table = Table.after("44", teams=read_teams(["Ann", "Ben"]))
    remark = Announcer(drops=False).remark_on(telling(table, lambda: table.show("...B... ...AB..")))
    assert remark.words.startswith("Foul. Ben played twice, in column 5. Take the disc out")


def test_a_lost_view_is_said_once_and_a_passer_by_or_a_player_at_each_turn_is_not():
    table, announcer = Table.after("44"), Announcer(drops=False)
    statuses = [Status.BLOCKED] * 3 + [Status.WATCHING] + ([Status.BLOCKED] * 9 + [Status.WATCHING]) * 2
    statuses += [Status.CAMERA_LOST] * 99
    remarks = [announcer.remark_on(report_of(table, t, status)) for t, status in enumerate(statuses)]
    assert {t: remark.words for t, remark in enumerate(remarks) if remark} == {
        9: "I can't see the frame. Something is in the way.",
        13: "I can see the frame again.",
        29: "I can't see the frame. Check the camera.",
    }
