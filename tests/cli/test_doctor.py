import os
import shutil
import socket
from datetime import datetime
from types import SimpleNamespace

import pytest

from hardware import ports
from referee import clock
from referee.cli.commands import doctor
from referee.speech.voice import NO_SOUND
from tests.support.command import lines, referee
from tests.support.matches import record
from tests.support.sound import Sound
from tests.support.stream import StreamCamera


def to_fix(home):
    return {each.check: each.text for each in doctor.findings(home) if each.verdict == "fix"}


@pytest.fixture(autouse=True)
def no_devices(monkeypatch):
    monkeypatch.setattr(doctor.cameras, "list_cameras", list)
    monkeypatch.setattr(ports, "usb_ports", list)


def test_a_sound_set_up_passes_and_is_left_as_it_was(home):
    record(home, "4455667")
    with StreamCamera() as camera:
        (home / "settings.toml").write_text(f'source = "{camera.url}"')
        before = {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}
        done = referee("doctor", "--json")
    found = {line["check"]: line["text"] for line in lines(done)}
    assert (done.returncode, "640 by 360" in found["camera"], "Matches: 1" in found["records"]) == (0, True, True)
    assert {path: path.read_bytes() for path in home.rglob("*") if path.is_file()} == before


@pytest.mark.parametrize(
    ("name", "content", "check", "cure"),
    [
        ("settings.toml", "varient = 'five'", "settings", "the nearest is 'variant'"),
        ("settings.toml", "source = 'No Such Cam'", "camera", "Check the name or the lead"),
        ("settings.toml", "leds = 'auto'", "leds", "plug it in"),
        ("matches.sqlite", "torn" * 100, "records", "referee matches list"),
    ],
)
def test_each_fault_comes_with_its_cure(home, name, content, check, cure):
    (home / name).write_text(content)
    assert cure in to_fix(home)[check]


def test_a_full_disk_a_forbidden_port_and_a_port_in_use_are_found(home, monkeypatch):
    (serial := home / "ttyUSB0").touch()
    monkeypatch.setattr(ports, "usb_ports", lambda: [ports.UsbPort(str(serial), "1a86:7523", "USB Serial", "")])
    monkeypatch.setattr(os, "access", lambda *_: False)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=10**6))
    with socket.create_server(("127.0.0.1", 0)) as taken:
        (home / "settings.toml").write_text(f"port = {taken.getsockname()[1]}")
        found = to_fix(home)
    assert (found.keys(), "dialout" in found["leds"]) == ({"disk", "leds", "dashboard"}, True)


def test_a_voice_with_no_sound_device_is_noted_and_is_to_be_fixed_if_it_is_wanted(home, tmp_path, monkeypatch):
    sound = Sound(tmp_path, monkeypatch)
    assert ("voice", "note", NO_SOUND) in doctor.findings(home)
    (home / "settings.toml").write_text("speak = true")
    assert to_fix(home)["voice"] == NO_SOUND
    sound.plug_in()
    assert "voice" not in to_fix(home)


def test_a_clock_that_was_never_set_is_noted(home, monkeypatch):
    for module in (doctor, clock):
        monkeypatch.setattr(
            module, "datetime", SimpleNamespace(now=lambda zone=None: datetime(1970, 1, 1, tzinfo=zone))
        )
    assert [each.verdict for each in doctor.findings(home) if "It says 1970" in each.text] == ["note"]


def test_a_folder_that_cannot_be_written_fails_the_command(home):
    (home / "file").touch()
    done = referee("doctor", REFEREE_HOME=str(home / "file" / "records"))
    assert (done.returncode, "set REFEREE_HOME" in done.stdout, done.stderr) == (1, True, "")
