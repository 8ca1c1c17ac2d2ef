"""The compiled firmware in simavr, fed what the real link wrote, at the times that it wrote it."""

import itertools
import shutil
import subprocess
import time
from typing import NamedTuple

import pytest
import serial

from hardware.adalight import encode
from hardware.ports import Finder
from hardware.serial_link import SerialLink
from tests.support.paths import ROOT
from tests.support.served import until
from tests.support.tools import require

STARTED_S = 0.1


class Run(NamedTuple):
    frames: list  # as the LEDs latched them, after the blank one at the start
    said: bytes
    mistimed: int
    lost: int


@pytest.fixture(scope="module")
def board(tmp_path_factory):
    require(shutil.which("avr-g++") and shutil.which("simavr"), "Debian's AVR tools and simavr")
    build = tmp_path_factory.mktemp("firmware")
    subprocess.run(["make", "--silent", "-C", ROOT / "hardware/firmware", f"BUILD={build}"], check=True)
    subprocess.run(
        ["cc", "-O2", ROOT / "tests/hardware/simavr_board.c", "-o", build / "board", "-lsimavr", "-lelf"], check=True
    )

    def run(writes, more_s=0.2):
        script = "".join(f"{round(1e6 * (STARTED_S + t))} {data.hex()}\n" for t, data in writes)
        command = [build / "board", build / "referee_leds.elf", str(STARTED_S + writes[-1][0] + more_s)]
        output = subprocess.run(command, input=script, capture_output=True, text=True, check=True).stdout
        told = {}
        for kind, *_, value in map(str.split, output.splitlines()):
            told.setdefault(kind, []).append(value)
        wires = map(bytes.fromhex, told["frame"][1:])
        frames = [list(zip(wire[1::3], wire[0::3], wire[2::3], strict=True)) for wire in wires]
        return Run(frames, bytes.fromhex("".join(told["said"])), int(*told["mistimed"]), int(*told["lost"]))

    return run


def pattern(count, step):
    return [((led + step) % 170, 255 - led % 7, (5 * step) % 170) for led in range(count)]


@pytest.mark.parametrize("count", [2, 42, 300])
def test_every_frame_of_the_real_link_comes_out_on_the_pin_and_no_byte_is_lost(board, monkeypatch, count):
    writes, steps, port = [], itertools.count(), serial.serial_for_url("loop://", 115200, write_timeout=1)
    monkeypatch.setattr(port, "write", lambda data: writes.append((time.monotonic(), data)))
    monkeypatch.setattr(serial, "serial_for_url", lambda *_, **__: port)
    with SerialLink(Finder("loop://", 115200), lambda: encode(pattern(count, next(steps)))):
        until(lambda: len(writes) >= 12)
    run = board([(t - writes[0][0], data) for t, data in writes])
    assert run.frames == [*(pattern(count, step) for step in range(len(writes) - 1)), [(0, 0, 0)] * count]
    assert (run.mistimed, run.lost) == (0, 0)


def test_the_harness_notices_frames_that_come_with_no_pause(board):
    assert board([(0, encode(pattern(42, 0)) * 2)]).lost > 0


@pytest.mark.parametrize(
    "spoilt",
    [b"AdAda\0\1\0Ad", bytes(range(256)), encode(pattern(42, 1))[:50], b"Ada\xff\xff\x55\1\2\3"],
    ids=["false starts", "noise", "a cut frame", "a header for 65536 LEDs"],
)
def test_the_very_next_frame_is_shown_after(board, spoilt):
    assert board([(0, spoilt), (0.04, encode(pattern(42, 2)))]).frames == [pattern(42, 2)]


def test_it_greets_and_goes_dark_when_the_referee_falls_silent(board):
    run = board([(0, encode(pattern(3, 0)))], more_s=5.3)
    assert run.frames == [pattern(3, 0), [(0, 0, 0)] * 3]
    assert run.said == b"Ada\n" * 6
